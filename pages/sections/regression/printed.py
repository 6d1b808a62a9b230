"""The lines of the script that print what the report holds."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from core.models.effects import MAX_AVERAGED_ROWS, MAX_PAIRED_LEVELS, average_predictions, pairwise_differences
from core.models.improvements import bends, candidate_columns
from core.models.nested import line_up_models
from core.models.odds import readable_odds
from core.models.proportional_odds import brant_test, free_slopes_test
from core.models.verdict import effect_size, judge
from core.problems import InputError
from core.regression import LogitFit, RegressionFit, diagnostics, partial, readings
from core.regression.box_cox import box_cox, has_box_cox
from core.regression.logit_views import hits_and_misses, hosmer_lemeshow
from core.regression.slopes import has_one_slope, slopes_by
from pages.document.analysis import Call
from pages.document.script import changed_arguments

from . import candidates, effects, kept
from .diagnostics import DiagnosticOptions
from .estimates import EstimateOptions
from .sidebar import Regression

_LEAST_SQUARES_CHECKS = (
    readings.check_bend,
    readings.check_spread,
    readings.check_normality,
    readings.check_outlier,
    readings.check_serial,
)

USES: list[Callable[..., Any]] = [
    *_LEAST_SQUARES_CHECKS,
    average_predictions,
    bends,
    box_cox,
    brant_test,
    candidate_columns,
    diagnostics.compare_fits,
    diagnostics.most_influential,
    effect_size,
    free_slopes_test,
    hits_and_misses,
    hosmer_lemeshow,
    judge,
    line_up_models,
    pairwise_differences,
    partial.correlations,
    partial.dfbetas,
    readable_odds,
    readings.check_overlap,
    readings.result_or_reason,
    slopes_by,
]


def printed(analysis: Regression) -> list[str]:
    return [*_estimates(analysis), *_effects(analysis), *_comparison(analysis), *_diagnostics(analysis)]


def _estimates(analysis: Regression) -> list[str]:
    fit, lines = analysis.result, ["# Verdict", "judge(result)", "# Coefficients", "result.coefficients"]
    lines += ["# Tests by predictor", "result.predictor_tests"]
    if fit.terms.interactions:
        lines += ["# Interactions", "result.interaction_tests"]
    if isinstance(fit, LogitFit):
        lines += ["# Odds ratios", "readable_odds(result)"]
        if fit.kind == "cumulative":
            lines += ["# Thresholds", "result.thresholds"]
        lines += ["# McFadden's and Nagelkerke's R²", "result.mcfadden_r_squared, result.nagelkerke_r_squared"]
        lines += ["# The whole model", "result.overall_test"]
        lines += ["# Deviance and null deviance", "-2 * result.log_likelihood, -2 * result.null_log_likelihood"]
    else:
        lines += ["# Standardised estimates", "result.standardised"]
        if fit.log_response:
            lines += ["# Changes in the response", "result.percent_changes"]
        lines += ["# R², adjusted R² and σ", "result.r_squared, result.adjusted_r_squared, result.sigma"]
        lines += ["# Analysis of variance", "result.anova"]
    lines += ["# Log-likelihood, AIC and BIC", "result.log_likelihood, result.aic, result.bic"]
    tests = "result.sequential_tests" if analysis.options(EstimateOptions).in_order else "result.term_tests"
    if isinstance(fit, RegressionFit) and fit.sources:
        tests += ".eval('mean_sq = sum_sq / df')"
    return [*lines, "# Tests by term", tests]


def _effects(analysis: Regression) -> list[str]:
    fit, lines = analysis.result, []
    for name in effects.drawn_names(fit, analysis.options(effects.EffectOptions)):
        arguments = f"result, {name!r}"
        if by := effects.partner(fit, name):
            arguments += f", by={by!r}"
        if not fit.is_linear and fit.n_rows > MAX_AVERAGED_ROWS:
            arguments += f", max_rows={MAX_AVERAGED_ROWS}"
        lines += [f"effect = average_predictions({arguments})", f"effect_size(result, {name!r})", "effect.table"]
        if fit.log_response:
            lines.append("effect.table.drop(columns='std_error').transform('exp')")
        if 1 < len(fit.inputs.variables[fit.inputs.position(name)].levels or ()) <= MAX_PAIRED_LEVELS:
            lines.append("pairwise_differences(effect)")
            if fit.log_response:
                lines.append("pairwise_differences(effect)['estimate'].transform('expm1')")
        if by and has_one_slope(fit, name):
            lines.append(f"slopes_by(result, {name!r}, {by!r})")
    return ["# Effects", *lines] if lines else []


def _comparison(analysis: Regression) -> list[str]:
    options, lines = analysis.options(kept.CompareOptions), []
    models, fits = kept.compared_models(analysis, options), kept.fitted_models(analysis, options)[0]
    if len(fits) > 1:
        lines += [f"model_{n} = {_refit(analysis, kept.model_arguments(analysis, models[n - 1]))}" for n in fits]
        lines.append(f"compared = line_up_models([{', '.join(f'model_{n}' for n in fits)}])")
        lines += ["# Models", "compared.table", "compared.preference"]
        if analysis.result.kind == "least squares":
            lines.append("[(fit.df_residual, fit.sse, fit.adjusted_r_squared) for fit in compared.fits]")
        else:
            lines.append("[-2 * fit.log_likelihood for fit in compared.fits]")
        lines.append("# Coefficients by model")
        lines += ["compared.side_by_side('estimate')", "compared.side_by_side('std_error')"]
    if names := candidates.searched_columns(analysis):
        lines += ["# Columns that would add most", f"candidate_columns(result, frame, {names!r})"]
    return lines


def _diagnostics(analysis: Regression) -> list[str]:
    fit = analysis.result
    if fit.perfect:
        return []
    if isinstance(fit, LogitFit):
        lines = [
            "hits = hits_and_misses(result)",
            "# Classification table",
            "hits",
            "hits.table.sum(axis=1), 100 * hits.recall",
        ]
        lines += ["# Linear in the logit?", "bends(result)"]
        if fit.kind == "logistic":
            lines += ["# Goodness of fit", *_checked(hosmer_lemeshow)]
        if fit.kind == "cumulative":
            lines += ["# Proportional odds", *_checked(brant_test, free_slopes_test)]
    else:
        lines = ["# Tests of the assumptions", *_checked(*_LEAST_SQUARES_CHECKS)]
        if has_box_cox(fit):
            lines += _checked(box_cox)
        lines += ["# Correlations with the response", "correlations(result)"]
        lines += ["# DFBETAS", "dfbetas(result, most_influential(result, 5))"]
    lines += ["# Most influential rows", "result.rows.iloc[most_influential(result, 5)]"]
    lines += ["# Variance inflation", *_checked(readings.check_overlap)]
    # Listing the rows that could be left out takes a pass over all of them.
    if "without" in analysis.data.choices(analysis.page) and (numbers := analysis.options(DiagnosticOptions).without):
        without = [row - 1 for row in numbers]
        with suppress(InputError):
            diagnostics.compare_fits(fit, analysis.call.run(analysis.data, without=without))
            lines += [
                "# Refit",
                f"compare_fits(result, {_refit(analysis, analysis.call.arguments | {'without': without})})",
            ]
    return lines


def _checked(*checks: Callable[[Any], object]) -> list[str]:
    return [f"result_or_reason({check.__name__}, result)" for check in checks]


def _refit(analysis: Regression, arguments: dict[str, Any]) -> str:
    changed = changed_arguments(Call(analysis.call.function, arguments))
    return f"fit_regression(frame, {', '.join(f'{name}={value!r}' for name, value in changed.items())})"
