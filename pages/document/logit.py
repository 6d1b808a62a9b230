"""A logit's tables, as the Regression and Classification pages both show them."""

from collections.abc import Callable

import pandas as pd

from core.models.fit import Fit
from core.models.improvements import significant_rows
from core.models.logit import LogitFit
from core.models.odds import readable_odds
from core.models.proportional_odds import brant_test, free_slopes_test
from core.problems import listed, quoted

from .analysis import once_a_fit
from .blocks import Block, CheckResult, Table, note, table_of_checks
from .formats import fixed, percent

_ODDS = {
    "holds": "No sign that the slopes differ between the cuts.",
    "fails": "The slopes differ between the cuts: try a square, or take the classes as unordered.",
    "thin": "No verdict: the classes or groups are too thin for this test to be trusted.",
}
_BOUNDARY = "Some free slopes are infinite, so the test is only a rough guide."

# The advice and the tables both ask for these.
brant_of, free_slopes_of = once_a_fit(brant_test), once_a_fit(free_slopes_test)


def coefficient_remarks(fit: Fit) -> list[str]:
    """What a reader must know to quote any model's coefficients."""
    level = percent(fit.level, 0)
    remarks = [f"Intervals are {level}." if fit.is_linear else f"Intervals are Wald's, at {level}."]
    if fit.groups:
        remarks.append(f"Errors are clustered by the {fit.groups.count:,} groups of {quoted(fit.groups.name)}.")
    references = [
        f"{variable.name}: {variable.levels[0]}"
        for j, variable in enumerate(fit.inputs.variables)
        if variable.levels and ((j, 0),) not in fit.design.terms
    ]
    if references:
        remarks.append(f"Reference levels: {'; '.join(references)}.")
    return remarks


def coefficient_blocks(fit: LogitFit) -> list[Block]:
    """The coefficients, and the thresholds where there are some. Separation may leave none, and a notice says so."""
    statistic, odds = {"statistic": "t" if fit.groups else "z"}, readable_odds(fit)
    if (odds["per"].dropna() == 1).all():
        odds = odds.drop(columns="per")
    table = (
        fit.coefficients.iloc[:, :4]
        .rename(columns=statistic)
        .assign(**{name: odds[name].to_numpy() for name in odds.columns})
    )
    meanings = {
        "logistic": f"Estimates are log odds of {quoted(fit.classes[-1])}.",
        "cumulative": f"A positive estimate moves cases towards {quoted(fit.classes[-1])}.",
        "multinomial": f"Estimates are log odds of each class against {quoted(fit.classes[0])}.",
    }
    remarks = " ".join([meanings[fit.kind], *coefficient_remarks(fit)])
    blocks: list[Block] = []
    if table["estimate"].notna().any():
        blocks.append(Table("Coefficients", table, remarks, whole=True))
    if fit.thresholds["estimate"].notna().any():
        thresholds = fit.thresholds.drop(columns=["statistic", "p_value"]).rename_axis("cut")
        blocks.append(Table("Thresholds", thresholds, "θ, in logit P(Y ≤ k) = θ − x′β."))
    return blocks


def tests_by_term(fit: Fit, *, in_order: bool) -> tuple[pd.DataFrame, str]:
    """The table, and what kind of tests it holds."""
    if in_order:
        return fit.sequential_tests, "Each term is tested after those above it (type I)."
    return fit.term_tests, "Each term is tested after all others that do not contain it (type II)."


def likelihood_remark(fit: Fit) -> str:
    return f"Log-likelihood {fixed(fit.log_likelihood, 2)}, AIC {fixed(fit.aic, 2)}, BIC {fixed(fit.bic, 2)}."


def fit_blocks(fit: LogitFit, *, in_order: bool = False) -> list[Block]:
    """The tests of the whole model and of each term, above the measures of fit."""
    deviance = f"Deviance {fixed(-2 * fit.log_likelihood, 2)}"
    if not fit.sources:
        return [note(f"{deviance}. {likelihood_remark(fit)}")]
    tests = pd.DataFrame([vars(fit.overall_test)], ["Model"])[["df", "statistic", "p_value"]]
    remarks = ["Wald tests that allow for the groups." if fit.groups else "Likelihood-ratio tests."]
    if len(fit.sources) > 1:
        by_term, kind = tests_by_term(fit, in_order=in_order)
        tests = pd.concat([tests, by_term])
        remarks.append(kind)
    remarks.append(f"{deviance}, against {fixed(-2 * fit.null_log_likelihood, 2)} with no predictor.")
    table = tests.rename(columns={"statistic": "f" if fit.groups else "chi_square"}).rename_axis("source")
    return [Table("Analysis of deviance", table, " ".join([*remarks, likelihood_remark(fit)]), whole=True)]


def proportional_odds_blocks(fit: LogitFit) -> list[Block]:
    """Nothing, unless the logit is cumulative and has a predictor."""
    if fit.kind != "cumulative" or not fit.sources:
        return []
    by_term: list[Block] = []

    def brant() -> CheckResult:
        found = brant_of(fit)
        differing = significant_rows(found.by_term)
        said = f"The slopes of {listed(differing)} differ between the cuts." if differing else "No one term stands out."
        if found.by_term["p_value"].isna().any():
            said += " A p-value is withheld where the classes are too thin to trust it."
        by_term.append(Table("Brant's test by predictor", found.by_term, said))
        return (found.overall.statistic, found.overall.df, found.overall.p_value), _ODDS[found.finding]

    def free_slopes() -> CheckResult:
        found = free_slopes_of(fit)
        said = f"{_ODDS[found.finding]} {_BOUNDARY}" if found.on_boundary else _ODDS[found.finding]
        return (found.test.statistic, found.test.df, found.test.p_value), said

    checks: dict[str, Callable[[], CheckResult]] = {"Brant": brant, "Free slopes": free_slopes}
    return [table_of_checks("Proportional odds", "test", ["statistic", "df", "p_value"], checks), *by_term]
