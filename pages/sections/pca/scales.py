"""A questionnaire's scales: each component's items, their consistency, and their mean as a column."""

from dataclasses import dataclass, replace

import msgspec
import streamlit as st

from core.pca.reliability import WEAK_ITEM, Reliability, Scale, cronbach, has_items, propose_scales
from core.pca.rotation import SALIENT, Solution, can_rotate
from core.problems import InputError, counted, listed, quoted
from core.tables.columns import level_name
from core.tables.steps import LevelsToGaps, ScaleMean
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Heading, Table, Text, note
from pages.document.component_names import added_scale, typed_names
from pages.document.escaping import markdown
from pages.document.formats import fixed
from pages.render.display import show
from pages.workspace.options import Each, Fixed, MultiSelect, Option, option

from .sidebar import Pca
from .solution import SolutionOptions, component_keys, solve, unnamed


def _left_out(analysis: Pca, chosen: SolutionOptions) -> Option:
    return MultiSelect("Leave out of the scales", analysis.result.data.names) if _ready(chosen) else Fixed([])


@dataclass(frozen=True)
class ScaleOptions(SolutionOptions):
    left_out: list[str] = option(_left_out, name="not_in_scales")


@dataclass(frozen=True)
class _Shown:
    """What is said of a scale, its table of items if it has one, and the step that is offered next."""

    said: list[Block]
    table: list[Block]
    step: ScaleMean | LevelsToGaps | None = None


def _ready(options: SolutionOptions) -> bool:
    """Unrotated components mix the scales, unless there is only one."""
    return options.rotation != "none" or options.keep == 1


def chosen_scales(analysis: Pca, options: ScaleOptions) -> list[Scale]:
    def without(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name not in options.left_out)

    if not _ready(options):
        return []
    scales = []
    for whole, column in zip(propose_scales(solve(analysis, options)), _column_names(analysis, options), strict=True):
        scale = replace(whole, items=without(whole.items), reverse=without(whole.reverse), shared=without(whole.shared))
        # A component may turn round as items come and go. Its column must not.
        added = added_scale(analysis.data, column)
        scales.append(scale.pointing_as(added.items, added.reverse) if added else scale)
    return scales


def _column_names(analysis: Pca, options: ScaleOptions) -> list[str]:
    """What each component's mean is called."""
    solution = unnamed(analysis, options)
    named = solution.named(typed_names(solution, options.names.values()))
    return [f"{own} mean" if name == own else name for name, own in zip(named.names, solution.names, strict=True)]


def _draw(page: Page, analysis: Pca, form: Form[ScaleOptions]) -> None:
    options = form.values
    if not _ready(options):
        if can_rotate(options.keep):
            show([Text("Scales come from rotated components, where each item loads mainly on one.")])
            st.button(
                "Rotate with oblimin", on_click=lambda: form.choose("Rotation", rotation="oblimin"), type="primary"
            )
        else:
            show([Text("Scales come from rotated components. Keep fewer, so that they can be rotated.")])
        return
    scales = page.remember("scales", analysis, options, lambda: _all_shown(analysis, options))
    for (component, keys), scale in zip(component_keys(unnamed(analysis, options)).items(), scales, strict=True):
        left, right = st.columns([1, 3], gap="medium")
        with left:
            _draw_name_box(form, keys[0])
            show(scale.said)
            if isinstance(scale.step, LevelsToGaps):
                label = f"Count {', '.join(scale.step.levels)} as missing"
                st.button(markdown(label), f"strays-{component}", on_click=page.add_step, args=(scale.step,))
            elif scale.step is not None:
                _add_button(page, scale.step, component)
        with right:
            show(scale.table)
    page.show(_unplaced, analysis, options)
    form.draw("left_out")


def _draw_name_box(form: Form[ScaleOptions], key: str) -> None:
    """The form would draw every component's box in one place."""
    boxes = form.resolved.options["names"]
    assert isinstance(boxes, Each)
    options = {**form.resolved.options, "names": Each({key: boxes.options[key]})}
    replace(form, resolved=replace(form.resolved, options=options)).draw("names")


def _add_button(page: Page, step: ScaleMean, component: str) -> None:
    added = added_scale(page.data, step.name)
    if added is None:
        st.button("Add its mean as a column", f"scale-{component}", on_click=page.add_step, args=(step,))
    elif added == step:
        said = [f"{quoted(step.name)} is now a column, for every page."]
        if step.min_answered < len(step.items):
            said.append(f"A row with gaps gets the mean of its answers, if it has {step.min_answered} or more.")
        show([note(" ".join(said))])
        turned = msgspec.structs.replace(step, reverse=tuple(item for item in step.items if item not in step.reverse))
        hint = "Reverse the other items instead, so that high becomes low."
        st.button("Turn it round", f"turn-{component}", help=hint, on_click=_update, args=(page, step, turned))
    else:
        st.button("Update its column", f"scale-{component}", on_click=_update, args=(page, added, step))


def _update(page: Page, old: ScaleMean, new: ScaleMean) -> None:
    """In its place, so that the steps and models that use the column follow."""
    page.change_steps(f"Updating {quoted(new.name)}", lambda steps: tuple(new if s == old else s for s in steps))


def _blocks(analysis: Pca, options: ScaleOptions) -> list[Block]:
    if not _ready(options):
        return []
    blocks: list[Block] = []
    for name, scale in zip(solve(analysis, options).names, _all_shown(analysis, options), strict=True):
        blocks += [Heading(name), *scale.said, *scale.table]
    return [*blocks, *_unplaced(analysis, options)]


def _all_shown(analysis: Pca, options: ScaleOptions) -> list[_Shown]:
    scales = zip(chosen_scales(analysis, options), _column_names(analysis, options), strict=True)
    return [_shown(analysis, options, scale, column) for scale, column in scales]


def _shown(analysis: Pca, options: ScaleOptions, scale: Scale, column: str) -> _Shown:
    if len(scale.items) < 2:
        said = f"{quoted(scale.component)} has fewer than two items of its own, so it makes no scale."
        return _Shown(said=[Text(said)], table=[])
    try:
        found = cronbach(analysis.data.frame, scale.items, reverse=scale.reverse)
    except InputError as error:
        return _Shown(said=[Text(str(error), "notice")], table=[])
    table: list[Block] = [_items(solve(analysis, options), scale, found)]
    if found.strays:
        codes = tuple(map(level_name, sorted({code for own in found.strays.values() for code in own})))
        low, high = map(level_name, found.ends)
        said = f"The answers run from {low} to {high}, but there is also {listed(codes)} in {listed(found.strays, 3)}."
        return _Shown(said=[Text(said, "notice")], table=table, step=LevelsToGaps(tuple(found.strays), codes))
    step = _mean_step(analysis, column, scale, found) if found.same_units else None
    return _Shown(said=_reading(scale, found), table=table, step=step)


def _mean_step(analysis: Pca, column: str, scale: Scale, found: Reliability) -> ScaleMean:
    # In the table's order, which a filter or another rotation does not change.
    items = tuple(item for item in analysis.result.data.names if item in scale.items)
    low, high = found.ends
    return ScaleMean(
        name=column,
        items=items,
        reverse=tuple(item for item in items if item in scale.reverse),
        low=low,
        high=high,
    )


def _reading(scale: Scale, found: Reliability) -> list[Block]:
    basis = f"{counted(len(scale.items), 'item')} and {counted(found.n_rows, 'row')}"
    said = f"Cronbach's α = {fixed(found.alpha, 2)} from {basis}: {found.consistency} consistency."
    remarks = []
    if not found.same_units:
        remarks.append("These items are in different units, so neither α nor a mean suits them. Use the scores.")
    if scale.turned:
        remarks.append("The scale's column runs the other way from the component.")
    if found.weak_items:
        remarks.append(f"The correlation with the rest is under {WEAK_ITEM} for {listed(found.weak_items)}.")
    if scale.shared:
        remarks.append(f"Another component has a claim on {listed(scale.shared)} too.")
    return [Text(said), *map(note, remarks)]


def _items(solution: Solution, scale: Scale, found: Reliability) -> Table:
    frame = found.items.copy()
    frame.insert(0, "loading", solution.standard_loadings[scale.component])
    if scale.reverse:
        frame.insert(1, "reversed", ["reverse" if item in scale.reverse else "" for item in scale.items])
    return Table(f"Items of {scale.component}", frame)


def _unplaced(analysis: Pca, options: ScaleOptions) -> list[Block]:
    placed = {item for scale in propose_scales(solve(analysis, options)) for item in scale.items}
    others = [name for name in analysis.result.data.names if name not in placed]
    return [note(f"In no scale, for want of a loading of {SALIENT}: {listed(others)}.")] if others else []


SCALES = Tab("scales", "Scales", ScaleOptions, build=_blocks, draw=_draw, applies=lambda a: has_items(a.result))
