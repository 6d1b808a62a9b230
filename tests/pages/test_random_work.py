"""Random sequences of what a visitor can do."""

import os
import random

import pytest

from core.tables.steps import AddFormula, KeepLevels, KeepRange, RenameColumn, SetKind
from tests.pages.visitor import PAGES, Visitor, plain

ACTIONS = 10
STEPS = [
    KeepRange("b", 3, 9),
    KeepLevels("group", ("east", "north")),
    SetKind(("c",), "label"),
    SetKind(("group",), "numeric"),
    AddFormula("ratio", "a / b"),
    RenameColumn("a", "age"),
]
# These change the view, need a browser, or are the test's own to press.
NOT_WORK = {"Present", "Save charts as", "Undo", "Redo", "Lesson", "Word"}


def act(visitor, chance):
    """Move any widget in view, or go elsewhere."""
    app, kind = visitor.app, chance.choice(["widget"] * 5 + ["page", "tab", "tab", "step", "edit"])
    if kind == "page":
        return visitor.go(chance.choice(PAGES))
    if kind == "tab" and visitor.tabs:
        return visitor.tab(chance.choice(visitor.tabs))
    if kind == "step":
        return visitor.add_step(chance.choice(STEPS))
    if kind == "edit" and visitor.table.file and "Table" in visitor.go("data").tabs:
        return visitor.tab("Table").edit(chance.randrange(20), "b", chance.choice([2.5, None, "word"]))
    widgets = [*app.selectbox, *app.multiselect, *app.radio, *app.toggle, *app.slider, *app.button]
    widget = chance.choice([w for w in widgets if plain(w.label) not in NOT_WORK and not w.disabled])
    if widget.type == "button":
        widget.click()
    elif widget.type == "toggle":
        widget.set_value(not widget.value)
    elif widget.type == "slider":
        widget.set_value(chance.randint(int(widget.min), int(widget.max)))
    else:
        # The browser sends an option's words.
        states, words = app._tree.get_widget_states(), chance.sample(widget.options, min(2, len(widget.options)))
        state = next(state for state in states.widgets if state.id == widget.id)
        if widget.type == "multiselect":
            state.string_array_value.data[:] = words
        elif words:
            state.string_value = words[0]
        return visitor.run(states)
    return visitor.run()


def screen(visitor):
    visitor.own.message = None
    return visitor.run().text, visitor.figures, visitor.charts


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", "4"))))
def test_no_page_crashes_a_project_reopens_the_same_and_undo_returns_each_state(survey, seed):
    chance, page = random.Random(seed), PAGES[seed % len(PAGES)]
    visitor = Visitor().upload(survey.round(2)).go(page)
    states = []
    for _ in range(100):
        before, depth = (visitor.page, visitor.workspace.view, screen(visitor)), len(visitor.own.history.past)
        act(visitor, chance)
        if (changes := len(visitor.own.history.past) - depth) > 0:
            states.append((before, changes))
        if len(states) == ACTIONS:
            break
    assert len(states) == ACTIONS

    visitor.own.arrivals.clear()
    last = visitor.workspace
    reopened = Visitor().upload(visitor.download(".chalkstat"), "work.chalkstat")
    for name in PAGES[1:] + PAGES[:1]:
        assert screen(reopened.go(name)) == screen(visitor.go(name)), name
        if any("report.html" in file for file in visitor.downloads):
            assert reopened.report() == visitor.report(), name

    for (name, view, shown), changes in reversed(states):
        for _ in range(changes):
            visitor.click("Undo")
        visitor.own.change("", visitor.workspace.looking(tabs=view.tabs, last_example=view.last_example))
        assert screen(visitor.go(name)) == shown
    while visitor.own.history.future:
        visitor.click("Redo")
    assert visitor.workspace.tables == last.tables
