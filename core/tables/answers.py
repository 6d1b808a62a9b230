"""Text columns that share their answers, as a questionnaire's items do, and the order of well-known answers."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats
from .column_names import words_of
from .profile import Profile

MIN_ITEMS = 3
_MAX_ANSWERS = 11
_MIN_RUN = 3
# Answers at a scale's end × the numbers skipped beyond it. With fewer, chance may have left the gap.
_MIN_EVIDENCE_OF_END = 20
_MAX_CODES, _MAX_STRAY_SHARE = 4, 0.2
_MAX_SETS_COMPARED = 200
# From low to high. Answers between bars say the same.
_KNOWN_ORDERS = [
    "strongly disagree|completely disagree|totally disagree|disagree strongly, disagree, "
    "somewhat disagree|slightly disagree|tend to disagree|disagree a little, "
    "neutral|neither|neither agree nor disagree|undecided, "
    "somewhat agree|slightly agree|tend to agree|agree a little, agree, "
    "strongly agree|completely agree|totally agree|agree strongly",
    "never, almost never, rarely|seldom, occasionally, sometimes, about half the time, fairly often, "
    "often|frequently, very often|usually|most of the time, almost always, always",
    "very dissatisfied|extremely dissatisfied|very unsatisfied, dissatisfied|unsatisfied, somewhat dissatisfied, "
    "neutral|neither satisfied nor dissatisfied, somewhat satisfied, satisfied, very satisfied|extremely satisfied",
    "very unlikely|extremely unlikely, unlikely, somewhat unlikely, neutral|neither likely nor unlikely, "
    "somewhat likely, likely, very likely|extremely likely",
    "not at all, slightly|a little|a little bit, somewhat, moderately, quite a bit, very|a lot|very much, extremely",
    "not at all, several days, more than half the days, nearly every day",
    "not important|not at all important, slightly important, somewhat important|moderately important, important, "
    "very important, extremely important",
    "very poor|very bad, poor|bad, fair|average|neutral, good, very good, excellent",
    "none, very low, low|mild, medium|moderate, high|severe, very high|very severe",
    "far too little|much too little, too little|too few|too low, about right|just right, too much|too many|too high, "
    "far too much|much too much",
    "no|false, yes|true",
]
_LEADING_NUMBER = re.compile(r"\(?(-?\d+(?:,\d{3})*)\b")
_CODE_AND_WORDS = re.compile(r"\(?-?\d+ ?[-–=:.)] *[^\W\d]")
_UNIT_OF_TIME = re.compile(r"\b(sec|min|hour|hr|day|week|month|year|yr)(?:ond|ute)?s?\b", re.IGNORECASE)
_NO_ANSWER = {"don t know", "do not know", "not applicable", "n a", "prefer not to say", "no opinion", "refused"}


@dataclass(frozen=True)
class Items:
    columns: tuple[str, ...]
    answers: tuple[str, ...]  # from low to high if the order is known
    order_known: bool
    non_answers: tuple[str, ...]  # such as "Don't know", which have no place in an order


def unordered_items(frame: pd.DataFrame, profile: Profile) -> Items | None:
    """The largest set of nominal columns that share their answers, if there are enough for a scale."""
    nominal = set(profile.categorical) - set(profile.ordered)
    levels = {name: frozenset(map(str, frame[name].cat.categories)) for name in profile.sensible if name in nominal}
    common = Counter(found for found in levels.values() if len(found) <= _MAX_ANSWERS)
    families: list[set[str]] = []
    for found, _ in common.most_common(_MAX_SETS_COMPARED):
        # Not every item draws every answer.
        family = next((known for known in families if len(found & known) > max(1, len(found) / 2)), None)
        if family is None:
            families.append(set(found))
        else:
            family |= found
    members = [[name for name, found in levels.items() if found <= family] for family in families]
    columns = max(members, key=len, default=[])
    if len(columns) < MIN_ITEMS:
        return None
    given = sorted({answer for name in columns for answer in levels[name]})
    answers = [answer for answer in given if words_of(answer) not in _NO_ANSWER]
    order = known_order(answers)
    return Items(
        columns=tuple(columns),
        answers=tuple(order or answers),
        order_known=order is not None,
        non_answers=tuple(answer for answer in given if answer not in answers),
    )


def known_order(answers: list[str]) -> list[str] | None:
    """By their numbers, as in "1 - Never", or as a well-known scale has them. None if neither gives each a place."""
    candidates = [_leading_numbers(answers)]
    for scale in _KNOWN_ORDERS:
        place = {words: rank for rank, step in enumerate(scale.split(", ")) for words in step.split("|")}
        spoken = {answer: words_of(answer.lower()) for answer in answers}
        candidates.append({answer: place[words] for answer, words in spoken.items() if words in place})
    ranks = next((found for found in candidates if len(set(found.values())) == len(answers)), None)
    return sorted(ranks, key=ranks.__getitem__) if ranks else None


def _leading_numbers(answers: list[str]) -> dict[str, int]:
    """The number that each answer starts with. Empty where units differ, as in "30 minutes" and "1 hour"."""
    found = {answer: match[1] for answer in answers if (match := _LEADING_NUMBER.match(answer))}
    numbers = {answer: int(digits.replace(",", "")) for answer, digits in found.items()}
    units = {unit.lower() for answer in answers for unit in _UNIT_OF_TIME.findall(answer)}
    are_codes = all(_CODE_AND_WORDS.match(answer) for answer in answers)
    return numbers if are_codes or len(units) <= 1 else {}


def ends_of_ratings(values: Floats) -> tuple[float, float]:
    """The lowest and highest values, without codes that lie beyond a run of small whole numbers, as 9 does after 6."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if (values > np.floor(values)).any():
        return low, high
    tally = pd.Series(values).value_counts().sort_index()
    found, counts = tally.index.to_numpy(), tally.to_numpy()
    runs = np.split(np.arange(len(found)), np.flatnonzero(np.diff(found) > 1) + 1)
    run = max(runs, key=lambda own: counts[own].sum())
    first, last = run[0], run[-1]
    is_scale = _MIN_RUN <= len(run) <= _MAX_ANSWERS and np.abs(found[run]).max() < _MAX_ANSWERS
    are_few = len(found) - len(run) <= _MAX_CODES and counts[run].sum() >= (1 - _MAX_STRAY_SHARE) * counts.sum()
    if not (is_scale and are_few):
        return low, high
    if first and counts[first] * (found[first] - found[first - 1] - 1) >= _MIN_EVIDENCE_OF_END:
        low = float(found[first])
    if last + 1 < len(found) and counts[last] * (found[last + 1] - found[last] - 1) >= _MIN_EVIDENCE_OF_END:
        high = float(found[last])
    return low, high
