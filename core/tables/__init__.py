"""Files -> tables, and what is done to a table before it is analysed."""

from .kinds import Kind, kind_of
from .preparation import prepare_table
from .reading.grid import AmbiguityError, Reading
from .reading.reader import Table, read_table

__all__ = ["AmbiguityError", "Kind", "Reading", "Table", "kind_of", "prepare_table", "read_table"]
