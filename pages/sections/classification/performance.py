"""One model in view: its confusion matrix and cut-off, ROC curves, calibration and decision regions."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from core.classification import Comparison, inspection
from core.classification.names import LOGITBOOST
from core.classification.performance import Scored
from core.classification.shapes import by_importance
from core.problems import quoted
from pages.controls.folds import open_popover
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import describe_held, first_axis, held_option, other_axis
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, Table, Text, note, sampling_note
from pages.document.charts import classification_performance as charts
from pages.document.formats import percent
from pages.workspace.options import Fixed, Option, Select, Switch, option

from . import cutoff
from .model import PAGE, Classification
from .viewing import ViewOptions, draw_view, in_a_sentence, share

_VIEWS = {"confusion": "Confusion matrix", "curves": "ROC and calibration", "regions": "Decision regions"}
_ROWS = {"held": "Held-out rows", "test": "Test rows"}


def _view(analysis: Classification, _: Any) -> Option:
    """A link that sets up the decision regions opens on them."""
    views = dict(_VIEWS)
    if len(analysis.result.task.inputs.names) == 1:
        del views["regions"]
    asked = any(name.startswith(("region_", "hold.")) or name == "weights" for name in analysis.data.choices(PAGE))
    return Select("View", views, "regions" if asked else None, style="bare row")


def _leading(analysis: Classification) -> list[str]:
    """The most important predictors, numeric ones first, as their regions show more."""
    return sorted(by_importance(analysis.result), key=lambda name: name in analysis.data.profile.categorical)


def _across(analysis: Classification, _: Any) -> Option:
    return first_axis("Across", analysis.result.task.inputs.names, _leading(analysis))


def _up(analysis: Classification, chosen: Any) -> Option:
    return other_axis("Up", analysis.result.task.inputs.names, [chosen.across], _leading(analysis))


def _rows(analysis: Classification, _: Any) -> Option:
    return Select("Rows", _ROWS, style="bare row") if analysis.result.holdout else Fixed("held")


def _weighted(_: Classification, chosen: Any) -> Option:
    hint = "Size each point by the weight that this round gave it."
    return Switch("Size by weight", help=hint) if chosen.model == LOGITBOOST else Fixed(False)


@dataclass(frozen=True)
class PerformanceOptions(ViewOptions):
    view: str = option(_view)
    rows: str = option(_rows)
    across: str = option(_across, name="region_x")
    up: str | None = option(_up, name="region_y")
    held: dict[str, float | str] = option(
        lambda analysis, chosen: held_option(analysis.result.task.inputs, [chosen.across, chosen.up]), name="hold"
    )
    weighted: bool = option(_weighted, name="weights")


def _draw(page: Page, analysis: Classification, form: Form[PerformanceOptions]) -> None:
    options = form.values
    with st.container(horizontal=True, vertical_alignment="center"):
        draw_view(analysis.result, form)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        form.draw("view")
        if options.view != "regions":
            form.draw("rows")
    if options.view == "curves":
        page.show(curves, analysis, replace(options, cutoff=None))
    elif options.view == "regions":
        _draw_regions(page, analysis, form)
    # The cut-off is chosen on held-out rows, so it cannot be dragged while the test rows are in view.
    elif options.cutoff is not None and options.rows == "held":
        cutoff.draw(page, analysis, form)
    else:
        page.show(confusion, analysis, options)


def _draw_regions(page: Page, analysis: Classification, form: Form[PerformanceOptions]) -> None:
    picture, controls = st.columns([4, 1])
    with controls:
        form.draw("across", "up", "weighted")
        form.draw_folded("Held values", "held", opener=open_popover)
    with picture:
        page.show(regions, analysis, form.values)


def _blocks(analysis: Classification, options: PerformanceOptions) -> list[Block]:
    mapped = regions(analysis, options) if options.up is not None else []
    return [*confusion(analysis, options), *curves(analysis, options), *mapped]


TAB = Tab("at-this-round", "At this round", PerformanceOptions, build=_blocks, draw=_draw)


def printed(analysis: Classification) -> list[str]:
    """What the script prints."""
    options = analysis.options(PerformanceOptions)
    method = "tested" if options.rows == "test" else "held_out"
    return [
        f"scored = result.{method}({options.model!r}, {options.stop(analysis.result)!r})",
        f"# Confusion matrix: {_subject(analysis.result, options)}",
        f"scored.confusion({options.cutoff!r})",
        "# By class",
        f"scored.by_class({options.cutoff!r})",
    ]


def confusion(analysis: Classification, options: PerformanceOptions) -> list[Block]:
    result = analysis.result
    scored, said = _scored(result, options), "Rows are true classes, and columns are predicted."
    counts = scored.confusion(options.cutoff)
    right, total = int(counts.to_numpy().trace()), len(scored.classes)
    rows, model = _ROWS[options.rows].lower(), in_a_sentence(options.named(result))
    reading = f"Of the {total:,} {rows}, {model} gets {right:,} right: {percent(right / total)}."
    if options.cutoff is not None:
        positive = quoted(result.classes[result.task.positive])
        said += f" A row is {positive} if its probability is above {share(options.cutoff)}."
    matrix = Table(f"Confusion matrix: {_subject(result, options)}", counts, said, statistics=False)
    return [Text(reading), Beside([[matrix], [Table("By class", scored.by_class(options.cutoff))]], [3, 2])]


def curves(analysis: Classification, options: PerformanceOptions) -> list[Block]:
    result = analysis.result
    scored, subject = _scored(result, options), _subject(result, options)
    roc = Chart("roc", charts.roc_plot(scored.roc_curves(), result.classes), f"ROC: {subject}")
    calibration = Chart(
        "calibration", charts.calibration_plot(scored.calibration(), result.classes), f"Calibration: {subject}"
    )
    return [Beside([[roc], [calibration]])]


def regions(analysis: Classification, options: PerformanceOptions, height: int = 400) -> list[Block]:
    result, stop = analysis.result, options.stop(analysis.result)
    axes = [options.across, str(options.up)]
    cut = inspection.slice_model(result, axes, options.held, model=options.model, rounds=stop, cutoff=options.cutoff)
    cases, classes, weights = inspection.weighted_points(result, stop)
    labels = analysis.data.row_labels(cases.index)
    figure = charts.decision_regions(cut, cases, classes, labels, weights if options.weighted else None, height)
    given = f"the class given by {in_a_sentence(options.named(result))}"
    if options.cutoff is not None:
        given += f" with a cut-off of {share(options.cutoff)}"
    said = f"Shading is {given}, and points are the true classes. {describe_held(cut.grid.held, result.task.inputs)}"
    return [Chart("regions", figure), note(said), *sampling_note(len(cases), result.n_rows)]


def _scored(result: Comparison, options: PerformanceOptions) -> Scored:
    if options.rows == "test":
        return result.tested(options.model, options.stop(result))
    return result.held_out(options.model, options.stop(result))


def _subject(result: Comparison, options: PerformanceOptions) -> str:
    return f"{options.named(result)}, {_ROWS[options.rows].lower()}"
