"""The Regression page in R."""

from collections.abc import Mapping
from typing import Any

from core.models.fit import Fit
from core.models.logit import LogitFit
from core.regression import RegressionFit

from ..analysis import Analysis
from .models import (
    COMPLETE_ROWS,
    MEASURES,
    SEPARATED,
    clustered,
    coefficient_tests,
    logit_lines,
    right_side,
    term_tests,
)
from .syntax import r_call
from .table import RScript, RTable, unused_name


def script(analysis: Analysis[Fit], _: Mapping[str, Any]) -> RScript:
    fit, without = analysis.result, analysis.call.arguments.get("without") or ()
    columns = {variable.name: variable.levels for variable in (fit.sample.response, *fit.inputs.variables)}
    if weights := fit.sample.weights:
        columns[weights.name] = None
    groups = fit.groups.name if fit.groups else None
    left_out = unused_name("left_out", [*columns, groups])
    added = {left_out: lambda frame: frame.index.isin(without).astype(int)} if without else {}
    table = RTable(page=analysis.page, columns=columns, groups=groups, added=added)
    names, lines = table.names, []
    if without:
        lines.append(f"d <- subset(d, {names[left_out]} == 0)")
    if weights:
        lines.append(f"d <- subset(d, {names[weights.name]} > 0)")
    lines += [COMPLETE_ROWS, ""]
    if isinstance(fit, RegressionFit):
        return RScript(table, [*lines, *_least_squares(fit, names)])
    if isinstance(fit, LogitFit) and fit.separated:
        lines.append(SEPARATED)
    own_groups = names[groups] if groups else None
    model = logit_lines(fit.kind, names[fit.response], fit.design, names, groups=own_groups, level=fit.level)
    return RScript(table, [*lines, *model])


def _least_squares(fit: RegressionFit, names: Mapping[str, str]) -> list[str]:
    response = f"log({names[fit.response]})" if fit.log_response else names[fit.response]
    weights = f"weights = {names[fit.sample.weights.name]}" if fit.sample.weights else ""
    # With its usual tolerance, R takes the cube of a year for a copy of the lower powers.
    tolerance = "tol = 1e-12" if fit.kept.all() and any(len(term) > 2 for term in fit.design.terms) else ""
    lines = [r_call("fit <- lm", f"{response} ~ {right_side(fit.design, names)}", "data = d", weights, tolerance)]
    if fit.groups:
        groups = names[fit.groups.name]
        lines.append("summary(fit)  # its errors ignore the groups")
        lines += clustered(f'sandwich::vcovCL(fit, cluster = d${groups}, type = "HC1")', groups, fit.level)
    elif fit.robust:
        lines += ["summary(fit)  # its errors are not robust", 'V <- sandwich::vcovHC(fit, type = "HC3")']
        lines += coefficient_tests(fit.level)
        if fit.pinned_rows.any():
            lines.append("# R has no HC3 errors where a row has leverage 1. Chalkstat gives it the common variance.")
        elif fit.kept.all():
            lines += term_tests(fit.design, "car::Anova(fit, vcov. = V)")
    else:
        lines += ["summary(fit)", f"confint(fit, level = {fit.level})"]
        if not fit.perfect:
            lines += term_tests(fit.design, "car::Anova(fit)")
    return [
        *lines,
        MEASURES,
        "# anova(fit) tests the terms in order, and plot(fit) draws the diagnostics.",
        "# predict(fit, new_rows) predicts.",
    ]
