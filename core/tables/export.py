"""Tables -> CSV that Excel opens properly."""

import io

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from .columns import is_numeric
from .reading.names import unique_names

# Excel runs a cell that starts so. A plain signed number is safe, and must stay a number.
_FORMULA = r"^\s*[=+\-@＝＋－＠]|^[\t\r]"
_SIGNED_NUMBER = r"^[-+]\d+(\.\d+)?$"


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Text that starts like a formula gets an apostrophe."""
    columns = [_cells(column) for _, column in frame.items()]
    names = _as_text(pa.array([str(name) for name in frame.columns], pa.large_string())).to_pylist()
    stream = io.BytesIO()
    stream.write("\ufeff".encode())
    arrow_csv.write_csv(pa.Table.from_arrays(columns, names), stream)
    return stream.getvalue()


def side_by_side(original: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """`added` beside the rows that it came from. Its columns give way where a name is taken."""
    joined = pd.concat([original, added.reindex(original.index)], axis=1)
    return joined.set_axis(unique_names([str(name) for name in joined.columns])[0], axis=1)


def _cells(column: pd.Series) -> pa.Array:
    if is_numeric(column):
        return pa.array(column)
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        levels = _as_text(pa.array(column.cat.categories.astype("str"), pa.large_string()))
        return levels.take(pa.array(codes, mask=codes < 0))
    return _as_text(pa.array(column.astype("str"), pa.large_string()))


def _as_text(cells: pa.Array) -> pa.Array:
    like_formulas = pc.match_substring_regex(cells, _FORMULA)
    if not pc.any(like_formulas).as_py():
        return cells
    risky = pc.and_not(like_formulas, pc.match_substring_regex(cells, _SIGNED_NUMBER))
    return pc.if_else(risky, pc.binary_replace_slice(cells, 0, 0, "'"), cells)
