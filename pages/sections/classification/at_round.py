"""LogitBoost at the chosen round: how it performs, where it draws its borders, and what it just added."""

from dataclasses import dataclass

import streamlit as st

from core.classification import inspection
from core.classification.inspection import Line, Split
from core.problems import InputError, listed, quoted
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import (
    describe_held,
    first_axis,
    held_option,
    other_axis,
)
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, Heading, Table, Text, note, sampling_note
from pages.document.charts import classification as charts
from pages.document.formats import number, signed_sum
from pages.render.display import show
from pages.workspace.options import Option, Switch, option

from .rounds import RoundOptions
from .sidebar import Classification

_MAX_BARS = 12
_MAX_LEARNERS = 12


def _up(analysis: Classification, chosen: "AtRoundOptions") -> Option:
    return other_axis("Up", analysis.result.task.inputs.names, [chosen.region_x], _leading_pair(analysis))


@dataclass(frozen=True)
class AtRoundOptions(RoundOptions):
    region_x: str = option(
        lambda analysis, _: first_axis("Across", analysis.result.task.inputs.names, _leading_pair(analysis))
    )
    region_y: str | None = option(_up)
    held: dict[str, float | str] = option(
        lambda analysis, chosen: held_option(analysis.result.task.inputs, [chosen.region_x, chosen.region_y]),
        name="hold",
    )
    weights: bool = option(Switch("Size by weight", help="Size each point by the weight that this round gave it."))


def _chosen_regions(analysis: Classification, options: AtRoundOptions) -> list[Block]:
    if options.region_y is None:
        return []
    axes = (options.region_x, options.region_y)
    return regions(analysis, options.round, axes=axes, held=options.held, weighted=options.weights)


def _draw(page: Page, analysis: Classification, form: Form[AtRoundOptions]) -> None:
    at = form.values.round
    form.draw("round")
    page.show(performance, analysis, at)
    if form.values.region_y is not None:
        show([Heading("Decision regions")])
        with st.container(horizontal=True, vertical_alignment="bottom"):
            form.draw("region_x", "region_y")
            with st.popover("Held values", disabled=not form.applies("held")):
                form.draw("held")
            form.draw("weights")
        page.show(_chosen_regions, analysis, form.values)
    show([Heading(f"What round {at:,} added")])
    page.show(added, analysis, at)


def performance(analysis: Classification, at: int) -> list[Block]:
    result = analysis.result
    confusion = Table(
        "Confusion matrix",
        result.confusion(at),
        "Held out. Rows are true classes; columns are predicted.",
        statistics=False,
    )
    roc = charts.roc_plot(inspection.roc_curves(result, at), result.classes)
    leading = result.importances(at).nlargest(_MAX_BARS)
    title = "Importance" + f", the leading {_MAX_BARS}" * (len(result.task.inputs.names) > _MAX_BARS)
    return [
        Beside([[confusion], [Table("By class", result.by_class(at))]]),
        Beside(
            [
                [Chart("roc", roc, "ROC curves, held out: each class against the rest")],
                [Chart("importance", charts.importance_bars(leading), title)],
            ]
        ),
    ]


def regions(
    analysis: Classification,
    at: int,
    height: int = 440,
    *,
    axes: tuple[str, ...] = (),
    held: dict[str, float | str] | None = None,
    weighted: bool = False,
) -> list[Block]:
    result = analysis.result
    if len(result.task.inputs.names) < 2:
        raise InputError("Decision regions need two predictors.")
    cut = inspection.slice_model(result, axes or _leading_pair(analysis), held, rounds=at)
    cases, classes, weights = inspection.weighted_points(result, at)
    figure = charts.decision_regions(
        cut, cases, classes, analysis.data.row_labels(cases.index), weights if weighted else None, height
    )
    said = f"Shading is the predicted class, and points are the true ones. {describe_held(cut.held)}"
    return [Chart("regions", figure), note(said), *sampling_note(len(cases), result.n_rows)]


def added(analysis: Classification, at: int) -> list[Block]:
    learners = list(inspection.weak_learners(analysis.result, at).items())
    score = "log odds" if len(learners) == 1 else "score"
    parts = [
        [Text(f"Added to the {score} of {quoted(name)}", "title"), Text("\n".join(_in_words(learner)), "rules")]
        for name, learner in learners[:_MAX_LEARNERS]
    ]
    cut = [note(f"The first {_MAX_LEARNERS} of {len(learners)} classes.")] * (len(learners) > _MAX_LEARNERS)
    return [*(Beside([parts[i], *(parts[i + 1 : i + 2] or [[]])]) for i in range(0, len(parts), 2)), *cut]


def _leading_pair(analysis: Classification) -> list[str]:
    """The most important predictors, numeric ones first, as their regions show more."""
    result = analysis.result
    ranked = result.importances(result.best_round()).sort_values(ascending=False, kind="stable").index
    return sorted(ranked, key=lambda name: name in analysis.data.profile.categorical)[:2]


def _in_words(learner: Split | Line | float, depth: int = 0) -> list[str]:
    if isinstance(learner, Line):
        return [signed_sum([(learner.intercept, ""), (learner.slope, learner.term)])]
    if not isinstance(learner, Split):
        return [f"{'+' if learner >= 0 else '−'}{number(abs(learner), 3)}"]
    if learner.levels:
        test = "is " + listed(learner.levels, joined_by="or")
    else:
        test = f"≤ {number(learner.threshold, 6, trimmed=True)}" if learner.threshold < float("inf") else "has a value"
    branches = {
        f"if {learner.predictor} {test}": learner.left,
        "if it is missing": learner.missing,
        "otherwise": learner.right,
    }
    lines = []
    for condition, branch in branches.items():
        if branch is not None:
            below, head = _in_words(branch, depth + 1), f"{'      ' * depth}{condition}:"
            lines += [head, *below] if isinstance(branch, Split) else [f"{head} {below[0]}"]
    return lines


AT_ROUND = Tab(
    "at-this-round",
    "At this round",
    AtRoundOptions,
    build=lambda analysis, options: [*performance(analysis, options.round), *_chosen_regions(analysis, options)],
    draw=_draw,
)
