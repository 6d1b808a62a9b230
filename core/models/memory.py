"""The most bytes that a fit needs beyond its table, known before the work so that a server can find the room."""

from collections.abc import Sequence

import pandas as pd

from ..numerics.threads import thread_count
from ..tables.columns import Columns
from .coding import has_levels, looks_up_levels
from .multinomial import MAX_PARAMETERS
from .terms import Term

_FLOAT = 8
_FEW_CELLS = 100_000  # to look at their types would take a tenth of the fit
# What a thread holds while it works on a block of rows.
_BLOCK_BYTES = 4_000_000
_BLOCK_BYTES_WITH_LOOKUPS = 8_000_000


def reading_bytes(frame: pd.DataFrame, names: Sequence[str]) -> int:
    """Columns of floats are used where they lie, and the others are copied."""
    if len(frame) * len(names) < _FEW_CELLS:
        return _FLOAT * _FEW_CELLS
    chosen = set(names)
    copied = sum(name in chosen and kind != "float64" for name, kind in zip(frame.columns, frame.dtypes, strict=True))
    return _FLOAT * len(frame) * (copied + 3) if copied else 0


def copied_bytes(columns: Columns) -> int:
    """Of the values that are not views of their table, which pandas hands out read-only."""
    return sum(x.nbytes for x in columns.values if x.flags.writeable)


def dropping_bytes(columns: Columns) -> int:
    """While the rows with gaps are left out, or their gaps are filled."""
    return copied_bytes(columns) + len(columns.index) * ((_FLOAT + 1) * len(columns.values) + 6 * _FLOAT)


def matrix_bytes(terms: Sequence[Term], n_rows: int) -> int:
    """Of a `FeatureMatrix`."""
    dummies = [term for term in terms if has_levels(term)]
    if not looks_up_levels(len(terms) - len(dummies), len(dummies), n_rows):
        return _FLOAT * n_rows * len(terms)
    sources = {tuple((j, level is None) for j, level in term) for term in dummies}
    multipliers = sum(is_number for source in sources for _, is_number in source)
    return n_rows * (_FLOAT * (len(terms) - len(dummies) + multipliers) + 4 * len(sources))


def logit_bytes(terms: Sequence[Term], n_rows: int, n_classes: int, *, ordered: bool, threads: int = 0) -> int:
    """The matrix is held twice where a term is set aside, or where its rows are sorted by class."""
    threads, matrix = threads or thread_count(), matrix_bytes(terms, n_rows)
    if ordered and n_classes > 2:
        n_parameters, vectors, squares = len(terms) + n_classes, 10, 8
    else:
        n_parameters, vectors, squares = (
            min(len(terms) * (n_classes - 1), MAX_PARAMETERS),
            2 * n_classes,
            5 + 2 * threads,
        )
    block = _BLOCK_BYTES if matrix == _FLOAT * n_rows * len(terms) else _BLOCK_BYTES_WITH_LOOKUPS
    return 2 * matrix + threads * block + _FLOAT * (vectors * n_rows + squares * n_parameters**2)
