"""Numbers and matrices as TeX, with enough digits for a calculator to agree."""

from collections.abc import Callable, Sequence

import numpy as np

from core.numerics.arrays import Floats

from .formats import number

MAX_SHOWN = 6
_USUAL_DIGITS, _MAX_DIGITS = 4, 12


def tex_number(value: float, digits: int = _USUAL_DIGITS) -> str:
    text = number(value, digits, trimmed=digits > _USUAL_DIGITS)
    mantissa, _, exponent = text.replace("−", "-").replace(",", "").partition("e")
    return rf"{mantissa}{{\times}}10^{{{int(exponent)}}}" if exponent else mantissa.replace("∞", r"\infty")


def matrix(values: Floats, digits: int = _USUAL_DIGITS, *, rows_cut: bool = False, blocks: bool = False) -> str:
    """Long sides keep four entries and the last two. `rows_cut` says that rows are missing there already."""
    table = values.reshape(len(values), -1)
    rows, columns = (np.r_[:4, n - 2 : n] if n > MAX_SHOWN else np.arange(n) for n in table.shape)
    cells = [[tex_number(table[i, j], digits) for j in columns] for i in rows]
    if rows_cut or len(table) > MAX_SHOWN:
        cells.insert(4, [r"\vdots"] * len(columns))
    if table.shape[1] > MAX_SHOWN:
        cells = [[*row[:4], r"\cdots", *row[4:]] for row in cells]
    lines = [" & ".join(row) for row in cells]
    if blocks and len(lines) > 1:
        lines[1] = rf"\hline {lines[1]}"
    alignment = ("r|" if blocks and len(lines) > 1 else "r") + "r" * (len(cells[0]) - 1)
    body = r" \\ ".join(lines)
    return rf"\left[\begin{{array}}{{{alignment}}} {body} \end{{array}}\right]"


def enough_digits(compute: Callable[..., Floats], operands: Sequence[Floats], result: Floats) -> int:
    """The fewest digits of the `operands` from which `compute` gives the `result` as it is shown.

    A matrix that is cut short cannot be worked by hand, and keeps the usual number.
    """
    if max(max(np.shape(operand), default=1) for operand in operands) > MAX_SHOWN:
        return _USUAL_DIGITS
    # A result that is zero but for rounding has no digits to agree on.
    matters = np.abs(result) > 1e-13 * np.abs(result).max()
    shown = _as_shown(result, _USUAL_DIGITS)
    for digits in range(_USUAL_DIGITS, _MAX_DIGITS):
        by_hand = compute(*(_as_shown(operand, digits) for operand in operands))
        # A result that ends in an exact 5 may be rounded either way.
        agrees = [_as_shown(by_hand * nudge, _USUAL_DIGITS) == shown for nudge in (1 - 1e-12, 1 + 1e-12)]
        if np.any(agrees, axis=0)[matters].all():
            return digits
    return _MAX_DIGITS


def _as_shown(values: Floats, digits: int) -> Floats:
    shown = [float(number(value, digits).replace("−", "-").replace(",", "")) for value in np.ravel(values)]
    return np.reshape(shown, np.shape(values))
