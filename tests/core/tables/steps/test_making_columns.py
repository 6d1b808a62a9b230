import msgspec
import numpy as np
import pandas as pd
import pytest

from core.regression import fit_regression
from core.tables import kind_of, prepare_table
from core.tables import steps as kinds_of_step
from core.tables.lineage import made_from
from core.tables.steps import (
    AddFormula,
    CutNumbers,
    GapsToLevel,
    KeepFormula,
    KeepRange,
    LevelsToGaps,
    LumpLevels,
    MergeLevels,
    OrderLevels,
    RenameColumn,
    RepeatRows,
    ReverseRating,
    ScaleMean,
    ScoreLevels,
    SetKind,
    Step,
    apply_steps,
    choose_rows,
    edit_cells,
    with_step,
)
from core.tables.steps.case_notes import in_raw_columns

GAP = np.nan
AGREEMENT = ("no", "unsure", "yes", "very")


@pytest.fixture
def raw():
    columns = {
        "price": [100.0, 240, 90, 400, 150, 330, 120, 500],
        "area": [50.0, 80, 0, 100, GAP, 110, 40, 125],
        "type": ["flat", "Flat", "house", "house", "flat", "barn", None, "house"],
        "q1": ["no", "yes", "very", "no", "yes", "yes", None, "no"],
        "q2": [1.0, 2, 4, 2, 1, 4, 2, 1],
    }
    return pd.DataFrame(columns)


def cells(column):
    return column.astype(object).where(column.notna(), None).tolist()


HOUSING = (
    RenameColumn("area", "m2"),
    AddFormula("per m2", "price / m2"),
    MergeLevels(("type",), ("flat", "Flat"), "flat"),
    LumpLevels(("type",), 2),
    GapsToLevel(("type",)),
    CutNumbers("m2", "band", (100, 50)),
    OrderLevels(("q1",), AGREEMENT),
    ScaleMean("scale", ("q1", "q2"), ("q1",), 1, 4),
    ScoreLevels(("q1",)),
    ReverseRating(("q2",)),
)


def test_steps_make_the_columns_that_they_describe(raw):
    prepared = apply_steps(raw, HOUSING)
    assert not prepared.problems
    assert {name: cells(column)[:7] for name, column in prepared.frame.iloc[:, 2:].items()} == {
        "type": ["flat", "flat", "house", "house", "flat", "Other", "Missing"],
        "q1": [1, 3, 4, 1, 3, 3, None],
        "q2": [5, 4, 2, 4, 5, 2, 4],
        "per m2": [2, 3, None, 4, None, 3, 3],
        "band": ["50 to under 100", "50 to under 100", "under 50", "100 and over", None, "100 and over", "under 50"],
        "scale": [2.5, 2, 2.5, 3, 1.5, 3, None],
    }
    assert kind_of(prepared.frame["band"]) == "ordered"
    assert prepared.notices[0].text == "“per m2” has a gap in 1 row where its formula has no result."
    assert [step.describe() for step in HOUSING] == [
        "Rename “area” to “m2”",
        "Add “per m2” = price / m2",
        "Merge “flat” and “Flat” into “flat” in “type”",
        "Lump the levels of “type” with fewer than 2 rows into “Other”",
        "Make the gaps in “type” a level, “Missing”",
        "Add “band”, cutting “m2” at 50, 100",
        "Order “q1”: “no” < “unsure” < “yes” < “very”",
        "Add “scale”, the mean of “q1” and “q2”, with “q1” reversed on a scale from 1 to 4",
        "Turn the ordered answers of “q1” into 1, 2, 3, …",
        "Reverse “q2” on a scale from 1 to 5",
    ]


def test_a_scales_mean_needs_over_half_of_its_items():
    answers = pd.DataFrame([[1, 4, 4, 3], [2, None, 5, 3], [None, 2, 2, 5], [1, None, None, 3]], columns=list("abcd"))
    step = ScaleMean("scale", tuple("abcd"), ("a",))
    prepared = apply_steps(answers, [step])
    assert cells(prepared.frame["scale"]) == [4, 4, 3, None]
    assert "of those answered, if 3 or more are" in step.describe()
    assert cells(prepared.replay(answers.assign(a=[9, 2, None, 1]), ["scale"])["scale"]) == [None, 4, 3, None]


def test_steps_survive_a_project_file_and_a_script(raw):
    steps = (*edit_cells(apply_steps(raw), (), {(0, "area"): 5}), *HOUSING, choose_rows(raw, [4], keep=False))
    assert msgspec.json.decode(msgspec.json.encode(steps), type=tuple[Step, ...]) == steps
    assert eval(repr(steps), vars(kinds_of_step).copy()) == steps


def test_each_row_as_a_new_case_gets_the_values_that_it_has_in_the_table(raw):
    steps = (*HOUSING, AddFormula("z", "z(price) + centre(q2)"), CutNumbers("price", "third", bands=3))
    prepared = apply_steps(raw, steps)
    names = list(prepared.frame)
    assert prepared.raw_inputs(["z", "band"]) == ["price", "area", "q2"]
    for row in range(len(raw)):
        case = prepared.replay(prepared.raw_cases(names).iloc[[row]], names)
        assert cells(case.iloc[0]) == cells(prepared.frame.iloc[row])


def test_a_step_learns_from_the_rows_that_are_kept_before_it(raw):
    prepared = apply_steps(raw, [KeepRange("price", None, 120), AddFormula("c", "centre(price)")])
    assert prepared.frame["c"].tolist() == pytest.approx([-10 / 3, -40 / 3, 50 / 3])
    assert prepared.replay(pd.DataFrame({"price": [1000]}), ["c"])["c"].tolist() == pytest.approx([1000 - 310 / 3])


def test_a_new_cases_note_names_the_cell_that_was_typed(raw):
    prepared, names = apply_steps(raw, HOUSING), ["per m2", "q1", "q2"]
    new = pd.DataFrame({"price": 200, "area": ["big", "60", "60"], "q1": ["no", "3", "no"], "q2": [1, 1, 9]})
    fit = fit_regression(prepared.frame.assign(y=np.arange(8.0) ** 2), "y", names)
    predicted = fit.predict(prepared.replay(new, names))
    assert predicted["fit"].isna().all()
    assert predicted["note"].tolist() == [
        "“big” in “area” is not a usable number",
        "“3” in “q1” is not a level the model has seen",
        "“9” in “q2” is not on the scale from 1 to 5",
    ]
    assert cells(prepared.replay(pd.DataFrame({"type": ["Flat", "tent", ""]}), ["type"])["type"]) == [
        "flat",
        "Other",
        "Missing",
    ]


def test_an_edit_goes_to_the_files_cell_and_through_every_step(raw):
    steps = edit_cells(apply_steps(raw, HOUSING), HOUSING, {(2, "m2"): 30})
    prepared = apply_steps(raw, steps)
    assert (prepared.frame["per m2"][2], prepared.raw_cases(["m2"])["area"][2]) == (3, 30)
    for name in ("per m2", "q2"):
        with pytest.raises(ValueError, match="worked out by a step"):
            edit_cells(prepared, steps, {(0, name): 1})


def test_removing_a_step_shows_which_others_need_it(raw):
    problems = apply_steps(raw, HOUSING[1:]).problems
    assert [HOUSING[1:][position] for position in problems] == [HOUSING[1], HOUSING[5]]
    assert all("no column “m2”" in problem for problem in problems.values())


def test_a_preview_is_what_the_step_would_do_and_leaves_the_table_alone(raw):
    for count, step in enumerate(HOUSING):
        before = apply_steps(raw, HOUSING[:count])
        for _ in range(2):
            pd.testing.assert_frame_equal(before.preview(step).frame, apply_steps(raw, HOUSING[: count + 1]).frame)
        assert before.origins == apply_steps(raw, HOUSING[:count]).origins


def test_a_kind_does_not_go_back_past_a_step_that_builds_on_the_column(raw):
    steps = (SetKind(("q2",), "numeric"), CutNumbers("q2", "band", (2,)))
    assert not apply_steps(raw, with_step(steps, SetKind(("q2",), "nominal"))).problems


def test_ordered_answers_are_reversed_and_merged_in_their_order(raw):
    order = OrderLevels(("q1",), AGREEMENT)
    frame = prepare_table(raw, steps=[order, ReverseRating(("q1",)), MergeLevels(("q1",), ("no", "unsure"), "not")])
    assert (frame["q1"].cat.categories.tolist(), frame["q1"].max()) == (["very", "yes", "not"], "not")
    frame = prepare_table(raw, steps=[SetKind(("q2",), "ordered"), ReverseRating(("q2",))])
    assert frame["q2"].tolist()[:3] == [5, 4, 2]


def test_answers_that_are_no_grade_become_gaps_in_new_cases_too(raw):
    steps = [LevelsToGaps(("q1", "q2", "type"), ("very", "4")), OrderLevels(("q1",), ("no", "yes"))]
    prepared = apply_steps(raw, steps)
    assert prepared.frame[["q1", "q2", "type"]].isna().sum().tolist() == [2, 2, 1]
    assert cells(prepared.replay(pd.DataFrame({"q1": ["very", "yes"]}), ["q1"])["q1"]) == [None, "yes"]
    assert steps[0].describe() == "Count “very” and “4” as missing in “q1”, “q2” and “type”"


def test_a_formula_filter_counts_the_rows_that_it_cannot_judge(raw):
    prepared = apply_steps(raw, [KeepFormula('area > 45 and type != "hose"')])
    assert prepared.frame.index.tolist() == [0, 1, 3, 5, 7]
    assert "2 rows that it cannot judge" in prepared.notices[0].text
    assert prepared.notices[1].text == "No row of “type” is “hose”."


def test_selected_rows_are_never_taken_for_others(raw):
    step = choose_rows(raw, [5, 1], keep=False)
    assert step.describe() == "Leave out rows 2, 6"
    assert apply_steps(raw, [step]).frame.index.tolist() == [0, 2, 3, 4, 6, 7]
    assert apply_steps(raw, [choose_rows(raw, [1], keep=True)]).frame.index.tolist() == [1]
    revised = apply_steps(raw.drop(1), [step])
    assert (revised.frame.index.tolist(), revised.problems) == (
        [0, 2, 3, 4, 6, 7],
        {0: "1 selected row can no longer be found."},
    )
    assert len(apply_steps(raw.drop([1, 5]), [choose_rows(raw, [1, 5], keep=True)]).frame) == 6


def test_many_selected_rows_follow_a_shift_but_none_is_guessed():
    raw = pd.DataFrame(np.random.default_rng(0).normal(size=(2_000, 2)), columns=["a", "b"])
    step = choose_rows(raw, range(10, 2_000, 2), keep=True)
    assert apply_steps(raw[3:], [step]).frame.index.tolist() == list(step.rows)
    revised = apply_steps(raw.drop(1_001), [step])
    assert set(revised.frame.index) < set(step.rows)
    assert len(revised.frame) > 980
    assert revised.problems


def test_a_table_of_counts_becomes_a_row_a_case():
    counts = pd.DataFrame({"x": [1.0, 2, 3, 7], "n": [3, 0, 1, GAP]})
    prepared = apply_steps(counts, [RepeatRows("n"), AddFormula("c", "centre(x)")])
    assert prepared.frame["c"].to_dict() == {0: -0.5, 1: -0.5, 2: -0.5, 3: 1.5}
    assert (prepared.rows.tolist(), len(prepared.unfiltered), kind_of(prepared.frame["n"])) == (
        [0, 0, 0, 2],
        4,
        "label",
    )
    assert prepared.notices[0].code == "no_count"


def test_columns_that_hold_a_response_are_known_through_renames_and_filters(raw):
    steps = (*HOUSING, AddFormula("log", "log(price)"), RenameColumn("price", "cost"), KeepRange("cost", 100, None))
    frame = prepare_table(raw, steps=steps)
    assert made_from(frame, "cost") == {"per m2", "log"}
    assert made_from(frame, "log") == {"per m2", "cost"}
    assert made_from(frame, "per m2") == made_from(raw, "price") == set()


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (RenameColumn("area", "price"), "already has"),
        (AddFormula(" ", "price"), "a name"),
        (AddFormula("area", "price"), "already has"),
        (AddFormula("one", "1"), "names no column"),
        (AddFormula("bad", "price +"), "character 8"),
        (KeepFormula("price"), "a condition"),
        (ScoreLevels(("type",)), "no order"),
        (ReverseRating(("q2",), 1, 3), "holds “4”, outside"),
        (ScaleMean("s", ("q2", "type")), "not a rating"),
        (ScaleMean("s", ("q2",), ("q1",)), "only some of those"),
        (MergeLevels(("q1",), ("no", "yes"), "sure"), "neighbouring"),
        (MergeLevels(("type",), ("tent",), "flat"), "no level “tent”"),
        (MergeLevels(("type",), ("flat",), ""), "a name"),
        (LumpLevels(("q1",), 2), "is ordered"),
        (LumpLevels(("type",), 9), "Ask for fewer"),
        (GapsToLevel(("area",)), "is numeric"),
        (CutNumbers("type", "b", (1,)), "not numeric"),
        (CutNumbers("area", "b", bands=1), "2 to 100"),
        (CutNumbers("area", "b", (np.inf,)), "no point"),
        (RepeatRows("half"), "holds 0.5"),
        (RepeatRows("huge"), "add up to"),
    ],
)
def test_a_step_that_does_not_fit_says_why_and_changes_nothing(raw, step, words):
    raw, first = raw.assign(half=0.5, huge=1e9), [OrderLevels(("q1",), AGREEMENT), SetKind(("huge",), "numeric")]
    prepared = apply_steps(raw, with_step(first, step))
    assert words in prepared.problems[2]
    assert step.describe()
    pd.testing.assert_frame_equal(prepared.frame, apply_steps(raw, first).frame)


def test_notes_on_new_cases_are_put_in_the_files_own_columns():
    table = pd.DataFrame(
        {"a": [1.5, 2, 4, 7, 3], "b": [2.5, 1, 3, 9, 4], "c": [1.5, 5, 2, 2, 8], "y": [1.5, 2, 3, 5, 9]}
    )
    prepared = apply_steps(table, [AddFormula("each", "a / b"), AddFormula("a", "log(a)"), RenameColumn("c", "size")])
    new = pd.DataFrame({"a": [2, None, 2, -2, 2], "b": [2, 2, 0, 2, 2], "c": [3, 3, 3, 3, None]})
    names = ["each", "a", "size"]
    notes = fit_regression(prepared.frame, "y", names).predict(prepared.replay(new, names))["note"]
    assert in_raw_columns(notes, prepared, new, names).tolist()[1:] == [
        "“a” is missing",
        "“each” cannot be worked out from “a” and “b”",
        "a step on “a” has no result",
        "“c” is missing",
    ]
    assert in_raw_columns(pd.Series([""]), prepared, new[:1], names).tolist() == [""]
