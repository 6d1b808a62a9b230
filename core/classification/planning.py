"""How a comparison's boosting is divided into pieces, and the memory that it needs."""

from collections.abc import Sequence

from ..numerics.threads import thread_count
from . import rivals
from .logitboost.model import Settings
from .logitboost.trees import BRANCHES
from .task import Task

# What all the runs do between two pieces of the curve: about half a second.
CELLS_IN_A_PIECE = 4_000_000_000
_SHARE_IN_THE_FIRST_PIECE = 1 / 4
# Coding the columns for lines takes as long as some rounds, and they are too large to keep for every fold.
_FEWEST_ROUNDS_OF_LINES = 20
# Where all the runs at once would hold more than this, they go one after another.
MAX_BYTES_TOGETHER = 2**30
# Histograms for about 20 nodes, of 256 bins of 16 bytes, and another set for each part of a long table.
_HISTOGRAM_BYTES_A_COLUMN = 20 * 256 * 16
_ROWS_IN_A_PART = 30_000
_THREE_FLOATS = 24  # bytes: a row's odds, response and weight for one class; or the copies made to code a column
_BYTES_OF_A_ROWS_CLASS = 12  # once in 64 bits for the fold, and once in 32 for the kernels
# For each leaf that a tree could have, in the runs and again in the result.
_BYTES_A_LEAF = 46
# A result holds each model's probabilities, and its scores need a second set.
_SETS_OF_PROBABILITIES = 16


def piece_ends(task: Task, runs: Sequence[Settings], rounds_done: int, rounds: int) -> list[int]:
    """The rounds at which the pieces of the curve end. The first is short, so that there is soon something to see."""
    cells = sum(run.cells_a_round(len(task.classes), _width(task, run), len(task.names)) for run in runs)
    fewest = _FEWEST_ROUNDS_OF_LINES if any(run.weak_learner == "line" for run in runs) else 1
    piece = max(CELLS_IN_A_PIECE // max(cells, 1), fewest)
    first_piece = max(int(piece * _SHARE_IN_THE_FIRST_PIECE), 1)
    return [*range(rounds_done + first_piece, rounds, piece), rounds]


def fit_together(task: Task, runs: Sequence[Settings]) -> bool:
    return _bytes_between_stages(task, runs) <= MAX_BYTES_TOGETHER


def bytes_needed(task: Task, runs: Sequence[Settings], rounds: int) -> int:
    n_rows, n_classes = len(task.classes), len(task.names)

    def during_a_stage(run: Settings) -> int:
        if run.weak_learner == "line":
            return _THREE_FLOATS * n_rows * (n_classes + _width(task, run))
        histograms = _HISTOGRAM_BYTES_A_COLUMN * (1 + n_rows // _ROWS_IN_A_PART)
        binned_and_packed = 2 * n_rows
        return _THREE_FLOATS * n_rows * n_classes + _width(task, run) * (binned_and_packed + histograms)

    held = _bytes_between_stages(task, runs) if fit_together(task, runs) else 0
    busiest = max([rivals.bytes_needed(task), *map(during_a_stage, runs)])
    trees = sum(rounds * run.learners(n_classes) * _BYTES_A_LEAF * BRANCHES**run.depth for run in runs)
    return held + trees + thread_count() * busiest + _SETS_OF_PROBABILITIES * 8 * n_rows * n_classes


def _bytes_between_stages(task: Task, runs: Sequence[Settings]) -> int:
    """Each run holds its scores, and its fold's copy of the classes and the binned rows."""
    scores = sum(1 if run.ordinal else len(task.names) for run in runs)
    return len(task.classes) * (8 * scores + len(runs) * (_BYTES_OF_A_ROWS_CLASS + len(task.inputs.variables)))


def _width(task: Task, run: Settings) -> int:
    variables = task.inputs.variables
    return len(variables) if run.weak_learner == "tree" else sum(map(rivals.term_count, variables))
