"""What one round added: its trees, or its lines."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.classification import inspection
from core.classification.inspection import Line, Split
from core.classification.names import LOGITBOOST
from core.problems import quoted
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, Chart, Text, note
from pages.document.charts.classification_trees import tree_diagram
from pages.document.formats import signed_sum
from pages.workspace.options import Fixed, Option, Select, option

from .model import Classification
from .viewing import RoundOptions

_MAX_AT_ONCE = 4
_DEEPEST_IN_HALF_THE_WIDTH = 2
_GAPS = "Where a split has no branch for a gap, a row with one goes down both, in proportion to their weights."


def _booster(analysis: Classification, _: Any) -> Option:
    boosters = list(analysis.result.boostings)
    return Select("Booster", boosters) if len(boosters) > 1 else Fixed(LOGITBOOST)


def _class(analysis: Classification, chosen: Any) -> Option:
    result = analysis.result
    small = len(result.classes) <= _MAX_AT_ONCE and result.settings.depth <= _DEEPEST_IN_HALF_THE_WIDTH
    if chosen.booster != LOGITBOOST or len(result.classes) == 2 or small:
        return Fixed()
    return Select("For the class", result.classes)


@dataclass(frozen=True)
class TreeOptions(RoundOptions):
    booster: str = option(_booster, name="tree_of")
    only: str | None = option(_class, name="tree_class")


def added(analysis: Classification, options: TreeOptions) -> list[Block]:
    result = analysis.result
    learners = inspection.weak_learners(result, options.round, model=options.booster)
    if options.booster != LOGITBOOST:
        title = "Round {at:,} adds this to the one score, which rises towards {name}"
    elif len(learners) == 1:
        title = "Round {at:,} adds this to the log odds of {name}"
    else:
        title = "Round {at:,} adds this to the score of {name}"
    # On a phone, the styles let a deep tree scroll sideways.
    kind = "deep tree" if result.settings.depth > _DEEPEST_IN_HALF_THE_WIDTH else "tree"
    parts = [
        _learner_blocks(f"{kind} {k}", title.format(at=options.round, name=quoted(name)), learner)
        for k, (name, learner) in enumerate(learners.items())
        if options.only in (None, name)
    ]
    has_splits = any(isinstance(learner, Split) for learner in learners.values())
    has_gaps = any(np.isnan(x).any() for x in result.task.inputs.values)
    remarks = [note(_GAPS)] if has_splits and has_gaps else []
    if len(parts) == 1:
        return [*parts[0], *remarks]
    if len(parts) % 2:
        parts.append([])
    pairs = [Beside([left, right]) for left, right in zip(parts[::2], parts[1::2], strict=True)]
    return [*pairs, *remarks]


TAB = Tab("trees", "Trees", TreeOptions, build=added)


def _learner_blocks(name: str, title: str, learner: Split | Line | float) -> list[Block]:
    if isinstance(learner, Line):
        return [
            Text(title, "title"),
            Text(signed_sum([(learner.intercept, ""), (learner.slope, learner.term)]), "equation"),
        ]
    return [Chart(name, tree_diagram(learner), title)]
