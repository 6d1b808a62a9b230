"""How numbers and gaps are spelt, and which spellings a column of text fits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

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
GAPS_AMONG_NUMBERS = GAPS | {
    "na",
    "nan",
    "NAN",
    "n.a.",
    "N.A.",
    "NULL",
    "null",
    ",",
    "?",
    "-",
    "--",
    "–",
    "—",
    "..",
    "н/д",
}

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
_FLOAT = pa.float64()
_SURE_POINT = re.compile(r"\.(\d{1,2}|\d{4,})$|^-?0\.\d")
_NUMERIC = re.compile("|".join(PATTERNS.values()), re.ASCII)


def looks_numeric(cell: str) -> bool:
    return len(cell) < 400 and bool(_NUMERIC.match(cell.strip()))


@dataclass(frozen=True)
class Spelling:
    """How a column's cells read. `marks` holds the decimal marks that fit most of them."""

    values: dict[str, Floats]  # by decimal mark; NaN for a gap or a word
    words: Mask  # cells that are neither a gap nor a number
    evidence: bool  # whether the column shows which mark the file uses
    example: str = ""  # a cell that the two marks read differently

    @property
    def marks(self) -> list[str]:
        return list(self.values)


def read_plain(cells: pa.ChunkedArray) -> Spelling | None:
    """The quick way, for a column of plain numbers and gaps that leaves no doubt about its mark."""
    try:
        values = np.concatenate([chunk.to_numpy(zero_copy_only=False) for chunk in cells.cast(_FLOAT).chunks])
    except pa.ArrowInvalid:
        return None
    if any(_SURE_POINT.search(cell.as_py() or "") for cell in islice(cells, 50)):
        return Spelling({".": values}, np.zeros(len(values), bool), evidence=True)
    if pc.any(pc.match_substring_regex(cells, rf"\.|{_CODE}")).as_py():
        return None
    return Spelling({".": values, ",": values}, np.zeros(len(values), bool), evidence=False)


def read_spelt(cells: pa.ChunkedArray, marks: str) -> Spelling | None:
    """Any column, under each of `marks`. None unless it is numbers, with a few stray words at most."""
    cells = _narrow(cells)
    gaps = pc.or_(pc.is_null(cells), pc.is_in(cells, pa.array(GAPS_AMONG_NUMBERS)))
    present = ~gaps.to_numpy()
    fits = {mark: pc.match_substring_regex(cells, PATTERNS[mark]).fill_null(False).to_numpy() for mark in marks}
    counts = {mark: int(fit.sum()) for mark, fit in fits.items()}
    most, n_words = max(counts.values()), int(present.sum()) - max(counts.values())
    if n_words > max(0.2 * present.sum(), most >= 3) or (not most and cells.null_count < len(cells)):
        return None
    marks = "".join(mark for mark in marks if counts[mark] == most)
    values = {mark: _convert(pc.if_else(fits[mark], cells, None), mark) for mark in marks}
    whole = not (np.nan_to_num(values[marks[0]], posinf=0, neginf=0) % 1).any()
    if whole and pc.any(pc.match_substring_regex(cells, _CODE)).as_py():
        return None
    differ = np.flatnonzero(np.nan_to_num(values[marks[0]]) != np.nan_to_num(values[marks[-1]]))
    example = cells[differ[0]].as_py() if len(differ) else ""
    return Spelling(values, present & ~fits[marks[0]], evidence=len(marks) < len(counts), example=example)


def without_gaps(cells: pa.ChunkedArray, codes: Sequence[str]) -> pa.ChunkedArray:
    """The cells trimmed, and null for a gap."""
    cells = pc.utf8_trim_whitespace(cells)
    return pc.if_else(pc.is_in(cells, pa.array([*GAPS, *codes], pa.string())), None, cells)


def read_numbers(cells: pa.ChunkedArray, mark: str) -> tuple[Floats, Mask]:
    """Each trimmed cell by `mark` if it can be, and else by the other mark; and which cells are words."""
    cells = _narrow(cells)
    values = np.full(len(cells), np.nan)
    words = ~pc.or_(pc.is_null(cells), pc.is_in(cells, pa.array(GAPS_AMONG_NUMBERS))).to_numpy()
    for tried in sorted(PATTERNS, key=lambda other: other != mark):
        fits = words & pc.match_substring_regex(cells, PATTERNS[tried]).fill_null(False).to_numpy()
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
