"""The Data page's tabs."""

from typing import Any

from pages.controls.tabs import Tab
from pages.workspace.dataset import Dataset

from . import columns, correlations, overview, plot, row_filter, steps, table

TABS: list[Tab[Dataset, Any]] = [
    overview.OVERVIEW,
    table.TABLE,
    columns.COLUMNS,
    row_filter.FILTER,
    steps.STEPS,
    plot.PLOT,
    correlations.CORRELATIONS,
]
