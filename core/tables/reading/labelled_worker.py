"""A program that turns an SPSS or Stata file on its input into an Arrow table on its output.

pyreadstat is written in C, so a damaged file could crash the process that reads it. This one can be lost.
It imports nothing of Chalkstat's, so that it starts quickly.
"""

import io
import json
import sys
from typing import Any

import pyarrow as pa
import pyreadstat

MAX_MEMORY_BYTES = 6 * 2**30


def convert(data: bytes, kind: str, max_columns: int, max_cells: int, encoding: str | None) -> pa.Table:
    """The table's metadata has the labels. A table that is over the limits has its size there, and no cells."""
    read: Any = pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta
    _, about = read(io.BytesIO(data), metadataonly=True, output_format="dict", encoding=encoding)
    n_rows, n_columns, columns = max(about.number_rows or 0, 0), about.number_columns, {}
    if 0 < n_columns <= max_columns and n_rows * n_columns <= max_cells:
        # Some files do not state how many rows they have.
        limit = 0 if n_rows else max_cells // n_columns + 1
        cells, about = read(io.BytesIO(data), output_format="dict", encoding=encoding, row_limit=limit)
        columns = {name: _as_arrow(cells.pop(name)) for name in list(cells)}
    facts = {
        "n_rows": n_rows,
        "n_columns": n_columns,
        "descriptions": {name: label for name, label in about.column_names_to_labels.items() if label},
        "labels": {name: list(labels.items()) for name, labels in about.variable_value_labels.items()},
        "ordinal": [name for name, measure in about.variable_measure.items() if measure == "ordinal"],
    }
    return pa.table(columns, metadata={"facts": json.dumps(facts, default=str)})


def _as_arrow(cells: Any) -> pa.Array:
    """Floats, or else text, as dates are in a table from any other file."""
    first = next((cell for cell in cells if cell is not None and cell == cell), 0.0)
    if isinstance(first, int | float):
        return pa.array(cells, from_pandas=True).cast(pa.float64(), safe=False)
    return pa.array(["" if cell is None or isinstance(cell, float) else str(cell) for cell in cells], pa.string())


def main() -> None:
    if sys.platform == "linux":
        import resource  # noqa: PLC0415 - Windows has none

        # A dump of a crashed process would put the file on the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if resource.getrlimit(resource.RLIMIT_DATA)[0] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        table = convert(sys.stdin.buffer.read(), *json.loads(sys.argv[1]))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        sys.stdout.write(str(error))
        sys.exit(2)
    with pa.ipc.new_stream(sys.stdout.buffer, table.schema) as output:
        output.write_table(table)


if __name__ == "__main__":
    main()
