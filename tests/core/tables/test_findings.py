import numpy as np
import pandas as pd
import pytest

from core.examples import load_example
from core.tables import prepare_table
from core.tables.findings import find_findings
from core.tables.profile import profile_table
from core.tables.steps import AddFormula


def findings_of(raw, steps=(), **options):
    frame = prepare_table(raw, steps=steps)
    return find_findings(frame, profile_table(frame), **options)


def people(n, seed=0):
    random = np.random.default_rng(seed)
    return pd.DataFrame(random.normal([170, 70, 40, 5], [9, 10, 8, 1], (n, 4)), columns=["height", "mass", "age", "x"])


@pytest.mark.parametrize("n", [12, 300, 20_000])
@pytest.mark.parametrize("slip", [1690, 1.69, -99])
def test_a_slip_is_found_in_its_row(n, slip):
    raw = people(n)
    raw.loc[7, "height"] = slip
    [found] = findings_of(raw)
    rest = raw["height"].drop(7)
    assert (found.code, found.columns, found.size, found.rows.tolist()) == ("outlier", ("height",), slip, [7])
    assert found.others == (rest.min(), rest.max())


def test_slips_at_both_ends_do_not_hide_each_other():
    raw = people(200)
    raw.loc[[3, 4, 5], "height"] = [1690, 1820, -999]
    assert findings_of(raw)[0].rows.tolist() == [3, 4, 5]


def test_skew_is_not_an_outlier_and_goes_once_it_is_seen_to():
    raw = people(2_000).assign(income=np.random.default_rng(1).lognormal(10, 1, 2_000))
    found = findings_of(raw.assign(loss=people(2_000, 2)["x"] ** 8 * -1))
    assert {(f.code, f.columns[0], f.log_helps) for f in found} == {("skew", "income", True), ("skew", "loss", False)}
    assert findings_of(raw)[0].size == pytest.approx(raw["income"].skew(), rel=0.01)
    assert not findings_of(raw, [AddFormula("logged", "log(income)")])


def test_a_near_copy_is_found_among_thousands_of_columns():
    raw = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2_000))).add_prefix("g")
    raw["again"] = (5 - 2.54 * raw["g700"]).round(1).mask(raw["g1"] > 1)
    assert [(f.code, f.columns) for f in findings_of(raw)] == [("near_copy", ("g700", "again"))]
    assert not findings_of(people(50), [AddFormula("inches", "height / 2.54")])


def test_repeated_rows_are_found_unless_chance_or_a_step_explains_them():
    raw = people(100)
    raw = pd.concat([raw, raw[:3]], ignore_index=True)
    assert [(f.code, f.rows.tolist()) for f in findings_of(raw)] == [("repeated_rows", [100, 101, 102])]
    assert not findings_of(raw, repeats_meant=True)
    assert not findings_of(pd.DataFrame(np.random.default_rng(0).choice(list("abc"), (500, 5)), columns=list("vwxyz")))


def test_gaps_that_go_together():
    raw = people(200)
    raw.loc[20:39, ["age", "height"]] = raw.loc[100:130, "x"] = raw.loc[0, "age"] = np.nan
    [found] = findings_of(raw)
    assert (found.code, found.columns, len(found.rows)) == ("gaps_together", ("height", "age"), 20)
    assert found.size == pytest.approx(20 / 21)


def test_ordinary_tables_seldom_have_a_finding_that_is_not_so():
    random, false = np.random.default_rng(0), 0
    for n in (15, 30, 100, 1_000) * 15:
        columns = [random.normal(size=n), random.lognormal(size=n), random.exponential(size=n), random.poisson(2, n)]
        raw = pd.DataFrame(np.transpose([*columns, random.uniform(size=n), random.integers(1, 6, n)])).add_prefix("v")
        false += any(found.code != "skew" for found in findings_of(raw.mask(random.random(raw.shape) < 0.15)))
    assert false <= 4
    assert not findings_of(load_example("iris")) + findings_of(load_example("marks"))


@pytest.mark.parametrize("seed", range(5))
def test_a_tenfold_slip_is_found_in_a_skewed_column(seed):
    pay = np.random.default_rng(seed).lognormal(11.5, 0.28, 350)
    pay[7] = 10 * np.median(pay)
    [found] = findings_of(people(350).assign(pay=pay))
    assert (found.code, found.rows.tolist()) == ("outlier", [7])


def test_a_code_beyond_a_ratings_end_is_found():
    rating = np.random.default_rng(0).integers(1, 7, 300).astype(float)
    rating[7] = 9
    [found] = findings_of(people(300).assign(rating=rating))
    assert (found.code, found.rows.tolist(), found.others) == ("outlier", [7], (1, 6))


def test_the_thin_tails_of_counts_and_skewed_amounts_are_seldom_called_outliers():
    random, flagged = np.random.default_rng(0), 0
    for n in [40, 300, 3_000] * 20:
        columns = {"children": random.poisson(1.5, n), "visits": random.geometric(0.5, n) - 1}
        raw = pd.DataFrame(columns | {"income": random.lognormal(10, 0.8, n)})
        flagged += sum(found.code == "outlier" for found in findings_of(raw))
    assert flagged <= 0.04 * 180
