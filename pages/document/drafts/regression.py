"""A regression's methods and results."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from core.models.fit import Fit
from core.models.improvements import significant_rows
from core.models.logit import LogitFit
from core.models.odds import readable_odds
from core.models.terms import Term
from core.models.verdict import Interaction, judge, judge_interactions, significant_only_alone
from core.problems import InputError, counted, listed, quoted
from core.regression import RegressionFit, readings

from ..analysis import Analysis
from ..bends import bends_of
from ..formats import fixed, number, p_phrase, percent, plain_number
from ..logit import brant_of
from ..sentences import describe_by_group, describe_effect, describe_interaction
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
_DOUBTS = {
    "bent": "The residuals bent along the fitted values (Tukey's test), so the model may lack a term.",
    "uneven": "The residuals' spread was uneven (Breusch-Pagan test), so these intervals and p-values may be wrong.",
    "fails": "Brant's test rejected proportional odds, so one odds ratio does not hold at every cut.",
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
        said.append("A predictor counts as clear if it was significant at the 5% level after Holm's correction.")
    return said


def _classes(fit: LogitFit) -> str:
    if fit.kind == "logistic":
        return f"Odds are those of {quoted(fit.classes[1])} against {quoted(fit.classes[0])}."
    if fit.kind == "cumulative":
        return f"The classes ran from {quoted(fit.classes[0])} to {quoted(fit.classes[-1])}; odds are of a higher one."
    return f"The reference class was {quoted(fit.classes[0])}."


def _results(fit: Fit) -> list[str]:
    verdict, interactions = judge(fit), judge_interactions(fit)
    said = [_FINDINGS[verdict.finding].format(response=quoted(fit.response), test=_overall(fit))]
    on_interactions, told = _interactions(fit, interactions)
    clear = [name for name in verdict.clear if name not in told]
    said += [*on_interactions, *(_effect(fit, name) for name in clear[:_MAX_EFFECTS])]
    if others := clear[_MAX_EFFECTS:]:
        said.append(f"There was also a clear relation with {listed(others, MAX_NAMED)}.")
    interacting = {name for each in interactions if each.clear for name in each.names}
    alone = significant_only_alone(fit) if verdict.finding in ("clear", "shared") else []
    borderline = [name for name in alone if name not in interacting][:_MAX_EFFECTS]
    said += [_borderline(fit, name) for name in borderline]
    mentioned = {*verdict.clear, *borderline, *interacting}
    unclear = [name for name in fit.predictor_tests.index if name not in mentioned]
    if verdict.clear and unclear:
        names = listed(unclear, MAX_NAMED, joined_by="or")
        said.append(f"Beside the others, and after Holm's correction, there was no clear relation with {names}.")
    return [*said, *_doubts(fit)] if fit.sources and not fit.perfect else said


def _interactions(fit: Fit, interactions: list[Interaction]) -> tuple[list[str], set[str]]:
    """Also gives the predictors that these sentences tell of, as an average over the groups would only mislead."""
    said, told = [], set[str]()
    for interaction in interactions[:_MAX_EFFECTS]:
        by_group = describe_by_group(fit, interaction) if interaction.clear else []
        said += [describe_interaction(interaction, among=len(interactions)), *by_group]
        told.update(interaction.names if by_group else ())
    return said, told


def _overall(fit: Fit) -> str:
    test = fit.overall_test
    if fit.groups:
        statistic = f"F({test.df}, {fit.groups.count - test.df})"
    else:
        statistic = f"χ²({test.df})" if fit.df_test is None else f"F({test.df}, {fit.df_test})"
    measure = "McFadden's R²" if isinstance(fit, LogitFit) else "R²"
    return f"{statistic} = {number(test.statistic)}, {p_phrase(test.p_value)}, {measure} = {fixed(fit.r_squared, 3)}"


def _effect(fit: Fit, name: str) -> str:
    if said := _one_estimate(fit, name):
        return said
    adjusted = p_phrase(fit.predictor_tests["p_adjusted"][name])
    relation = f"There was a clear relation with {quoted(name)} (all its terms together, adjusted {adjusted})."
    sentences = [relation, describe_effect(fit, name)]
    if len(fit.predictor_tests) > 1:
        sentences.append("Those figures are adjusted for the other predictors.")
    return " ".join(sentences)


def _borderline(fit: Fit, name: str) -> str:
    size = _one_estimate(fit, name) or describe_effect(fit, name)
    own, adjusted = (p_phrase(fit.predictor_tests[column][name]) for column in ("p_value", "p_adjusted"))
    return f"{size} That was significant by its own test ({own}), but not after Holm's correction ({adjusted})."


def _one_estimate(fit: Fit, name: str) -> str:
    """Empty unless the predictor has one term, as only then does one estimate tell its effect."""
    j = fit.inputs.position(name)
    terms = [term for term in fit.design.terms if any(k == j for k, _ in term)]
    if len(terms) > 1 or fit.kind == "multinomial":
        return ""
    return _logged_term(fit, name, terms[0]) if j in fit.design.logged else _single_term(fit, terms[0])


def _logged_term(fit: Fit, name: str, term: Term) -> str:
    """One unit of a logarithm is too large a step to picture."""
    row = fit.coefficients.iloc[_position(fit, term)]
    size, interval = number(row["estimate"]), _interval(fit, row["ci_low"], row["ci_high"], row["p_value"])
    said = describe_effect(fit, name).removesuffix(".")
    return f"{said} (for its logarithm, b = {size}, {interval})." if np.isfinite(row["estimate"]) else ""


def _interval(fit: Fit, low: float, high: float, p_value: float) -> str:
    return f"{percent(fit.level, 0)} CI {number(low)} to {number(high)}, {p_phrase(p_value)}"


def _position(fit: Fit, term: Term) -> int:
    """Among the coefficients. A cumulative logit's have no intercept."""
    return fit.design.terms.index(term) - (1 if fit.kind == "cumulative" else 0)


def _single_term(fit: Fit, term: Term) -> str:
    """Empty if its estimate or interval is not finite."""
    ((j, _),) = term
    variable, position = fit.inputs.variables[j], _position(fit, term)
    row, per = fit.coefficients.iloc[position], 1.0
    sizes = row[["estimate", "ci_low", "ci_high"]].to_numpy(float)
    if isinstance(fit, LogitFit):
        per, *odds = readable_odds(fit).iloc[position][["per", "odds_ratio", "odds_low", "odds_high"]]
        sizes = np.array(odds)
    if not np.isfinite(sizes).all():
        return ""
    size, interval = number(sizes[0]), _interval(fit, sizes[1], sizes[2], row["p_value"])
    if variable.levels:
        step = f"Going from {quoted(variable.levels[0])} to {quoted(variable.levels[1])} in {quoted(variable.name)}"
    else:
        step = f"Each further {'unit' if per == 1 else plain_number(per)} of {quoted(fit.design.label(term))}"
    if isinstance(fit, LogitFit):
        top = quoted(fit.classes[-1])
        outcome = top if fit.kind == "logistic" else f"a class nearer {top}"
        return f"{step} went with {size} times the odds of {outcome} ({interval})."
    response, direction = quoted(fit.response), "higher" if row["estimate"] > 0 else "lower"
    if isinstance(fit, RegressionFit) and fit.log_response:
        change = number(100 * abs(np.asarray(fit.percent_changes)[position]), 3)
        return f"{step} went with a {change}% {direction} {response} (on the log scale b = {size}, {interval})."
    return f"{step} went with a {direction} {response} (b = {size}, {interval})."


def _doubts(fit: Fit) -> list[str]:
    """The failed checks that bear on the figures just quoted, whether or not the report has the diagnostics."""
    checks: list[Callable[[Any], Any]] = []
    if isinstance(fit, RegressionFit):
        checks = [readings.check_bend, readings.check_spread]
    elif fit.kind == "cumulative":
        checks = [brant_of]
    said = []
    for check in checks:
        with suppress(InputError):
            if doubt := _DOUBTS.get(check(fit).finding):
                said.append(doubt)
    if bent := significant_rows(bends_of(fit)):
        said.append(f"The effect of {listed(bent, MAX_NAMED)} bent in a way that the model missed.")
    return said
