"""Files -> tables, and what is done to a table before it is analysed."""

from .formulas import evaluate
from .kinds import Kind, kind_of
from .opening import opening_choices
from .preparation import prepare_table
from .reading.messages import AmbiguityError
from .reading.notation import Notation
from .reading.options import ReadingOptions
from .reading.reader import read_table
from .reading.table import FileFormat, LoadedTable

__all__ = [
    "AmbiguityError",
    "FileFormat",
    "Kind",
    "LoadedTable",
    "Notation",
    "ReadingOptions",
    "evaluate",
    "kind_of",
    "opening_choices",
    "prepare_table",
    "read_table",
]
