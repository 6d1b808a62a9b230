import io

import numpy as np
import pandas as pd
import pytest

from core.examples import load_example
from core.problems import InputError
from core.tables import kind_of, prepare_table, read_table
from core.tables.steps import EditCells, MergeLevels, OrderLevels, SetKind, apply_steps, changes_from_steps, edit_cells
from core.tables.steps.edits import make_edits

PEOPLE = "name;height;group;visits\n" + "".join(
    f"{name};{height};{group};{visits}\n"
    for name, height, group, visits in zip(
        "ABCDEFGH",
        ["1,65", "1,7o", "1,8", "1,55", "1,9", "1,62", "1,71", "1,66"],
        "xyxyxyxy",
        [1, 2, 7, 2] * 2,
        strict=True,
    )
)


def prepared_from(text, steps=(), **options):
    table = read_table(io.BytesIO(text.encode()), **options)
    return apply_steps(table.frame, steps, table.notation)


def edited(text, cells, steps=(), **options):
    return edit_cells(prepared_from(text, steps, **options), steps, cells)


@pytest.mark.parametrize(("typed", "value"), [("1,72", 1.72), (1.72, 1.72), ("n/a", np.nan), ("", np.nan)])
@pytest.mark.parametrize("options", [{}, {"strays_as_missing": ["height"]}, {"missing_codes": [7]}])
def test_a_corrected_word_makes_its_column_numeric_however_the_file_is_then_read(typed, value, options):
    prepared = prepared_from(PEOPLE, edited(PEOPLE, {(1, "height"): typed}), **options)
    assert not prepared.problems
    np.testing.assert_array_equal(prepared.frame["height"][:3], [1.65, value, 1.8])


def test_thousands_points_are_read_as_the_file_means_them():
    text = "price;rate\n1.100;0,5\n2.137;0,25\nabout 3;1,5\n3.000;2,5\n4.250;1,5\n5.125;0,5\n"
    steps = (*edited(text, {(2, "price"): "3.500"}), SetKind(("price",), "numeric"))
    assert prepared_from(text, steps).frame["price"].tolist() == [1100, 2137, 3500, 3000, 4250, 5125]


def test_a_number_keeps_its_value_while_another_word_holds_the_column_as_text():
    text = "x;rate\n" + "1,5;0,5\n" * 10 + "a;0,5\nb;1,5\n"
    steps = edited(text, {(11, "x"): "2"}, edited(text, {(10, "x"): 1.125}))
    assert prepared_from(text, steps).frame["x"].tolist()[-2:] == [1.125, 2]


def test_a_word_in_a_numeric_column_is_refused():
    steps = edited(PEOPLE, {(1, "height"): 1.7})
    for name in ("height", "visits"):
        with pytest.raises(InputError, match=r"is numeric.*“tall”"):
            edited(PEOPLE, {(0, name): "tall"}, steps)


def test_a_word_that_a_rereading_leaves_among_numbers_is_listed_and_the_other_edits_are_made():
    steps = edited(PEOPLE, {(1, "height"): "unsure", (0, "height"): "1,6"})
    prepared = prepared_from(PEOPLE, steps, strays_as_missing=["height"])
    assert "“unsure”" in prepared.problems[0]
    np.testing.assert_array_equal(prepared.frame["height"][:2], [1.6, np.nan])


def test_a_category_takes_a_new_spelling():
    steps = edited(
        PEOPLE, {(0, "group"): "z", (0, "visits"): "other", (1, "visits"): "1"}, (SetKind(("visits",), "nominal"),)
    )
    prepared = prepared_from(PEOPLE, steps)
    assert prepared.frame["group"].cat.categories.tolist() == ["x", "y", "z"]
    assert prepared.frame["visits"].tolist()[:4] == ["other", "1", "7", "2"]
    iris = load_example("iris")
    frame = apply_steps(iris, edit_cells(apply_steps(iris), (), {(0, "species"): "Setosa"})).frame
    assert (frame["species"][0], kind_of(frame["species"]), iris["species"][0]) == ("Setosa", "nominal", "setosa")


def test_a_new_spelling_never_becomes_the_top_grade():
    sleep = load_example("sleep")
    prepared = apply_steps(sleep, edit_cells(apply_steps(sleep), (), {(0, "Stress"): "lo", (1, "Stress"): None}))
    assert "no place for “lo”" in prepared.problems[0]
    assert prepared.frame["Stress"].cat.categories.tolist() == ["low", "medium", "high"]
    assert prepared.frame["Stress"].isna().tolist()[:2] == [False, True]


def test_clearing_a_missing_code_never_makes_it_the_top_grade():
    steps = (OrderLevels(("visits",), ("1", "2")),)
    assert prepared_from(PEOPLE, steps, missing_codes=[7]).frame["visits"].max() == "2"
    prepared = prepared_from(PEOPLE, steps)
    assert "no place for “7”" in prepared.problems[0]
    assert kind_of(prepared.frame["visits"]) != "ordered"


def test_edits_join_and_a_cell_that_is_put_back_has_none():
    steps = edited(PEOPLE, {(0, "visits"): 8}, edited(PEOPLE, {(0, "visits"): 5, (1, "visits"): 6}))
    assert [(edit.row, edit.value, edit.was) for edit in steps[0].edits] == [(0, 8, 1), (1, 6, 2)]
    assert steps[0].describe() == "Edit 2 cells in “visits”"
    steps = edited(PEOPLE, {(1, "visits"): 2}, steps)
    assert [step.describe() for step in steps] == ["Change “visits” in row 1 from 1 to 8"]
    assert edited(PEOPLE, {(0, "visits"): 1}, steps) == ()


def test_an_edit_follows_its_row_and_never_lands_on_another():
    """Ratings repeat, so the edited cell's old value alone would often match a row that has moved into its place."""
    random = np.random.default_rng(0)
    for _ in range(40):
        raw = pd.DataFrame(random.choice([1, 2, 3, np.nan], (30, 12), p=[0.4, 0.3, 0.2, 0.1])).add_prefix("q")
        row = int(random.integers(29))
        steps = edit_cells(apply_steps(raw), (), {(row, "q3"): 9})
        shuffled, without = apply_steps(raw.sample(frac=1, random_state=row), steps), apply_steps(raw.drop(row), steps)
        assert (shuffled.frame.index[shuffled.frame["q3"] == 9].tolist(), shuffled.problems) == ([row], {})
        assert not (without.frame["q3"] == 9).any()
        assert "has gone or changed" in without.problems[0]


def test_a_new_edit_in_the_place_that_a_row_has_left_keeps_that_rows_edit():
    steps, moved = edited(PEOPLE, {(0, "visits"): 5}), prepared_from(PEOPLE).raw[::-1]
    steps = edit_cells(apply_steps(moved, steps), steps, {(0, "visits"): 6})
    assert apply_steps(moved, steps).frame["visits"].iloc[[0, -1]].tolist() == [6, 5]


def test_a_script_makes_an_edit_where_its_row_is_now():
    moved = apply_steps(prepared_from(PEOPLE).raw[::-1], edited(PEOPLE, {(0, "visits"): 5}))
    assert changes_from_steps(moved.applied) == {"edits": [[7, "visits", 5]]}


def test_edits_of_rows_or_columns_that_have_gone_are_listed():
    steps = edited(PEOPLE, {(7, "visits"): 5, (6, "visits"): 5, (0, "group"): "y"})
    prepared = apply_steps(prepared_from(PEOPLE).raw.iloc[:5].drop(columns="group"), steps)
    assert "“visits” in row 8 and 1 more" in prepared.problems[0]
    assert "no column “group”" in prepared.problems[0]


@pytest.mark.parametrize("later", [MergeLevels(("visits",), ("8", "9"), "many"), SetKind(("visits",), "ordered")])
def test_a_step_that_is_skipped_lets_no_word_in_among_numbers(later):
    raw = pd.DataFrame({"visits": [1.0, 2, 7, 2, 11, 30]})
    prepared = apply_steps(raw, [EditCells(make_edits(raw, [(0, "visits", "often"), (1, "visits", 3)])), later])
    assert "holds “often” does not fit" in prepared.problems[0]
    assert prepared.frame["visits"].astype(float).tolist() == [1, 3, 7, 2, 11, 30]
    pd.testing.assert_frame_equal(prepare_table(raw, steps=prepared.applied), prepared.frame)
