"""A regression's methods and results."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.models.fit import Fit
from core.models.logit import LogitFit
from core.models.verdict import judge
from core.problems import counted, listed, quoted
from core.regression import RegressionFit

from ..analysis import Analysis
from ..formats import fixed, number, p_phrase, percent
from .common import MAX_NAMED, Draft, describe_terms, rows_used

_MODELS = {
    "least squares": "linear regression (least squares)",
    "logistic": "logistic regression",
    "cumulative": "a cumulative logit model with proportional odds",
    "multinomial": "multinomial logistic regression",
}
_FINDINGS = {
    "no_predictors": "The model has no predictors, so there is none to test.",
    "perfect": "The model fits every row exactly, which leaves no error to test it against.",
    "untestable": "The model as a whole could not be tested on these rows.",
    "chance": "The model did not predict {response} better than chance would ({test}).",
    "shared": (
        "Together the predictors were related to {response} ({test}), but no single one stood out once their number "
        "was allowed for."
    ),
    "clear": "The model predicted {response} better than chance would ({test}).",
}
_MAX_EFFECTS = 5


def draft(analysis: Analysis[Fit], _: Mapping[str, Any]) -> Draft:
    return Draft(methods=" ".join(_methods(analysis)), results=" ".join(_results(analysis.result)))


def _methods(analysis: Analysis[Fit]) -> list[str]:
    fit = analysis.result
    response = f"the natural logarithm of {quoted(fit.response)}" if fit.log_response else quoted(fit.response)
    predictors = listed(fit.inputs.names, MAX_NAMED) or "a constant alone"
    said = [
        f"We modelled {response} on {predictors} by {_MODELS[fit.kind]}, using "
        f"{rows_used(fit.n_rows, len(analysis.data.frame))}.",
        *describe_terms(fit.terms),
    ]
    if isinstance(fit, LogitFit):
        said.append(_classes(fit))
    if fit.sample.weights:
        said.append(f"Rows were weighted by {quoted(fit.sample.weights.name)}.")
    if fit.groups:
        groups = counted(fit.groups.count, "group")
        said.append(f"Standard errors were clustered by {quoted(fit.groups.name)} ({groups}).")
    elif isinstance(fit, RegressionFit) and fit.robust:
        said.append("Standard errors were robust to uneven spread (HC3).")
    said += map(str, fit.notices)
    if len(fit.inputs.names) > 1:
        said.append("Predictors are reported if they were significant at the 5% level after Holm's correction.")
    return said


def _classes(fit: LogitFit) -> str:
    if fit.kind == "logistic":
        return f"Odds are those of {quoted(fit.classes[1])} against {quoted(fit.classes[0])}."
    if fit.kind == "cumulative":
        return f"The classes ran from {quoted(fit.classes[0])} to {quoted(fit.classes[-1])}; odds are of a higher one."
    return f"The reference class was {quoted(fit.classes[0])}."


def _results(fit: Fit) -> list[str]:
    verdict = judge(fit)
    said = [_FINDINGS[verdict.finding].format(response=quoted(fit.response), test=_overall(fit))]
    said += [_effect(fit, name) for name in verdict.clear[:_MAX_EFFECTS]]
    if others := verdict.clear[_MAX_EFFECTS:]:
        said.append(f"There was also a clear relation with {listed(others, MAX_NAMED)}.")
    if verdict.clear and (unclear := [name for name in fit.predictor_tests.index if name not in verdict.clear]):
        names = listed(unclear, MAX_NAMED, joined_by="or")
        said.append(f"Beside the others, and after Holm's correction, there was no clear relation with {names}.")
    return said


def _overall(fit: Fit) -> str:
    test = fit.overall_test
    if fit.groups:
        statistic = f"F({test.df}, {fit.groups.count - test.df})"
    else:
        statistic = f"χ²({test.df})" if fit.df_test is None else f"F({test.df}, {fit.df_test})"
    measure = "McFadden's R²" if isinstance(fit, LogitFit) else "R²"
    return f"{statistic} = {number(test.statistic)}, {p_phrase(test.p_value)}, {measure} = {fixed(fit.r_squared, 3)}"


def _effect(fit: Fit, name: str) -> str:
    """One estimate tells a predictor's effect only if the predictor has one term."""
    j = fit.inputs.position(name)
    terms = [term for term in fit.design.terms if any(k == j for k, _ in term)]
    adjusted = p_phrase(fit.predictor_tests["p_adjusted"][name])
    in_general = f"There was a clear relation with {quoted(name)} (all its terms together, adjusted {adjusted})."
    if len(terms) > 1 or fit.kind == "multinomial":
        return in_general
    row = fit.coefficients.iloc[fit.design.terms.index(terms[0]) - (fit.kind == "cumulative")]
    columns = (
        ["odds_ratio", "odds_low", "odds_high"] if isinstance(fit, LogitFit) else ["estimate", "ci_low", "ci_high"]
    )
    size, low, high = row[columns]
    if not np.isfinite([size, low, high]).all():
        return in_general
    interval = f"{percent(fit.level, 0)} CI {number(low)} to {number(high)}, {p_phrase(row['p_value'])}"
    if levels := fit.inputs.variables[j].levels:
        step = f"Going from {quoted(levels[0])} to {quoted(levels[1])} in {quoted(name)}"
    else:
        step = f"Each further unit of {quoted(fit.design.label(terms[0]))}"
    if isinstance(fit, LogitFit):
        return f"{step} went with odds {number(size)} times as high ({interval})."
    response = quoted(f"ln({fit.response})" if fit.log_response else fit.response)
    direction = "higher" if size > 0 else "lower"
    return f"{step} went with a {direction} {response} (b = {number(size)}, {interval})."
