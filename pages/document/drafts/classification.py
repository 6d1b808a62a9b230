"""The methods and results of a comparison of classifiers."""

from collections.abc import Mapping
from typing import Any

from core.classification import Comparison
from core.classification.names import BASELINE, LOGITBOOST
from core.problems import counted, listed, quoted

from ..analysis import Analysis
from ..formats import fixed, number, percent
from .common import MAX_NAMED, Draft, describe_terms

_FINDINGS = {
    "no_signal": "",
    "accuracy_blind": "No model's accuracy was clearly above the baseline's, so the gain lies in the probabilities.",
    "same_rows": "LogitBoost and the {rival} classified the very same rows correctly.",
    "no_difference": "LogitBoost ({boosted}) and the {rival} ({other}) did not clearly differ in accuracy ({gap}).",
    "boosting_wins": "LogitBoost ({boosted}) was more accurate than the {rival} ({other}), by {gap}.",
    "rival_wins": "The {rival} ({other}) was more accurate than LogitBoost ({boosted}), by {gap}.",
}


def draft(analysis: Analysis[Comparison], _: Mapping[str, Any]) -> Draft:
    return Draft(methods=" ".join(_methods(analysis.result)), results=" ".join(filter(None, _results(analysis.result))))


def _methods(result: Comparison) -> list[str]:
    task, settings = result.task, result.settings
    learners = "straight lines" if settings.weak_learner == "line" else f"trees of depth {settings.depth}"
    said = [
        f"We predicted {quoted(task.target)} ({counted(len(task.names), 'class', 'classes')}) from "
        f"{listed(task.inputs.names, MAX_NAMED)} in {counted(result.n_rows, 'row')}.",
        f"We compared {listed(result.models, MAX_NAMED)} by {result.folds.count}-fold cross-validation, with the same "
        "stratified folds for all, and ranked them by held-out log loss.",
        f"LogitBoost used {learners}, a learning rate of {number(settings.learning_rate, trimmed=True)} and up to "
        f"{counted(settings.rounds, 'round')}; each fold was scored at a round chosen from the other folds.",
    ]
    if task.groups:
        said.append(f"Rows with the same {quoted(task.groups.name)} shared a fold.")
    if terms := describe_terms(task.terms):
        said += ["The logit alone had further terms.", *terms]
    if result.holdout:
        said.append(f"A test set of {counted(len(result.holdout.classes), 'further row')} took no part in any choice.")
    return [*said, *map(str, result.notices)]


def _results(result: Comparison) -> list[str]:
    verdict, scores, target = result.verdict, result.scores, quoted(result.task.target)
    accuracy, loss, best = scores["accuracy"], scores["log_loss"], verdict.recommended
    baseline = f"accuracy {percent(accuracy[BASELINE])}, log loss {fixed(loss[BASELINE], 3)}"
    if best == BASELINE:
        said = [f"On held-out rows, no model predicted {target} clearly better than the classes' shares ({baseline})."]
    else:
        said = [
            f"On held-out rows, {quoted(best)} predicted {target} best (accuracy {percent(accuracy[best])}, log loss "
            f"{fixed(loss[best], 3)}), and clearly better than the classes' shares alone ({baseline})."
        ]
    said.append(
        _FINDINGS[verdict.finding].format(
            rival=verdict.rival.lower(),
            boosted=percent(accuracy[LOGITBOOST]),
            other=percent(accuracy[verdict.rival]),
            gap=f"{fixed(100 * abs(verdict.lead.size), 1)} ± {fixed(100 * verdict.lead.margin, 1)} percentage points",
        )
    )
    if result.holdout:
        said.append(f"On the test set, the accuracy of {quoted(best)} was {percent(scores['test_accuracy'][best])}.")
    if verdict.giveaway:
        said.append(f"{quoted(verdict.giveaway)} alone all but tells the class; check that it is known beforehand.")
    return said
