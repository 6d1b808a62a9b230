"""The verdict, and the table behind it."""

from core.classification.rivals import BASELINE, LOGITBOOST
from core.problems import counted
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Table, Text, note, notice_blocks
from pages.document.formats import fixed, percent

from . import rounds
from .sidebar import Classification


def verdict(analysis: Classification) -> list[Block]:
    result = analysis.result
    found, accuracy = result.verdict, result.scores["accuracy"]
    boosting, rival = (
        f"LogitBoost ({percent(accuracy[LOGITBOOST])})",
        f"the {found.rival.lower()} ({percent(accuracy[found.rival])})",
    )
    gap = f"{fixed(100 * abs(found.lead.size), 1)} ± {fixed(100 * found.lead.margin, 1)} points"
    if not found.best_over_baseline.clear:
        said = f"No model clearly beats always guessing the commonest class ({percent(accuracy[BASELINE])})"
    elif not (found.lead.size or found.lead.margin):
        said = f"{boosting} and {rival} get the very same rows right"
    elif not found.lead.clear:
        said = f"There is no clear difference between {boosting} and {rival}: {gap}"
    elif found.lead.size > 0:
        said = f"{boosting} beats {rival} by {gap}"
    else:
        said = f"{rival[0].upper()}{rival[1:]} beats {boosting} by {gap}"
    if (
        found.best_over_baseline.clear
        and found.best not in (LOGITBOOST, found.rival)
        and result.difference(found.best, LOGITBOOST).clear
    ):
        said += f", and the best is {found.best} ({percent(accuracy[found.best])})"
    return [
        Text(
            f"{said}; LogitBoost's accuracy runs from {percent(found.lowest)} to {percent(found.highest)} with the "
            "number of rounds."
        )
    ]


def scores(analysis: Classification) -> list[Block]:
    result = analysis.result
    table = result.scores
    leaders = [i for i, value in enumerate(table["accuracy"]) if value == table["accuracy"].max()]
    method = (
        f"Every model is scored on the same {counted(len(result.fold_boosters), 'stratified fold')}. The peak of "
        "LogitBoost's curve flatters it, so "
        f"each fold is scored at a round chosen from the other folds ({', '.join(map(str, result.fair_rounds))}). "
        "Its training figures are at round "
        f"{result.best_round():,}. “LogitBoost + logit” averages the two models' probabilities, and the baseline "
        "always guesses the commonest class."
    )
    return [Table("Models compared", table, marked=leaders), note(method)]


def _findings(analysis: Classification) -> list[Block]:
    return [*verdict(analysis), *notice_blocks(analysis.result.notices), *scores(analysis)]


def _draw(page: Page, analysis: Classification, form: Form[rounds.RoundOptions]) -> None:
    with page.sidebar:
        form.draw("measure")
    rounds.draw(page, analysis, form)
    page.show(_findings, analysis)


COMPARE = Tab(
    "compare",
    "Compare",
    rounds.RoundOptions,
    build=lambda analysis, options: [*_findings(analysis), *rounds.still(analysis, options.measure, options.round)],
    draw=_draw,
)
