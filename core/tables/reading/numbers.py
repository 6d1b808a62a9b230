"""How numbers and gaps are spelt, and which spellings a column of text fits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...numerics.arrays import Floats, Mask

_ERRORS = (
    "N/A DIV/0! VALUE! REF! NAME? NUM! NULL! SPILL! CALC! Н/Д ДЕЛ/0! ЗНАЧ! ССЫЛКА! ИМЯ? ЧИСЛО! ПУСТО! Δ/Υ "
    "ΔΙΑΙΡ./0! ΤΙΜΗ! ΑΝΑΦ! ΟΝΟΜΑ? ΑΡΙΘ! ΚΕΝΟ! NV WERT! BEZUG! ZAHL! VALEUR! NOM? NOMBRE! N/D ¡DIV/0! ¡VALOR!"
)
GAPS = frozenset({"", "NA", "N/A", "n/a", "NaN", "<NA>", ".", "Err:502", *(f"#{error}" for error in _ERRORS.split())})
# Among numbers these are gaps; among words they could be labels.
_GAP_MARKS = "na nan NAN n.a. N.A. NULL null \\N н/д , ? : - -- --- ---- ----- – — − .. ... … * ** ***"
_WITHHELD = "[c] [x] [z] (D) (S) (X) (NA)"  # as statistical offices write it
GAPS_AMONG_NUMBERS = GAPS | {*_GAP_MARKS.split(), *_WITHHELD.split()}

MAX_STRAY_SHARE = 0.2  # of a column of numbers, that may be words
MANY_NUMBERS = 6  # different values, which are more than the levels of a category would have

_SPACES = " \u00a0\u202f\u2009"
_CURRENCY = "$€£¥￥₽₹"


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d{{3}})+|(?:[{_SPACES}'’]\d{{3}})+)"
    if thousands == ",":
        grouped += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # lakhs and crores
    digits = rf"(?:(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    before, after = rf"(?:[{_CURRENCY}][{_SPACES}]?)?", rf"(?:[{_SPACES}]?[%{_CURRENCY}])?"
    return rf"^(?:[-+−]?{before}{digits}{after}|{before}[-−]{digits}|{before}\({before}{digits}{after}\)|[-+]?[Ii]nf)$"


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
# Digits that are a code and not a quantity: a leading zero, or more of them than a float holds.
_CODE = r"^(?:0\d+|\d{16,})$"
_NUMERIC = re.compile("|".join(PATTERNS.values()), re.ASCII)
# Statistical offices mark a figure as provisional, estimated and so on. Letters that are common units are not flags.
_FLAG = r"(?: +(?:[bcdefnprsuz]{1,3}|[aixA-FPRUX])| *(?:[*†‡#]{1,3}|[(\[][a-zA-Z]{1,2}[)\]]|\[\d\]))"
FLAGGED = rf"^([-+−]?[\d.,{_SPACES}]*\d%?|:){_FLAG}$|^([-+−]?\d+[.,]\d+)[bcdeprsuEPR]$|^(\d+)[epr]$"
# A value that is known only to lie beyond a limit.
BOUND = r"^(?:[<>≤≥]=? ?(?:[-+]?[\d.,]+(?:[eE][-+]?\d+)?|LO[DQ]|DL)|ND|BDL|n\.d\.)$"
_FIGURE = re.compile(f"{FLAGGED}|{BOUND}")
ARROW_GAPS, _GAPS_AMONG_NUMBERS = pa.array(GAPS), pa.array(GAPS_AMONG_NUMBERS)


def looks_numeric(cell: str) -> bool:
    return len(cell) < 400 and bool(_NUMERIC.match(cell.strip()))


def is_figure(cell: str) -> bool:
    """A number, perhaps with a flag or as a limit: something that a case has and a header has not."""
    return looks_numeric(cell) or (len(cell) < 40 and bool(_FIGURE.match(cell)))


def matches(cells: pa.ChunkedArray, pattern: str) -> Mask:
    return np.asarray(pc.match_substring_regex(cells, pattern).fill_null(False).to_numpy(zero_copy_only=False))


@dataclass(frozen=True, slots=True)
class Spelling:
    """How a column's cells read. `marks` holds the decimal marks that fit most of them."""

    values: dict[str, Floats]  # by decimal mark; NaN for a gap or a word
    words: Mask  # cells that are neither a gap nor a number
    evidence: bool  # whether the column shows which mark the file uses
    example: str = ""  # a cell that the two marks read differently
    gap_marks: tuple[str, ...] = ()  # such as a dash, which among words would be a label

    @property
    def marks(self) -> list[str]:
        return list(self.values)

    @property
    def gaps_and_words(self) -> Mask:
        return np.isnan(self.values[self.marks[0]])

    def values_by(self, mark: str) -> Floats:
        """By the other mark, if this one does not fit the column."""
        return self.values[mark if mark in self.values else self.marks[0]]


def read_spelt(cells: pa.ChunkedArray, marks: str) -> Spelling | None:
    """Any column, under each of `marks`. None unless it is numbers, with a few stray words at most."""
    cells = _narrow(cells)
    marked = pc.is_in(cells, _GAPS_AMONG_NUMBERS)
    present = ~pc.or_(pc.is_null(cells), marked).to_numpy()
    fits = {mark: matches(cells, PATTERNS[mark]) for mark in marks}
    counts = {mark: int(fit.sum()) for mark, fit in fits.items()}
    most = max(counts.values())
    best = fits[max(counts, key=counts.__getitem__)]
    if cells.null_count < len(cells) and not _are_numbers(cells, best, present & ~best):
        return None
    marks = "".join(mark for mark in marks if counts[mark] == most)
    values = {mark: _convert(pc.if_else(fits[mark], cells, None), mark) for mark in marks}
    whole = not (np.nan_to_num(values[marks[0]], posinf=0, neginf=0) % 1).any()
    if whole and pc.any(pc.match_substring_regex(cells, _CODE)).as_py():
        return None
    differ = np.flatnonzero(np.nan_to_num(values[marks[0]]) != np.nan_to_num(values[marks[-1]]))
    example = cells[differ[0]].as_py() if len(differ) else ""
    return Spelling(
        values,
        words=present & ~fits[marks[0]],
        evidence=len(marks) < len(counts),
        example=example,
        gap_marks=tuple(cells.filter(marked).unique().to_pylist()),
    )


def _are_numbers(cells: pa.ChunkedArray, numbers: Mask, words: Mask) -> bool:
    """A column is one of numbers if its words are few or are limits, or if it has many values beside them."""
    n_numbers, n_words = int(numbers.sum()), int(words.sum())
    if not n_numbers:
        return bool(n_words and _FIGURE.match(cells[words.argmax()].as_py()) and _one_limit(cells.filter(words)))
    if n_words <= MAX_STRAY_SHARE * (n_numbers + n_words) or (n_words == 1 and n_numbers >= 3):
        return True
    others = cells.filter(words)
    others = others.filter(~matches(others, BOUND))
    if len(others) <= MAX_STRAY_SHARE * (n_numbers + len(others)):
        return True
    n_values = len(cells.filter(numbers).unique())
    return n_values >= MANY_NUMBERS and (n_numbers >= n_words or len(others.unique()) <= max(2, n_values // 5))


def _one_limit(words: pa.ChunkedArray) -> bool:
    return len(distinct := words.unique()) == 1 and bool(matches(distinct, r"^[<≤]").all())


def without_flags(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.replace_substring_regex(cells, FLAGGED, r"\1\2\3")


def without_gaps(cells: pa.ChunkedArray, codes: Sequence[str] = (), kept: Sequence[str] = ()) -> pa.ChunkedArray:
    """Null for each gap among trimmed cells."""
    gaps = pa.array(GAPS.difference(kept).union(codes)) if codes or kept else ARROW_GAPS
    is_gap = pc.is_in(cells, gaps)
    return pc.if_else(is_gap, None, cells) if pc.any(is_gap).as_py() else cells


def read_numbers(cells: pa.ChunkedArray, mark: str) -> tuple[Floats, Mask]:
    """Each trimmed cell by `mark` if it can be, and else by the other mark; and which cells are words."""
    cells = _narrow(cells)
    values = np.full(len(cells), np.nan)
    words = ~pc.or_(pc.is_null(cells), pc.is_in(cells, _GAPS_AMONG_NUMBERS)).to_numpy()
    for tried in sorted(PATTERNS, key=lambda other: other != mark):
        fits = words & matches(cells, PATTERNS[tried])
        values[fits] = _convert(cells.filter(fits), tried)
        words &= ~fits
    return values, words


def _narrow(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """East Asian keyboards type digits at full width."""
    if pc.all(pc.string_is_ascii(cells), min_count=0).as_py():
        return cells
    wide = pc.match_substring_regex(cells, "^[０-９．，％－＋0-9.,%-]+$")
    return pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells)


def _convert(cells: pa.ChunkedArray, mark: str) -> Floats:
    plain = pc.replace_substring(cells, "," if mark == "." else ".", "")
    if mark == ",":
        plain = pc.replace_substring(plain, ",", ".")
    try:
        return np.asarray(plain.cast(pa.float64()).to_numpy(), float)
    except pa.ArrowInvalid:
        signed = pc.replace_substring_regex(plain, "[−(]", "-")
        bare = pc.replace_substring_regex(signed, rf"[{_SPACES}{_CURRENCY}'’)]|^\+", "")
        # An exponent gives the float nearest 0.071 for 7.1%, which a division would not.
        shifted = pc.replace_substring_regex(bare, r"^([^eE]*)%$", r"\1e-2")
        scaled = np.where(pc.ends_with(shifted, "%").fill_null(False).to_numpy(), 100, 1)
        return np.asarray(pc.replace_substring(shifted, "%", "").cast(pa.float64()).to_numpy() / scaled, float)
