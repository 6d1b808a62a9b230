"""Numbers that stand for a gap, such as -99 and 9999: they look like codes, lie far from the rest, and repeat."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...numerics.arrays import Floats, Integers
from ...numerics.threads import map_on_threads, threads_for
from ...problems import counted, listed
from ..columns import level_name
from .messages import AmbiguityError, ReadingNotice
from .notation import code_value, values_for
from .options import ReadingOptions

# Surely a gap; worth a question; or far out, but in only one cell.
Verdict = Literal["gap", "unsure", "lone"]

# How far a code lies from the other values, as a multiple of their range.
FAR, FAIRLY_FAR = 1.5, 0.5
# Below values that are never negative, it is enough to lie this many of their steps away.
FAR_STEPS = 4
# However narrow that range, a value is no code beside one that is this share of it.
NEARLY_AS_LARGE = 0.75
MAX_CODES_A_SIDE = 4
MIN_CELLS_TO_ASK = 3
# Runs of nines or of another digit, and the largest values of small integer types.
_CODE_LIKE = re.compile(r"-?(9+[6-9](\.9+)?|9\.99+|99+0|777|888|(\d)\3{3,}|999\.25|3276[78]|65535)|-(9|77|88|(\d)\5\5)")
_ROUND = re.compile(r"-(\d0+|\d50)")


@dataclass(frozen=True)
class Suspects:
    column: str
    counts: dict[float, int]
    verdict: Verdict


def find_sentinels(
    columns: Mapping[str, Floats], options: ReadingOptions
) -> tuple[dict[str, list[float]], list[ReadingNotice]]:
    """The codes of each column that has some. Raises a question where a value may as well be true."""
    found = []
    for name, low, high in zip(columns, *_extremes(list(columns.values())), strict=True):
        wide_enough = high - low >= 8 or low <= -9 or high >= 9
        if wide_enough and (_may_be_code(low) or _may_be_code(high)):
            kept = [code_value(value, ".") for value in values_for(options.kept_values, name)]
            found += _suspects(name, columns[name], kept)
    # What is a code in one column, or is far out in two, needs less evidence in the others.
    lone = Counter(
        code for one in found if one.verdict == "lone" and _others_exist(columns, one) for code in one.counts
    )
    known = {code for one in found if one.verdict == "gap" for code in one.counts}
    known |= {code for code, count in lone.items() if count > 1 and _is_striking(code)}
    gaps = [one for one in found if one.verdict == "gap" or known.issuperset(one.counts)]
    doubtful = [one for one in found if one.verdict != "gap" and not known.issuperset(one.counts)]

    if unsure := [one for one in doubtful if one.verdict == "unsure"]:
        raise AmbiguityError(
            f"{_described(unsure)}, far from the other values. Is that a code for a missing value?",
            {
                "It means missing": options.adding("column_codes", _as_option(unsure)),
                "It is a true value": options.adding("kept_values", _as_option(unsure)),
            },
        )
    notices = []
    if gaps:
        text = f"{_described(gaps)}, far from the other values, and was read as missing."
        notices.append(
            ReadingNotice("sentinels", text, {"Keep as numbers": options.adding("kept_values", _as_option(gaps))})
        )
    if odd := [one for one in doubtful if _others_exist(columns, one) and all(map(_is_striking, one.counts))]:
        text = f"{_described(odd)}, far from the other values. It was kept, but may be a code for a missing value."
        answers = {"Treat as missing": options.adding("column_codes", _as_option(odd))}
        notices.append(ReadingNotice("possible_sentinel", text, answers))
    return {name: [float(code) for code in codes] for name, codes in _as_option(gaps).items()}, notices


def _extremes(columns: list[Floats]) -> tuple[list[float], list[float]]:
    if len(columns) > 100 and len(columns[0]) < 1_000:
        block = np.array(columns)
        return np.fmin.reduce(block, axis=1).tolist(), np.fmax.reduce(block, axis=1).tolist()
    n_rows = max(map(len, columns), default=0)
    ends = map_on_threads(lambda x: (float(np.fmin.reduce(x)), float(np.fmax.reduce(x))), columns, threads_for(n_rows))
    return [low for low, _ in ends], [high for _, high in ends]


def _is_code_like(value: float) -> bool:
    """Instruments fill their gaps with huge values, such as 1e30."""
    return abs(value) >= 9 and (1e20 <= abs(value) < 1e40 or bool(_CODE_LIKE.fullmatch(level_name(value))))


def _is_striking(value: float) -> bool:
    """Whether even one such cell is more likely a code than an outlier."""
    return _is_code_like(value) and "9" in level_name(value)[:2] and (value < -90 or value >= 999)


def _may_be_code(value: float) -> bool:
    small = value in (9, -1, -2, -7, -8)
    return small or _is_code_like(value) or bool(value <= -100 and _ROUND.fullmatch(level_name(value)))


def _suspects(name: str, x: Floats, kept: list[float]) -> list[Suspects]:
    values, counts = np.unique(x[np.isfinite(x) & ~np.isin(x, kept)], return_counts=True)
    n_low, n_high = _leading_codes(values[values < 0]), _leading_codes(values[values > 0][::-1])
    if len(values) == 1 and n_low + n_high:
        return [Suspects(name, {values[0]: int(counts[0])}, "lone")]
    found = []
    # Of the values at each end that look like codes, the most are taken that stand apart together.
    at_bottom = [(slice(0, n), slice(n, len(values) - n_high)) for n in range(n_low, 0, -1)]
    at_top = [(slice(len(values) - n, None), slice(n_low, len(values) - n)) for n in range(n_high, 0, -1)]
    for splits in (at_bottom, at_top):
        for codes, rest in splits:
            if verdict := _judge(values[codes], counts[codes], values[rest], int(counts[rest].sum())):
                tally = dict(zip(values[codes].tolist(), counts[codes].tolist(), strict=True))
                found.append(Suspects(column=name, counts=tally, verdict=verdict))
                break
    return found


def _leading_codes(values: Floats) -> int:
    leading = values[:MAX_CODES_A_SIDE].tolist()
    return next((i for i, value in enumerate(leading) if not _may_be_code(value)), len(leading))


def _judge(codes: Floats, counts: Integers, others: Floats, n_others: int) -> Verdict | None:
    """`codes` and `others` are distinct and ascend."""
    if len(others) < 2 or n_others < 4:
        return None
    n_cells, repeats = int(counts.sum()), counts.max() > 1
    nearest = float(codes[-1] if codes[0] < others[0] else codes[0])
    if _is_one_of_the_family(nearest, others):
        return None
    if not _is_code_like(nearest) and abs(nearest) < 100:
        return "unsure" if n_cells >= MIN_CELLS_TO_ASK and _may_be_small_code(nearest, others, n_others) else None
    if _is_far(nearest, others):
        # 98 and 99 repeat each other only where the other values are tiny beside them.
        are_kindred = n_cells > 1 and all(map(_is_code_like, codes)) and abs(nearest) < 1e20
        return "gap" if repeats or (are_kindred and (nearest < 0 or nearest > 4 * others[-1])) else "lone"
    if not _is_code_like(nearest) or _distance(nearest, others) < FAIRLY_FAR * np.ptp(others):
        return None
    if abs(nearest) >= 999 and repeats:
        return "gap"
    return "unsure" if n_cells >= MIN_CELLS_TO_ASK else None


def _distance(value: float, others: Floats) -> float:
    return float(min(abs(value - others[0]), abs(value - others[-1])))


def _is_one_of_the_family(value: float, others: Floats) -> bool:
    """Another value is nearly as large, or most end as it does: prices of 19.99 and 49, or doses of 100 and 200."""
    if others[0 if value < 0 else -1] / value >= NEARLY_AS_LARGE:
        return True
    ending = "9" if _is_code_like(value) else "0"
    sample = [level_name(other) for other in others[:: len(others) // 50 + 1] if other]
    end_alike = abs(value) > 9 and sum(other.endswith(ending) for other in sample) > max(1, 0.7 * len(sample))
    return end_alike and bool(ending == "9" or _distance(value, others) < FAR * np.ptp(others))


def _is_far(value: float, others: Floats) -> bool:
    distance = _distance(value, others)
    if distance >= FAR * np.ptp(others):
        return True
    if value >= 0 or others[0] < 0:
        return False
    # It is negative, and no other value is.
    lowest = others[:6]
    step = (lowest[-1] - lowest[0]) / (len(lowest) - 1)
    return (_is_code_like(value) and value < -9) or bool(len(others) >= 4 and distance >= FAR_STEPS * step)


def _may_be_small_code(value: float, others: Floats, n_others: int) -> bool:
    """Such as -1 below values far above zero, or 9 beside the much-used steps of a scale that stops short of it."""
    if others[0] < 0 or _distance(value, others) < 4:
        return False
    if value < 0:
        return len(others) >= 4 and _is_far(value, others)
    return value == 9 and not (others % 1).any() and n_others >= 5 * len(others)


def _others_exist(columns: Mapping[str, Floats], suspects: Suspects) -> bool:
    return bool(np.isfinite(columns[suspects.column]).sum() > sum(suspects.counts.values()))


def _as_option(found: list[Suspects]) -> dict[str, list[str]]:
    codes: dict[str, list[str]] = {}
    for one in found:
        codes.setdefault(one.column, []).extend(map(level_name, one.counts))
    return codes


def _described(found: list[Suspects]) -> str:
    codes = dict.fromkeys(level_name(code) for one in found for code in one.counts)
    cells = counted(sum(sum(one.counts.values()) for one in found), "cell")
    return f"{listed(codes, joined_by='or')} stands in {cells} of {listed(dict.fromkeys(one.column for one in found))}"
