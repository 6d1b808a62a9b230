import msgspec
import numpy as np
import pandas as pd
import pytest

from core.problems import InputError
from core.regression import fit_regression
from core.tables import kind_of, prepare_table
from core.tables.reading.notation import Notation
from core.tables.steps import (
    KeepLevels,
    KeepRange,
    OrderLevels,
    SetKind,
    Step,
    apply_steps,
    changes_from_steps,
    steps_from_changes,
    with_step,
)
from core.tables.steps.computed import scale_ends
from core.tables.steps.kinds import with_same_answers
from core.tables.steps.typed_lists import read_points, read_row_numbers, write_points

COMMAS = Notation(decimal=",", missing_codes=("-99",))


@pytest.fixture
def raw():
    columns = {"dose": [1.125, 2, 10] * 4, "size": ["small", "large"] * 6, "y": np.arange(12.0) ** 2}
    return pd.DataFrame(columns, index=range(100, 112))


def test_a_step_that_does_not_fit_is_skipped_and_the_rest_are_applied(raw):
    steps = (
        KeepLevels("absent", ("a",)),
        SetKind(("size", "y"), "numeric"),
        KeepRange("y", 1e6, None),
        KeepRange("dose", 2, None),
        KeepLevels("size", ("small",), enabled=False),
        OrderLevels(("size",), ("huge",), ordered=False),
        SetKind(("a", "b", "c", "d", "dose"), "ordered"),
    )
    prepared = apply_steps(raw, steps)
    assert list(prepared.problems) == [0, 1, 2, 5, 6]
    assert "3 more problems" in prepared.problems[6]
    assert prepared.frame.index.tolist() == [101, 102, 104, 105, 107, 108, 110, 111]
    assert prepared.unfiltered["dose"].cat.categories.tolist() == ["1.125", "2", "10"]
    with pytest.raises(InputError, match="no column “absent”"):
        prepare_table(raw, steps=steps)


@pytest.mark.parametrize("kept", [KeepRange("dose", 1, 2), KeepLevels("dose", ("1.125", "2"))])
@pytest.mark.parametrize("kind", ["numeric", "nominal", "ordered", "label"])
def test_changing_a_kind_keeps_the_filter(raw, kept, kind):
    steps = with_step(with_step((SetKind(("dose",), "nominal"),), kept), SetKind(("dose",), kind))
    prepared = apply_steps(raw, steps, COMMAS)
    assert (len(steps), len(prepared.frame), kind_of(prepared.frame["dose"])) == (2, 8, kind)


def test_levels_named_after_numbers_read_back_as_those_numbers(raw):
    steps = [SetKind(("dose",), kind) for kind in ("label", "ordered", "numeric")]
    assert prepare_table(raw, steps=steps, notation=COMMAS)["dose"].tolist() == raw["dose"].tolist()


def test_a_later_filter_or_kind_takes_the_place_of_the_earlier():
    steps = (SetKind(("a", "b"), "nominal"), KeepRange("a", 0, 1), KeepRange("b", 0, 1))
    assert with_step(steps, KeepLevels("a", ("1",))) == (steps[0], KeepLevels("a", ("1",)), steps[2])
    order = OrderLevels(("a",), ("2", "1"))
    assert with_step(steps, order) == (SetKind(("b",), "nominal"), *steps[1:], order)
    assert with_step((order,), SetKind(("a",), "ordered"))[0] == order


def test_changes_and_steps_say_the_same(raw):
    changes = {
        "edits": [[0, "y", 5.0]],
        "kinds": {"size": "ordered", "dose": "nominal"},
        "levels": {"size": ["small", "large"]},
        "keep": {"size": ["small"]},
        "ranges": {"y": [1.0, 50.0]},
    }
    steps = steps_from_changes(raw, changes)
    assert changes_from_steps(steps) == changes
    assert msgspec.json.decode(msgspec.json.encode(steps), type=tuple[Step, ...]) == steps
    assert prepare_table(raw, steps=steps)["y"].tolist() == [5, 4, 16, 36]
    assert [step.describe() for step in steps] == [
        "Change “y” in row 1 from 0 to 5",
        "Order “size”: “small” < “large”",
        "Treat “dose” as nominal",
        "Keep rows where “size” is “small”",
        "Keep rows where “y” is from 1 to 50",
    ]
    assert changes_from_steps([*steps, KeepRange("y", 2, 3)]) is None
    assert changes_from_steps([steps[3], OrderLevels(("size",), ("small",))]) is None
    assert changes_from_steps([KeepRange("y", 2, 3, enabled=False)]) is None


def test_changes_may_hold_numpy_values_and_open_ends(raw):
    frame = prepare_table(
        raw,
        kinds={"size": "ordered"},
        levels={"size": raw["size"].to_numpy()[:1]},
        ranges={"y": (np.int64(100), np.inf)},
    )
    assert (len(frame), frame["size"].max()) == (2, "large")


@pytest.mark.parametrize(
    "changes", [{"edits": [[0, "y"]]}, {"ranges": {"y": "ab"}}, {"other": 1}, [1], {"keep": object}]
)
def test_changes_of_the_wrong_shape_are_refused(raw, changes):
    with pytest.raises(InputError, match="cannot be understood"):
        steps_from_changes(raw, changes)


def test_new_cases_are_read_in_the_tables_notation_and_an_unreadable_cell_gets_a_note(raw):
    prepared = apply_steps(raw, [OrderLevels(("size",), ("small", "large")), KeepRange("dose", 0, 5)], COMMAS)
    new = pd.DataFrame({"size": ["large", "large", "huge", "-99", "small"], "dose": ["1.100", "1,5", "2", "-99", "?!"]})
    cases = prepared.replay(new, ["dose", "size"])
    assert prepared.raw_inputs(["size", "dose"]) == ["dose", "size"]
    assert cases["dose"].tolist()[:3] + cases["dose"].tolist()[4:] == [1100, 1.5, 2, "?!"]
    notes = fit_regression(prepared.frame, "y", ["dose", "size"]).predict(cases)["note"].tolist()
    assert notes[1:] == [
        "",
        "“huge” in “size” is not a level the model has seen",
        "“dose” is missing; “size” is missing",
        "“?!” in “dose” is not a usable number",
    ]


def test_columns_with_the_same_answers_are_found():
    raw = pd.DataFrame({"a": list("lmh"), "b": list("llh"), "c": list("lxh"), "d": list("lll"), "e": list("hml")})
    frame = prepare_table(pd.concat([raw] * 3), steps=[OrderLevels(("a",), tuple("lmh"))])
    assert with_same_answers(frame, tuple("lmh")) == ["b", "e"]


@pytest.mark.parametrize(
    ("text", "decimal", "points"),
    [
        ("30,50, 65", ".", [30, 50, 65]),
        ("1,000; 2.5 -99", ".", [1000, 2.5, -99]),
        ("1,5, 2.000;3,", ",", [1.5, 2000, 3]),
    ],
)
def test_typed_points(text, decimal, points):
    notation = Notation(decimal, missing_codes=("-99",))
    assert read_points(text, notation) == points
    assert read_points(write_points((1.125, 2000), notation), notation) == [1.125, 2000]
    with pytest.raises(InputError, match="not “to”"):
        read_points("3 to 4", notation)


def test_typed_row_numbers():
    assert read_row_numbers("7, 2 - 4;3", 7) == [1, 2, 3, 6]
    for text in ("8", "0", "x", "4-2"):
        with pytest.raises(InputError, match="from 1 to 7"):
            read_row_numbers(text, 7)


def test_a_scales_ends_are_those_of_all_its_items():
    assert scale_ends([pd.Series([2, 4, np.nan]), pd.Series([3, 7])]) == (1, 7)
    assert (scale_ends([pd.Series([0, 10])]), scale_ends([])) == ((0, 10), (1, 5))
