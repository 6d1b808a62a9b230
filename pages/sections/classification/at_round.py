"""LogitBoost at the chosen round: how it performs, where it draws its borders, and what it just added."""

import streamlit as st

from core.classification import inspection
from core.classification.inspection import Line, Split
from core.problems import InputError, listed, quoted
from pages.charts import classification as charts
from pages.charts.text import number, signed_sum
from pages.widgets.blocks import Beside, Block, Chart, Heading, Table, Text, note, sampling_note
from pages.widgets.display import show
from pages.widgets.pickers import describe_held, pick_held, pick_pair

from .model import Classification

_MAX_BARS = 12
_MAX_LEARNERS = 12


def render(analysis: Classification, at: int) -> None:
    analysis.show(performance, at)
    inputs, choices = analysis.result.task.inputs, analysis.choices
    if len(inputs.names) > 1:
        show([Heading("Decision regions")])
        with st.container(horizontal=True, vertical_alignment="bottom"):
            axes = pick_pair(choices, "region", ("Across", "Up"), inputs.names, _leading_pair(analysis))
            with st.popover("Held values", disabled=len(inputs.names) == 2):
                held = pick_held(choices, "hold", inputs, axes)
            weighted = choices.toggle(
                "weights", "Size by weight", help="Size each point by the weight that this round gave it."
            )
        analysis.show(regions, at, axes=axes, held=held, weighted=weighted)
    show([Heading(f"What round {at:,} added")])
    analysis.show(added, at)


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
