"""The settings that a comparison tries for each booster."""

from dataclasses import replace
from itertools import product

from .logitboost.model import Settings
from .names import LOGITBOOST, ORDINAL_BOOST
from .rivals import term_count
from .task import Task

SEARCHED_DEPTHS = (1, 2, 4)
SEARCHED_RATES = (0.1, 0.3)
MAX_ROWS_FOR_SIMPLER_LEARNERS = 5_000
MAX_CELLS_FOR_LINES = 250_000  # rows × terms


def suggested_settings(n_rows: int) -> tuple[int, float]:
    """The depth and learning rate that suit 200 rounds: more rows can bear bolder steps."""
    if n_rows < 1_500:
        return 3, 0.1
    if n_rows < 10_000:
        return 4, 0.2
    return 4, 0.3


def settings_to_try(task: Task, settings: Settings, *, search: bool) -> dict[str, list[Settings]]:
    """For each booster that the task calls for."""
    trees = settings.weak_learner == "tree"
    if not search:
        grid = [settings]
    elif trees:
        grid = [replace(settings, depth=d, learning_rate=rate) for d, rate in product(SEARCHED_DEPTHS, SEARCHED_RATES)]
    else:
        grid = [replace(settings, learning_rate=rate) for rate in (*SEARCHED_RATES, 1.0)]
    if not task.ordered or len(task.names) == 2:
        return {LOGITBOOST: grid}
    ordinal = [replace(each, ordinal=True) for each in grid]
    as_suggested = (settings.depth, settings.learning_rate) == suggested_settings(len(task.classes))
    if trees and as_suggested and not search:
        ordinal += _simpler_learners(task, ordinal[0])
    return {LOGITBOOST: grid, ORDINAL_BOOST: ordinal}


def _simpler_learners(task: Task, settings: Settings) -> list[Settings]:
    """Few rows seldom show an interaction or a bend, and deep trees that look for one then lose to the plain logit."""
    n_rows = len(task.classes)
    if n_rows > MAX_ROWS_FOR_SIMPLER_LEARNERS:
        return []
    shallow = replace(settings, depth=2, learning_rate=0.1)
    if n_rows * sum(map(term_count, task.inputs.variables)) > MAX_CELLS_FOR_LINES:
        return [shallow]
    return [shallow, replace(settings, weak_learner="line", learning_rate=0.3)]
