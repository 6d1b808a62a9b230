"""Which of two classes a model should give the probability of."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..numerics.arrays import Floats
from ..problems import InputError, listed, quoted
from .sample import Sample

_EVENT = re.compile(
    r"1|y|t|yes|true|pos(itive)?|present|case|event|success|churn(ed)?|default(ed)?|fraud(ulent)?|spam|dead|died"
    r"|death|survived|malignant|sick|diseased?|infected|pass(ed)?|won|win|admitted|approved|accepted|bought"
    r"|purchased|converted|clicked|ja|oui|s[ií]|sim|да|ναι|是",
    re.IGNORECASE,
)
_NO_EVENT = re.compile(
    r"0|n|no|false|none|neg(ative)?|absent|control|healthy|normal|(not?|non|never)[\W_].*", re.IGNORECASE
)


def likely_event(classes: Sequence[str], counts: Sequence[int]) -> str:
    """The class that reads like an event (yes, 1, churned), or else the rarer; in a tie, the second."""

    def likeness(k: int) -> tuple[bool, bool, int, int]:
        name = classes[k].strip()
        return bool(_EVENT.fullmatch(name)), not _NO_EVENT.fullmatch(name), -counts[k], k

    return classes[max(range(len(classes)), key=likeness)]


def is_zero_one(values: Floats) -> bool:
    """Whether a numeric response holds both 0 and 1 and nothing else, so that a logit would suit it."""
    return set(np.unique(values[~np.isnan(values)])) == {0, 1}


def with_positive_last(sample: Sample, positive: str) -> Sample:
    name, levels = quoted(sample.response.name), sample.response.levels or ()
    if len(levels) == 1:
        return sample
    if len(levels) != 2:
        raise InputError(f"Only a response with two classes has a positive one, and {name} is not such a response.")
    if positive not in levels:
        raise InputError(f"{name} has no class {quoted(positive)}. Choose {listed(levels, joined_by='or')}.")
    if positive == levels[1]:
        return sample
    return replace(sample, response=replace(sample.response, levels=levels[::-1]), y=1 - sample.y)
