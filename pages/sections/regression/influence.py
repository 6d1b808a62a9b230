"""The rows that move a fit: the worst few, all of them in a table, and a refit without some."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.problems import InputError, counted, listed, quoted
from core.regression import RegressionFit, diagnostics, readings
from core.regression.partial import dfbetas
from pages.document.blocks import Block, Table, Text, notice_blocks
from pages.document.formats import fixed, number
from pages.document.glossary import with_headings

from .advice import Advice
from .sidebar import Regression

MAX_LISTED_CELLS = 500_000
_MAX_OFFERED = 1_000
_MAX_DFBETAS = 50


def offered_rows(analysis: Regression) -> dict[int, str]:
    """Row numbers, from 1, and their names."""
    index = analysis.result.rows.index[diagnostics.most_influential(analysis.result, _MAX_OFFERED)]
    names = pd.Series(analysis.data.row_labels(index))
    unit = "case" if analysis.data.prepared.repeats_rows else "row"
    repeated = names.duplicated(keep=False)
    return {
        int(row) + 1: f"{name} ({unit} {row + 1})" if twin else name
        for row, name, twin in zip(index, names, repeated, strict=True)
    }


def worst_rows(analysis: Regression) -> list[Block]:
    fit = analysis.result
    top = fit.rows.iloc[diagnostics.most_influential(fit, 5)]
    table = with_headings(analysis.data.labelled(top))
    if "cooks_distance" not in top:
        return [Table("Most surprising rows", table, statistics=False, decimals=3)]
    names, pinned = analysis.data.row_labels(top.index), int((fit.rows["leverage"] == 1).sum())
    said = {
        "pinned": f"{counted(pinned, 'row has', 'rows have')} leverage 1 ({listed(names[:pinned])}): the fit passes "
        "through such a row whatever its response, so it has no Cook's distance.",
        "far": f"{quoted(names[0])} moves the fit a long way.",
        "none": f"No single row moves the fit far: no Cook's distance is over {readings.FAR_COOKS_DISTANCE}.",
    }[readings.influence_finding(fit.rows)]
    if isinstance(fit, RegressionFit):
        return [Table("Most influential rows", analysis.data.labelled(top), said)]
    return [Table("Most influential rows", table, said, statistics=False, decimals=3)]


def refit_advice(analysis: Regression) -> list[Advice]:
    fit = analysis.result
    if fit.perfect or "cooks_distance" not in fit.rows or readings.influence_finding(fit.rows) != "far":
        return []
    row = int(fit.rows.index[diagnostics.most_influential(fit, 1)[0]])
    button = f"Refit without {quoted(analysis.data.row_labels([row])[0], 24)}"
    return [Advice("See how much rests on this one row.", button, {"without": [row + 1]})]


def refit(analysis: Regression, row_numbers: Sequence[int]) -> list[Block]:
    if not row_numbers:
        return []
    if len(row_numbers) >= analysis.result.n_rows:
        raise InputError("That leaves no row to fit. Choose fewer.")
    without = [row - 1 for row in row_numbers]
    before, after = analysis.result, analysis.call.run(analysis.data, without=without)
    table = diagnostics.compare_fits(before, after)
    rows, r_squared = listed(analysis.data.row_labels(without)), [fixed(fit.r_squared, 3) for fit in (before, after)]
    measure = "R²" if isinstance(before, RegressionFit) else "McFadden's R²"
    change = f"Without {rows}, {measure} goes from {r_squared[0]} to {r_squared[1]}."
    if isinstance(before, RegressionFit) and isinstance(after, RegressionFit):
        change += f" The residual σ goes from {number(before.sigma)} to {number(after.sigma)}."
    crossing = readings.crossing_terms(table)
    verdict = f"Crossing p = 0.05: {listed(crossing)}." if crossing else "No term crosses p = 0.05."
    known = {"rows_excluded", *(notice.code for notice in before.notices)}
    news = notice_blocks(notice for notice in after.notices if notice.code not in known)
    return [Text(f"{change} {verdict}"), *news, Table("Refit", table, whole=True)]


def every_row(analysis: Regression, max_cells: int | None = None) -> pd.DataFrame:
    """Each row's measures, with its DFBETAS for least squares. If that is too much, the most influential rows."""
    fit = analysis.result
    has_dfbetas = isinstance(fit, RegressionFit) and not fit.perfect and fit.rank <= _MAX_DFBETAS
    width = fit.rows.shape[1] + (int(fit.kept.sum()) if has_dfbetas else 0)
    rows = np.arange(fit.n_rows)
    if max_cells is not None and fit.n_rows * width > max_cells:
        count = max_cells // width
        rows = rows[:count] if fit.perfect else np.sort(diagnostics.most_influential(fit, count))
    table = with_headings(fit.rows.iloc[rows])
    if has_dfbetas and isinstance(fit, RegressionFit):
        moves = dfbetas(fit, rows).add_prefix("DFBETAS: ")
        table = pd.concat([table, moves.loc[:, ~moves.columns.duplicated()]], axis=1)
    return analysis.data.labelled(table).rename_axis("Row")
