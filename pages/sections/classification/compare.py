"""The first screen, the table behind its verdict, and the cases on which two models differ."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from core.classification import Comparison
from core.classification.boosting import Boosting
from core.classification.names import AVERAGE, LOGITBOOST
from core.classification.performance import disagreements
from core.problems import counted
from pages.controls.folds import open_expander
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Table, Text, notice_blocks
from pages.document.charts.classification_rounds import learner_and_rate, learner_name
from pages.document.formats import percent
from pages.render.display import show_notices
from pages.workspace.options import Option, Select, option

from . import rounds, verdict
from .model import Classification
from .viewing import ViewOptions, share

MAX_LISTED = 10_000
_SHOWN = ["accuracy", "log_loss", "auc", "balanced_accuracy", "grade_error", "weighted_kappa", "training_accuracy"]
_TESTED = ["test_accuracy", "test_log_loss", "test_auc", "test_balanced_accuracy"]


def _other(analysis: Classification, chosen: Any) -> Option:
    others = [name for name in analysis.result.models if name != chosen.model]
    return Select("Against", others, analysis.result.verdict.rival)


@dataclass(frozen=True)
class CompareOptions(ViewOptions, rounds.CurveOptions):
    suggested: list[str] = option(verdict.suggested_option)
    other: str = option(_other)


def scores(analysis: Classification) -> list[Block]:
    result = analysis.result
    table, marked = result.scores, [result.models.index(result.recommended)]
    blocks: list[Block] = [
        Table("Models compared", table[[name for name in _SHOWN if name in table]], _method(result), marked=marked)
    ]
    if result.holdout:
        said = f"The {counted(len(result.holdout.classes), 'test row')} chose nothing, not even the marked model."
        blocks.append(Table("On the test set", table[_TESTED], said, marked=marked))
    if len(result.boosting(LOGITBOOST).trials) > 1:
        blocks.append(_search_table(result.boosting(LOGITBOOST)))
    return blocks


def _search_table(boosting: Boosting) -> Table:
    rows = {}
    for trial in boosting.trials:
        at_its_best = trial.curve.loc[trial.best_round, ["accuracy", "log_loss"]]
        rows[learner_name(*learner_and_rate(trial.settings))] = {"best_round": trial.best_round, **at_its_best}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("trial")
    said = "Each trial at its own best round, which flatters it. The marked one is on the chart and in Predict."
    return Table("LogitBoost's search", table, said, marked=[boosting.trials.index(boosting.chosen)])


def differing_cases(analysis: Classification, options: CompareOptions) -> list[Block]:
    result, models = analysis.result, (options.model, options.other)
    first, second = (result.held_out(model, options.stop(result)) for model in models)
    found = disagreements(first, second, options.cutoff)
    names = " and ".join(options.named(result, model) for model in models)
    if options.cutoff is not None:
        names = f"With a cut-off of {share(options.cutoff)}, {names}"
    if found.empty:
        return [Text(f"{names} give every held-out row the same class.")]
    right = [int((found[column] == found["true"]).sum()) for column in ("first", "second")]
    said = (
        f"{names} differ on {counted(len(found), 'held-out row')} ({percent(len(found) / result.n_rows)}). "
        f"The first gets {right[0]:,} right, and the second {right[1]:,}."
    )
    headings = ["True class", *models, *(f"P(true), {model}" for model in models)]
    table = analysis.data.labelled(found.head(MAX_LISTED)).set_axis(headings, axis=1)
    order = f"The widest differences come first, and the download has up to {MAX_LISTED:,}."
    return [Text(said), Table("Cases on which they differ", table, order, statistics=False, decimals=2, brief=True)]


def _method(result: Comparison) -> str:
    folds, boosting = counted(result.folds.count, "stratified fold"), result.boosting(LOGITBOOST)
    stops = ", ".join(f"{rounds:,}" for _, rounds in boosting.fair_stops)
    sentences = ["The marked model is recommended.", f"All are scored on the same {folds}."]
    if result.folds.units is not None:
        sentences.append(
            f"The {int(result.folds.units.max()) + 1:,} groups of rows stay whole, and intervals count them."
        )
    if len(boosting.trials) > 1:
        sentences.append(f"Each fold's depth, rate and round are chosen from the other folds (LogitBoost: {stops}).")
    else:
        sentences.append(
            f"A curve's best point flatters, so each fold's round is chosen from the others (LogitBoost: {stops})."
        )
    if AVERAGE in result.models:
        sentences.append(f"“{AVERAGE}” averages those two models' probabilities.")
    return " ".join(sentences)


def _draw(page: Page, analysis: Classification, form: Form[CompareOptions]) -> None:
    rounds.draw(page, analysis, form, in_view=form.values)
    verdict.draw(page, analysis, form.values.suggested)
    show_notices(analysis.result.notices)
    page.show(scores, analysis)
    if fold := open_expander("Where two models differ"):
        with fold:
            _draw_differences(page, analysis, form)


def _draw_differences(page: Page, analysis: Classification, form: Form[CompareOptions]) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        form.draw("model", "other", width=280)
        # The curve's slider is a screen away by now.
        if {form.values.model, form.values.other} & {*analysis.result.boostings, AVERAGE}:
            form.draw("round")
    page.show(differing_cases, analysis, form.values)


def _blocks(analysis: Classification, options: CompareOptions) -> list[Block]:
    return [
        *verdict.blocks(analysis, options.suggested),
        *notice_blocks(analysis.result.notices),
        *rounds.still(analysis, options),
        *scores(analysis),
    ]


def printed(analysis: Classification) -> list[str]:
    at = analysis.options(CompareOptions).round
    return [
        "# Verdict",
        "result.verdict",
        f"# LogitBoost at round {at}",
        f"result.curve.loc[{at}]",
        "# Models compared",
        "result.scores",
    ]


TAB = Tab("compare", "Compare", CompareOptions, build=_blocks, draw=_draw)
