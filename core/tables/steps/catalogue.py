"""Every step, as the type that a project file or a link is decoded to."""

from .computed import AddFormula, RenameColumn, ReverseRating, ScaleMean, ScoreLevels
from .edits import EditCells
from .filters import KeepLevels, KeepRange
from .kinds import OrderLevels, SetKind
from .levels import CutNumbers, GapsToLevel, LevelsToGaps, LumpLevels, MergeLevels
from .modelled import ModelColumns
from .rows import ChooseRows, KeepFormula, RepeatRows

Filter = KeepLevels | KeepRange | KeepFormula | ChooseRows
LevelStep = SetKind | OrderLevels | MergeLevels | LumpLevels | GapsToLevel | LevelsToGaps
ColumnStep = RenameColumn | AddFormula | CutNumbers | ScoreLevels | ReverseRating | ScaleMean | ModelColumns
Step = EditCells | LevelStep | ColumnStep | Filter | RepeatRows
