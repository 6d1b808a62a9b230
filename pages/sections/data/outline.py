"""The Data page's tabs."""

from typing import Any

from pages.controls.tabs import Tab
from pages.workspace.dataset import Dataset

from . import columns, explore, row_filter, table

TABS: list[Tab[Dataset, Any]] = [table.TABLE, columns.COLUMNS, row_filter.FILTER, explore.CORRELATIONS, explore.PLOT]
