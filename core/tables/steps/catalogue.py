"""Every step, as the type that a project file or a link is decoded to."""

from .edits import EditCells
from .filters import KeepLevels, KeepRange
from .kinds import OrderLevels, SetKind

Filter = KeepLevels | KeepRange
Step = EditCells | SetKind | OrderLevels | Filter
