"""Residual plots and tests of the assumptions, each with a plain reading."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from core.models.improvements import next_powers, significant_rows
from core.numerics.arrays import sample_rows
from core.problems import InputError, listed, quoted
from core.regression import LogitFit, RegressionFit, diagnostics, readings
from core.regression.box_cox import box_cox, has_box_cox
from core.regression.logit_views import calibration, calibration_finding, hits_and_misses, hosmer_lemeshow
from pages.document.bends import bends_of
from pages.document.blocks import Beside, Block, Chart, CheckResult, Table, note, sampling_note, table_of_checks
from pages.document.charts import regression as charts
from pages.document.formats import fixed, percent, told_apart
from pages.document.logit import proportional_odds_blocks
from pages.document.sentences import MAX_NAME
from pages.workspace.dataset import Dataset

from .picture import class_colours
from .sidebar import Regression

MAX_POINTS = 2_000

_INFLUENCE = "The higher a row stands under Influence, the more it pulls on the fit."
_BEND = {
    "straight": "No sign of a bend along the fitted values.",
    "bent": "The residuals bend: the model may lack a square, a logarithm or an interaction.",
}
_SPREAD = {
    "even": "No sign of uneven spread.",
    "uneven": "The residuals' spread is uneven, so the ordinary standard errors may be wrong.",
    "allowed_for": "The residuals' spread is uneven. The standard errors allow for that; prediction intervals do not.",
}
_NORMALITY = {
    "normal": "No sign that the errors are not normal.",
    "not_normal": "The residuals are not normal. That matters most for prediction intervals and small samples.",
}
_OUTLIER = {
    "none": "No row is further from the fit than chance would put one.",
    "outlier": "{row} is further from the fit than normal errors would put any row.",
}
_CALIBRATION = {
    "fits": "No sign that the probabilities are off.",
    "misfits": "The observed shares differ from the probabilities: the model may lack a term.",
    "thin": "No verdict: some bins expect too few of a class for this test to be trusted.",
}
_SERIAL = {
    "none": "No sign that neighbouring rows have related errors.",
    "positive": "Neighbouring rows have similar errors. If they are in time order, the standard errors are too small.",
    "negative": "Neighbouring rows' errors alternate. If they are in time order, the standard errors are too large.",
    "allowed_for": "Neighbouring rows have related errors. They are mostly of one group, which the errors allow for.",
}


def plots(analysis: Regression) -> list[Block]:
    fit = analysis.result
    return _logit_plots(fit, analysis.data) if isinstance(fit, LogitFit) else residual_plots(fit, analysis.data)


def tests(analysis: Regression) -> list[Block]:
    fit = analysis.result
    if isinstance(fit, LogitFit):
        return [*_goodness_of_fit(fit), *_hits(fit), *_linearity(fit), *proportional_odds_blocks(fit)]
    if fit.perfect:
        return []
    checks = {
        "Bend (Tukey)": partial(_reading, readings.check_bend, _BEND, fit),
        "Breusch-Pagan": partial(_reading, readings.check_spread, _SPREAD, fit),
        "Shapiro-Wilk": partial(_normality, fit),
        "Outlier (Bonferroni)": partial(_outlier, fit, analysis.data),
        "Durbin-Watson": partial(_reading, readings.check_serial, _SERIAL, fit),
    }
    if has_box_cox(fit):
        checks["Box-Cox"] = partial(_power, fit)
    return [table_of_checks("Tests of the assumptions", "test", ["statistic", "p_value"], checks)]


def residual_plots(fit: RegressionFit, data: Dataset, *, with_influence: bool = True) -> list[Block]:
    quantiles, shown = diagnostics.normal_quantiles(fit, MAX_POINTS), fit.rows.iloc[sample_rows(fit.n_rows, MAX_POINTS)]
    labels, fitted = data.row_labels(shown.index), shown["fitted"].to_numpy()
    # With weights, only the standardised residuals should have one spread.
    kind, title = ("standardised_residual", "Standardised residual") if fit.sample.weights else ("residual", "Residual")
    residuals = charts.smoothed_plot(fitted, shown[kind].to_numpy(), labels, ("Fitted value", title))
    size = np.sqrt(shown["standardised_residual"].abs().to_numpy())
    spread = charts.smoothed_plot(fitted, size, labels, ("Fitted value", "√|std. residual|"))
    normal = charts.quantile_plot(quantiles, data.row_labels(quantiles.index))
    panels = [
        Chart("residuals", residuals, "Residuals", small=True),
        Chart("scale-location", spread, "Scale-location", small=True),
        Chart("q-q", normal, "Normal Q-Q", small=True),
    ]
    said = "The first curve should stay near zero, the second level, and the Q-Q points along their line."
    if with_influence:
        panels.append(_influence_chart(fit, data))
        said += f" {_INFLUENCE}"
    return [Beside([[panel] for panel in panels]), note(said), *sampling_note(len(shown), fit.n_rows)]


def _logit_plots(fit: LogitFit, data: Dataset) -> list[Block]:
    figure = charts.calibration_plot(calibration(fit), class_colours(fit, data))
    chart = Chart("calibration", figure, "Observed against predicted", small=fit.kind == "logistic")
    said = "Each bin of rows should lie near the dashed line."
    if fit.kind != "logistic" or fit.perfect:
        return [chart, note(said)]
    both = Beside([[chart], [_influence_chart(fit, data)]])
    return [both, note(f"{said} {_INFLUENCE}"), *sampling_note(MAX_POINTS, fit.n_rows)]


def _influence_chart(fit: RegressionFit | LogitFit, data: Dataset) -> Chart:
    shown, top = fit.rows.iloc[sample_rows(fit.n_rows, MAX_POINTS)], fit.rows.iloc[diagnostics.most_influential(fit, 3)]
    figure = charts.influence_plot(shown, data.row_labels(shown.index), top, data.row_labels(top.index))
    return Chart("influence", figure, "Influence", small=True)


def _goodness_of_fit(fit: LogitFit) -> list[Block]:
    try:
        test = hosmer_lemeshow(fit)
    except InputError:
        return []
    row = {
        "chi_square": test.statistic,
        "df": test.df,
        "p_value": test.p_value,
        "reading": _CALIBRATION[calibration_finding(test)],
    }
    return [Table("Goodness of fit", pd.DataFrame(row, pd.Index(["Hosmer-Lemeshow"], name="test")))]


def _hits(fit: LogitFit) -> list[Block]:
    if not fit.sources:
        return []
    found = hits_and_misses(fit)
    auc = "" if found.auc is None else f", and the AUC is {fixed(found.auc, 3)}"
    said = (
        f"Rows are the true classes, and columns the likeliest. {percent(found.accuracy)} are right{auc}. "
        "These are the fitted rows, which flatters the model: Classification scores it on held-out rows."
    )
    table = found.table.copy()
    table.insert(table.shape[1], "Total", found.table.sum(axis=1), allow_duplicates=True)
    table.insert(table.shape[1], "Right", [percent(share) for share in found.recall], allow_duplicates=True)
    return [Table("Classification table", table, said, statistics=False)]


def _power(fit: RegressionFit) -> CheckResult:
    found = box_cox(fit)
    power, low, high = (fixed(value, 2) for value in (found.power, *found.interval))
    interval = f"{percent(fit.level, 0)} CI {low} to {high}"
    if not found.test.significant and not found.is_bounded:
        said = "No sign that a power of the response would fit better."
    elif not found.is_bounded:
        said = f"The best power of the response is near {power}, or beyond those tried."
    else:
        said = f"The best power of the response is {power} ({interval}); 1 is none, and 0 the logarithm."
    return (found.test.statistic, found.test.p_value), said


def _linearity(fit: LogitFit) -> list[Block]:
    table = bends_of(fit)
    if table.empty:
        return []
    bent = significant_rows(table)
    said = (
        f"The logit bends along {listed(told_apart(bent, MAX_NAME))}."
        if bent
        else "No sign that the logit bends along any of them."
    )
    method = "Each is tested by adding its next power."
    if len(table) < (count := len(next_powers(fit))):
        method += f" Of the {count:,} numeric predictors, these are the likeliest to bend."
    table = table.rename(columns={"statistic": "f" if fit.groups else "chi_square"})
    return [Table("Linear in the logit?", table, f"{method} {said}")]


def _reading(
    check: Callable[[RegressionFit], readings.Check[Any]], words: dict[str, str], fit: RegressionFit
) -> CheckResult:
    found = check(fit)
    return (found.test.statistic, found.test.p_value), words[found.finding]


def _normality(fit: RegressionFit) -> CheckResult:
    figures, said = _reading(readings.check_normality, _NORMALITY, fit)
    if fit.n_rows > diagnostics.SHAPIRO_MAX_ROWS:
        return figures, f"{said} Tested on a sample of {diagnostics.SHAPIRO_MAX_ROWS:,}."
    return figures, said


def _outlier(fit: RegressionFit, data: Dataset) -> CheckResult:
    figures, said = _reading(readings.check_outlier, _OUTLIER, fit)
    (label,) = data.row_labels([fit.rows.index[diagnostics.worst_fitted(fit)]])
    return figures, said.format(row=quoted(label))
