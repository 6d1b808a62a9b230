"""Totals, averages and maximum marks."""

import numpy as np
import pandas as pd
import pytest

from core.tables import AmbiguityError
from tests.typed_files import cells, notice, read


def districts(n=12, k=3, seed=0, decimals=0):
    values = np.random.default_rng(seed).lognormal(5, 0.6, (n, k)).round(decimals)
    return pd.DataFrame(values, index=pd.Index([f"d{i}" for i in range(n)], name="place")).add_prefix("x")


def with_rows(frame, position, **rows):
    extra = pd.DataFrame(rows).T.rename_axis("place")
    return pd.concat([frame[:position], extra, frame[position:]]).to_csv(float_format="%.10g")


def assert_reads_as(content, frame):
    pd.testing.assert_frame_equal(read(content).frame, frame.reset_index(), check_dtype=False)


@pytest.mark.parametrize("label", ["Ukupno", "جمع", "Whole city", ""])
@pytest.mark.parametrize(("n", "k", "position"), [(12, 3, 0), (12, 3, 5), (4, 3, 4), (30, 1, 30), (400, 40, 0)])
def test_a_total_is_found_by_its_arithmetic(label, n, k, position):
    frame = districts(n, k)
    assert_reads_as(with_rows(frame, position, **{label: frame.sum()}), frame)


@pytest.mark.parametrize(("position", "k", "decimals"), [(0, 3, 1), (12, 2, 2), (6, 4, 1)])
def test_a_rounded_average_is_found(position, k, decimals):
    frame = districts(k=k)
    assert_reads_as(with_rows(frame, position, Keskiarvo=frame.mean().round(decimals)), frame)


def test_a_total_beside_rates_gaps_and_rounded_parts():
    exact = districts(20, 4, decimals=3)
    frame = exact.round().assign(rate=np.linspace(1, 9, 20).round(1))
    total = pd.concat([exact.drop("d3").sum().round(), pd.Series({"rate": 4.4})])
    frame.loc["d3"] = [np.nan] * 4 + [2.5]
    assert_reads_as(with_rows(frame, 0, Stadt=total), frame)


def test_several_statistics_under_the_cases():
    frame = districts(25)
    rows = {"n": frame.count(), "lo": frame.min(), "ka": frame.mean().round(2), "kh": frame.std().round(2)}
    assert_reads_as(with_rows(frame, 25, **rows, yht=frame.sum()), frame)


@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("k", [1, 3])
def test_subtotals_and_their_grand_total(above, k):
    frame = districts(15, k)
    groups = [frame[:4], frame[4:9], frame[9:]]
    parts = [part for i, g in enumerate(groups) for part in (g, g.sum().to_frame(f"Kraj {i}").T)[:: -1 if above else 1]]
    whole = pd.concat(parts)
    assert_reads_as(with_rows(whole.rename_axis("place"), 0 if above else 18, Vše=frame.sum()), frame)


def test_a_label_in_a_column_of_numbers_leaves_it_numeric():
    content = "year;sold\n2020;1,5\n2021;2,25\n2022;4\n2023;3,5\nSamtals;11,25\n"
    assert cells(content) == {"year": [2020, 2021, 2022, 2023], "sold": [1.5, 2.25, 4, 3.5]}


def test_a_labelled_total_of_parts_that_are_not_all_there():
    frame = districts()
    assert_reads_as(with_rows(frame, 0, Total=frame.sum() + 700), frame)


@pytest.mark.parametrize(
    "columns",
    [
        {"x": np.arange(1, 22), "y": np.arange(1, 22) * 2.25},
        {"x": 2.0 ** np.arange(24), "y": 3 * 2.0 ** np.arange(24)},
        {"x": [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584]},
        {"a": [100, 200] * 4 + [150], "b": [1.5, 1.5, 2.7, 2.7] * 2 + [2.1], "c": [31] * 4 + [45] * 4 + [38]},
        {"rating": ["Good", "Average", "Poor", "Average"], "x": [1, 2, 3, 2]},
        {"film": ["Up", "Heat", "Alien", "Total Recall"], "x": [96, 170, 117, 113]},
        {"name": ["Max", "Ann", "Bo", "Cy"], "a": [19, 12, 17, 8], "b": [44, 31, 29, 40]},
    ],
)
def test_series_designs_and_names_are_cases(columns):
    table = read(pd.DataFrame(columns).to_csv(index=False))
    assert (len(table.frame), table.notices) == (len(pd.DataFrame(columns)), ())


def test_a_row_can_be_restored_and_another_left_out():
    content = with_rows(districts(), 0, All=districts().sum())
    table = read(content)
    assert [(row.row, row.reason, row.cells[0]) for row in table.set_aside] == [(2, "totals", "All")]
    assert list(table.source_rows) == list(range(3, 15))
    restored = read(content, **notice(table, "totals").answers["Restore"] | {"dropped_rows": [14]})
    assert list(restored.source_rows) == list(range(2, 14))
    assert list(restored.frame.index) == list(range(12))
    assert len(read(content, **notice(restored, "dropped").answers["Restore"]).frame) == 13


MARKS = "".join(
    f"s{i},{100 + i * 7},{a},{b}\n"
    for i, (a, b) in enumerate([(12, 61), (17, 48), (9, 77), (19, 52), (14, 93), (11, 66)])
)


@pytest.mark.parametrize(
    "row",
    ["Points Possible,,20,100", "Puan,,20,100", ",,20,100", "Out of,,18,100", ",,Manual,Manual\nMax. points,,20,100"],
)
def test_maximum_marks_are_set_aside(row):
    assert cells(f"name,id,quiz,exam\n{row}\n{MARKS}") == cells(f"name,id,quiz,exam\n{MARKS}")


def test_full_marks_that_a_student_could_have_are_asked_about():
    content = "name,quiz,exam\nZed,20,100\n" + "".join(
        line.replace(line.split(",")[1] + ",", "") for line in MARKS.splitlines(True)
    )
    with pytest.raises(AmbiguityError, match="maximum marks") as asked:
        read(content)
    assert [len(read(content, **answer).frame) for answer in asked.value.answers.values()] == [6, 7]


def test_a_total_after_each_of_many_small_groups():
    counts = np.random.default_rng(0).integers(10, 900, (300, 2, 2))
    rows = [
        f"{year},{sex},{a},{b}\n"
        for year, own in enumerate(counts)
        for sex, (a, b) in zip("mfT", [*own, own.sum(0)], strict=True)
    ]
    frame = read("year,sex,a,b\n" + "".join(rows)).frame
    np.testing.assert_array_equal(frame[["a", "b"]], counts.reshape(-1, 2))


def panel(n_years):
    frame = districts(7 * n_years, 2).reset_index(drop=True)
    return pd.DataFrame(
        {"place": np.repeat(list("abcdefg"), n_years), "year": [*range(2001, 2001 + n_years)] * 7}
    ).join(frame)


@pytest.mark.parametrize(("n_years", "order"), [(2, "place"), (5, "place"), (30, "x0")])
def test_a_level_that_totals_the_others_in_each_year_is_found(n_years, order):
    frame = panel(n_years).drop(index=3).sort_values(order, kind="stable", ignore_index=True)
    totals = frame.groupby("year", as_index=False)[["x0", "x1"]].sum().assign(place="country")
    content = pd.concat([frame, totals]).sort_values(order, kind="stable").to_csv(index=False)
    pd.testing.assert_frame_equal(read(content).frame, frame, check_dtype=False)


def test_a_level_that_totals_the_others_may_be_a_number():
    frame = panel(3).assign(place=np.repeat(np.arange(11, 18), 3))
    totals = frame.groupby("year", as_index=False).sum().assign(place=10)[frame.columns]
    assert [row.row for row in read(pd.concat([totals, frame]).to_csv(index=False)).set_aside] == [2, 3, 4]


def test_doses_that_add_up_on_every_day_are_no_totals():
    rows = [f"{arm},{day},{dose * day}" for arm, dose in [("a", 125), ("b", 250), ("c", 375)] for day in range(1, 9)]
    assert read("\n".join(["arm,day,given", *rows])).set_aside == ()


@pytest.mark.parametrize(("times", "is_doubted"), [(1.03, True), (1.1, False)])
def test_a_row_a_little_over_the_sum_is_pointed_out(times, is_doubted):
    table = read(with_rows(districts(), 0, City=(districts().sum() * times).round()))
    assert (len(table.frame), [one.code for one in table.notices]) == (13, ["totals"] if is_doubted else [])


def test_maximum_marks_that_extra_credit_exceeds():
    marks = "".join(f"s{i},{22 if i == 4 else 6 + i},{21 + 2 * i},{93 - i * 7 % 31}\n" for i in range(14))
    assert len(read(f"name,a,b,c\nPuntos posibles,20,50,100\n{marks}").frame) == 14
    with pytest.raises(AmbiguityError, match="maximum marks"):
        read(f"name,a,b,c\nPisteet,20,50,100\n{marks}")
