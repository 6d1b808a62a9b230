"""Numbers and matrices as TeX, with enough digits for a calculator to agree."""

from collections.abc import Callable, Sequence

import numpy as np

from core.numerics.arrays import Floats

from .formats import without_last_zeros
from .notation import ROUNDING, Format, one_notation

_FIRST_SHOWN, _LAST_SHOWN = 4, 2  # entries of a side that is cut short
MAX_SHOWN = _FIRST_SHOWN + _LAST_SHOWN
_USUAL_DIGITS, _MAX_DIGITS = 4, 12


def tex_number(value: float, digits: int = _USUAL_DIGITS) -> str:
    return _as_tex(_notation(np.array([value]), digits)(value))


def matrix(values: Floats, digits: int = _USUAL_DIGITS, *, rows_cut: bool = False, blocks: bool = False) -> str:
    """Long sides keep four entries and the last two. `rows_cut` says that rows are missing there already.

    With `blocks`, rules set off the first row and column.
    """
    table = values.reshape(len(values), -1)
    rows, columns = map(_shown_positions, table.shape)
    shown = _notation(table[np.ix_(rows, columns)], digits)
    cells = [[_as_tex(shown(table[i, j])) for j in columns] for i in rows]
    if rows_cut or len(table) > MAX_SHOWN:
        cells.insert(_FIRST_SHOWN, [r"\vdots"] * len(columns))
    if table.shape[1] > MAX_SHOWN:
        cells = [[*row[:_FIRST_SHOWN], r"\cdots", *row[_FIRST_SHOWN:]] for row in cells]
    lines = [" & ".join(row) for row in cells]
    alignment = "r" * len(cells[0])
    if blocks and len(lines) > 1:
        lines[1] = rf"\hline {lines[1]}"
        alignment = f"r|{alignment[1:]}"
    body = r" \\ ".join(lines)
    return rf"\left[\begin{{array}}{{{alignment}}} {body} \end{{array}}\right]"


def enough_digits(compute: Callable[..., Floats], operands: Sequence[Floats], result: Floats) -> int:
    """The fewest digits of the `operands` from which `compute` gives the `result` as it is shown.

    A matrix that is cut short cannot be worked by hand, and keeps the usual number.
    """
    if max(max(np.shape(operand), default=1) for operand in operands) > MAX_SHOWN:
        return _USUAL_DIGITS
    # A result that is zero but for rounding has no digits to agree on.
    matters = np.abs(result) > ROUNDING * np.abs(result).max()
    shown = _as_shown(result, _USUAL_DIGITS)
    for digits in range(_USUAL_DIGITS, _MAX_DIGITS):
        by_hand = compute(*(_as_shown(operand, digits) for operand in operands))
        # A result that ends in an exact 5 may be rounded either way.
        agrees = [_as_shown(by_hand * nudge, _USUAL_DIGITS) == shown for nudge in (1 - 1e-12, 1 + 1e-12)]
        if np.any(agrees, axis=0)[matters].all():
            return digits
    return _MAX_DIGITS


def _shown_positions(length: int) -> list[int]:
    if length <= MAX_SHOWN:
        return list(range(length))
    return [*range(_FIRST_SHOWN), *range(length - _LAST_SHOWN, length)]


def _notation(values: Floats, digits: int) -> Format:
    """Digits beyond the usual are for a calculator, which needs no zeros at the end."""
    shown = one_notation(values, digits)

    def plain(value: float) -> str:
        text = shown(value).replace("−", "-").replace(",", "")
        return without_last_zeros(text) if digits > _USUAL_DIGITS else text

    return plain


def _as_tex(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(exponent)}}}" if exponent else mantissa.replace("∞", r"\infty")


def _as_shown(values: Floats, digits: int) -> Floats:
    shown = _notation(np.ravel(values), digits)
    return np.reshape([float(shown(value)) for value in np.ravel(values)], np.shape(values))
