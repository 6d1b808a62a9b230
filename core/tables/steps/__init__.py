"""What is done to a table before it is analysed: an ordered list of steps."""

from .catalogue import Filter, Step
from .changes import changes_from_steps, steps_from_changes
from .edits import CellEdit, EditCells
from .filters import KeepLevels, KeepRange
from .kinds import OrderLevels, SetKind
from .prepared import Prepared, apply_steps
from .revising import edit_cells, with_step

__all__ = [
    "CellEdit",
    "EditCells",
    "Filter",
    "KeepLevels",
    "KeepRange",
    "OrderLevels",
    "Prepared",
    "SetKind",
    "Step",
    "apply_steps",
    "changes_from_steps",
    "edit_cells",
    "steps_from_changes",
    "with_step",
]
