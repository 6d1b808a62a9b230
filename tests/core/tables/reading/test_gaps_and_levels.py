"""Gaps in disguise, flags, limits, and the spellings of levels."""

import numpy as np
import pandas as pd
import pytest

from core.tables import AmbiguityError, ReadingOptions
from core.tables.reading.notation import split_codes
from tests.typed_files import cells, notice, read

AGES = [23, 41, 35, 58, 19, 62, 47, 30, 28, 51]
SCALE = [1, 2, 3, 4, 5] * 6


def column(values):
    return "x\tother\n" + "".join(f"{value}\tk\n" for value in values)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (AGES, [-99, -99]),
        (AGES, [999, 999]),
        (AGES, [999999, 999999]),
        (AGES, [-1111, -1111]),
        (AGES, [9.96921e36, 9.96921e36]),
        ([120, 4800, 950, 3100, 2207], [9999, 9999]),
        (AGES, [-99, -98, 9999, 9999]),
        (SCALE, [99, 98]),
        (SCALE, [-9, -9]),
        ([0, 1] * 5, [99, 99]),
        ([647, 1360, 2040, 903, 1111, 788, 1502], [-200, -200]),
        ([-3.5, 12.1, 30.2, 8.8, 21.7], [-200, -200]),
        ([-3.5, 12.1, 30.2, 8.8, 21.7], [-999.9, -999.9]),
        ([0, 0, 3.5, 1200, 88, 14], [-9999, -9999]),
        ([0.31, 0.55, 0.12, 0.9], [99.99, 99.99]),
    ],
)
def test_codes_far_from_the_other_values_are_gaps_and_can_be_kept(values, codes):
    content = column(values + codes)
    table = read(content)
    assert cells(content)["x"] == values + [None] * len(codes)
    assert f"{len(codes)} cells" in notice(table, "sentinels").text
    assert np.isnan(table.notation.to_numbers(pd.Series(map(str, codes)), "x")[0]).all()
    assert cells(content, **notice(table, "sentinels").answers["Keep as numbers"])["x"] == values + codes


@pytest.mark.parametrize(
    "values",
    [
        [-99, -99, -95, -80, -104, -60, -71],
        [-99, -99, -97, -80, -64, -60, -71],
        [99, 99, 97, 80, 64, 60, 41],
        [95, 96, 97] * 5,
        [9.99, 19.99, 4.99, 14.99, 99.99, 99.99],
        [0, 1, 10, 100, 1000] * 3,
        [-200, -200, 0, 200, 400, 600, 800],
        [-1, 0, 1] * 5,
        [-1, -1, -1, *range(12)],
        [*AGES, 4321, 4321],
    ],
)
def test_true_values_stay(values):
    table = read(column(values))
    assert (table.frame["x"].tolist(), table.notices) == (values, ())


@pytest.mark.parametrize(("values", "code"), [(AGES, 99), (AGES, -1), (SCALE, 9)])
def test_a_value_that_may_be_either_is_asked_about(values, code):
    content = column(values + [code] * 3)
    with pytest.raises(AmbiguityError, match=f"“{code}” stands in 3 cells") as asked:
        read(content)
    assert [cells(content, **answer)["x"][-1] for answer in asked.value.answers.values()] == [None, code]


def test_a_lone_code_is_pointed_out_unless_another_column_has_it_too():
    table = read(column([*AGES, -999]))
    assert table.frame["x"].min() == -999
    assert (
        cells(column([*AGES, -999]), **notice(table, "possible_sentinel").answers["Treat as missing"])["x"][-1] is None
    )
    frame = pd.DataFrame({"a": [*AGES, -999], "b": [-999, *AGES], "dead": -999})
    assert read(frame.to_csv(index=False)).frame.isna().sum().tolist() == [1, 1, 11]


def test_codes_for_one_column_are_counted():
    table = read("a,b,c\n7,7,x\n7.0,1,none\n2,8,y\n", column_codes={"a": [7, 8], "c": ["none"]})
    assert table.frame.isna().sum().tolist() == [2, 0, 1]
    assert notice(table, "missing_codes").text == "Read as missing: “7” in 2 cells, “8” in 0 cells, “none” in 1 cell."


@pytest.mark.parametrize(
    ("typed", "decimal", "codes"),
    [
        ("-99,-98", ",", ("-99", "-98")),
        ("98,99", ".", ("98", "99")),
        ("99,9; no answer, 7 8", ",", ("99,9", "no answer", "7", "8")),
        (" ", ".", ()),
    ],
)
def test_codes_as_they_are_typed(typed, decimal, codes):
    assert split_codes(typed, decimal) == codes


def test_marks_and_flags_among_numbers():
    content = column(["1.5 p", "2*", ":", "---", "3.5e", "4 (r)", ": c", "1,200.5 bp", 7])
    table = read(content)
    assert cells(content)["x"] == [1.5, 2, None, None, 3.5, 4, None, 1200.5, 7]
    assert "“:” or “---”" in notice(table, "gap_marks").text
    assert table.notation.to_numbers(pd.Series(["8 p"]), "x")[0] == [8]
    assert cells(content, **notice(table, "flags").answers["Keep as text"])["x"][0] == "1.5 p"


@pytest.mark.parametrize(
    "values", [["5 b", "5 c", "6 b", "6 c"], [*AGES, "18 h"], [*AGES, "17o"], [*AGES, "17e"], [*AGES, "2 kg"]]
)
def test_units_slips_and_names_are_no_flags(values):
    assert cells(column(values))["x"] == list(map(str, values))


@pytest.mark.parametrize(
    "values", [[0.5] + ["<0.01"] * 2_000, ["<0.01"] * 5, [0.5, 0.7, "< 0,01", ">9", "ND"], AGES + ["absent"] * 30]
)
def test_numbers_never_become_text_unsaid(values):
    table = read(column(values))
    assert table.strays == ("x",)
    assert str(values[-2]) in notice(table, "strays").text


def test_slips_of_spelling_are_merged_once_and_reversibly():
    towns = ["Oslo"] * 6 + ["New York"] * 6 + ["OSLO", "Oslo.", "Ｏｓｌｏ", "new  york"]
    table = read(column(towns))
    assert table.frame["x"].value_counts().to_dict() == {"Oslo": 9, "New York": 7}
    assert cells(column(towns), **notice(table, "spellings").answers["Keep them apart"])["x"] == towns


@pytest.mark.parametrize(
    "levels",
    [
        ["AA"] * 40 + ["Aa"] * 5 + ["aa"],
        ["AaBb"] * 9 + ["aabb"],
        ["A"] * 20 + ["A+", "A-"],
        ["B"] * 20 + ["b"] * 8,
        ["Côte"] * 9 + ["Cote"],
    ],
)
def test_levels_that_differ_stay(levels):
    assert cells(column(levels))["x"] == levels


def test_spellings_that_are_equally_common_can_be_merged():
    content = column(["Yes", "yes", "No"] * 4)
    answer = notice(read(content), "similar_levels").answers["Merge them"]
    assert cells(content, **answer)["x"] == ["Yes", "Yes", "No"] * 4


def test_a_level_called_na():
    content = column(["EMEA", "NA", "LATAM"])
    with pytest.raises(AmbiguityError) as asked:
        read(content)
    assert [cells(content, **answer)["x"][1] for answer in asked.value.answers.values()] == ["NA", None]
    content = column(["Asia", "NA", "Europe"])
    assert cells(content)["x"][1] is None
    assert cells(content, **notice(read(content), "na_level").answers["Keep it as a level"])["x"][1] == "NA"
    assert cells("x,y\nEU,1\nNA,NA\nUS,2\n")["x"] == ["EU", None, "US"]


def test_a_second_file_takes_the_firsts_spellings_codes_and_flags():
    rows = "".join(f"{town},{age}\n" for town, age in zip(["Oslo", "NA"] * 6, [*AGES, -99, -99], strict=True))
    first = read(f"town,age\n{rows}", kept_values={"town": ["NA"]})
    options = ReadingOptions().for_second_file(first).arguments()
    assert cells("town,age\nOSLO,-99\nNA,30\nRome,4\n", **options) == {
        "town": ["Oslo", "NA", "Rome"],
        "age": [None, 30, 4],
    }
    assert cells("town,age\nOslo,18 d\nOslo,30\n", **options)["age"] == ["18 d", "30"]


@pytest.mark.parametrize(("usual", "capitals"), [("İzmir", "İZMİR"), ("Iğdır", "IĞDIR"), ("Βόλος", "ΒΟΛΟΣ")])
def test_capitals_that_lose_a_mark_join_their_level(usual, capitals):
    assert cells(f"town,n\n{usual},1\n{usual},7\n{capitals},4\n{usual},3\n")["town"] == [usual] * 4


def test_withheld_figures_are_gaps():
    assert cells("town,n\na,12\nb,[c]\nc,(D)\nd,31\ne,8\n")["n"] == [12, None, None, 31, 8]
