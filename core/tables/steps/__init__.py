"""What is done to a table before it is analysed: an ordered list of steps."""

from .catalogue import Filter, Step
from .changes import changes_from_steps, steps_from_changes
from .computed import AddFormula, RenameColumn, ReverseRating, ScaleMean, ScoreLevels
from .edits import CellEdit, EditCells
from .filters import KeepLevels, KeepRange
from .kinds import OrderLevels, SetKind
from .levels import CutNumbers, GapsToLevel, LevelsToGaps, LumpLevels, MergeLevels
from .modelled import ModelColumns, model_columns
from .prepared import Prepared, apply_steps
from .revising import edit_cells, with_step
from .rows import ChooseRows, KeepFormula, RepeatRows, choose_rows

__all__ = [
    "AddFormula",
    "CellEdit",
    "ChooseRows",
    "CutNumbers",
    "EditCells",
    "Filter",
    "GapsToLevel",
    "KeepFormula",
    "KeepLevels",
    "KeepRange",
    "LevelsToGaps",
    "LumpLevels",
    "MergeLevels",
    "ModelColumns",
    "OrderLevels",
    "Prepared",
    "RenameColumn",
    "RepeatRows",
    "ReverseRating",
    "ScaleMean",
    "ScoreLevels",
    "SetKind",
    "Step",
    "apply_steps",
    "changes_from_steps",
    "choose_rows",
    "edit_cells",
    "model_columns",
    "steps_from_changes",
    "with_step",
]
