import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.models.improvements import bends, better_as_categories, candidate_columns, significant_rows
from core.problems import InputError
from core.regression import fit_regression


def wide(seed, n_rows=100, n_columns=40):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(n_rows, n_columns))).add_prefix("x")


def test_a_bend_in_the_logit_is_found_by_the_likelihood_ratio(survey):
    survey["sick"] = ((survey["a"] - 5) ** 2 / 2 + np.random.default_rng(0).logistic(size=160) > 1.5) * 1
    survey["flag"] = (survey["c"] > 0) * 1
    found = bends(fit_regression(survey.astype({"sick": bool}), "sick", ["b", "a", "flag", "group"]))
    small, big = (smf.logit(f"sick ~ b + a + flag + group{more}", survey).fit(disp=0) for more in ("", " + I(a**2)"))
    assert (list(found.index), significant_rows(found)) == (["b", "a"], ["a"])
    assert_allclose(found.loc["a", "statistic"], 2 * (big.llf - small.llf))


def test_the_next_power_is_tried_up_to_the_fifth(survey):
    found = bends(fit_regression(survey, "y", ["a", "b"], squares=["a"], powers={"b": 5}))
    assert found["power"].to_dict() == {"a": 3}
    assert bends(fit_regression(survey.assign(y=survey["a"]), "y", ["a"])).empty


def test_codes_fit_better_as_a_category_but_doses_do_not(survey):
    survey["code"], survey["dose"] = survey.index % 4, survey.index // 40
    survey["y"] += 2 * (survey["code"] == 1) + survey["dose"]
    assert better_as_categories(fit_regression(survey, "y", ["a", "b", "code", "dose"])) == ["code"]
    long = pd.concat([survey] * 40, ignore_index=True)
    assert better_as_categories(fit_regression(long, "y", ["a", "code"])) == ["code"]


@pytest.mark.parametrize("response", ["y", "grade"])
def test_the_column_that_matters_is_found_among_many(survey, response):
    frame = pd.concat([wide(0, 160), survey], axis=1).assign(
        constant=1.0, copy=survey["b"], name=survey["a"].astype(str)
    )
    names = [name for name in frame if name not in ("y", "grade", "b")]
    found = candidate_columns(fit_regression(frame, response, ["b"]), frame, names)
    assert significant_rows(found)[0] == "a"
    assert not {"constant", "copy", "name"} & set(found.index)


def test_a_candidate_is_tested_on_its_own_complete_rows(survey):
    survey.loc[:9, "b"], survey.loc[10:29, "group"] = np.nan, np.nan
    found = candidate_columns(fit_regression(survey, "y", ["a", "b"]), survey, ["c", "group"])
    small, big = (smf.ols(f"y ~ a + b{more}", survey.dropna()).fit() for more in ("", " + group"))
    statistic, p_value, _ = big.compare_f_test(small)
    assert_allclose(found.loc["group"], [130, big.rsquared - small.rsquared, statistic, 2, p_value, 2 * p_value])


def test_a_search_of_noise_seldom_finds_anything():
    tables = (wide(seed) for seed in range(60))
    found = [candidate_columns(fit_regression(frame, "x0", ["x1"]), frame, list(frame)[2:]) for frame in tables]
    assert sum(table["p_value"].min() < 0.05 for table in found) > 40
    assert sum(bool(significant_rows(table)) for table in found) <= 6


def test_no_candidates_and_the_wrong_table(survey):
    fit = fit_regression(survey, "y", ["a"])
    assert significant_rows(candidate_columns(fit, survey, [])) == []
    with pytest.raises(InputError, match="not the table"):
        candidate_columns(fit, survey.head(), ["b"])


def test_a_long_table_has_only_its_likeliest_bends_refitted_and_allows_for_all(monkeypatch):
    monkeypatch.setattr("core.models.improvements._MAX_REFITTED_ROWS", 1_000)
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(600, 8))).add_prefix("x")
    frame["y"] = np.where(frame["x5"] ** 2 + random.logistic(size=600) > 1, "yes", "no")
    table = bends(fit_regression(frame, "y", list(frame.columns[:8])))
    assert (len(table), significant_rows(table)) == (3, ["x5"])
    assert table["p_adjusted"]["x5"] == 8 * table["p_value"]["x5"]
