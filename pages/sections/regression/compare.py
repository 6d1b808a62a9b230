"""Models that the user kept, side by side, and the columns that would add most to the current one."""

import pandas as pd

from core.models.nested import ModelComparison, line_up_models
from core.problems import quoted
from core.regression import RegressionFit
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Table, Text, note, notice_blocks, or_notice
from pages.document.formats import ABSENT, fixed, number, p_phrase

from .candidates import candidate_blocks, draw_candidates
from .kept import CompareOptions, compared_models, draw_models, fitted_models, formula
from .sidebar import Regression


def _comparison(analysis: Regression, options: CompareOptions) -> list[Block]:
    fits, problems = fitted_models(analysis, options)
    if len(fits) < 2:
        return notice_blocks(problems)
    found, names = line_up_models(list(fits.values())), pd.Index([f"Model {n}" for n in fits], name="model")
    marked = [] if found.preference.disputed else [found.preference.smallest_as_good]
    return [
        Text(_verdict(found, names)),
        Table("Models", _measures(found).set_axis(names), _method(found), marked=marked),
        *notice_blocks([*problems, *found.notices]),
        Table(
            "Coefficients by model",
            _coefficients(found).set_axis(names, axis=1),
            "Standard errors are in brackets.",
            statistics=False,
            whole=True,
        ),
    ]


def _measures(found: ModelComparison) -> pd.DataFrame:
    first, table = found.fits[0], found.table.drop(columns="n_rows").dropna(axis=1, how="all")
    if isinstance(first, RegressionFit):
        fits = [fit for fit in found.fits if isinstance(fit, RegressionFit)]
        # With these a test can be worked by hand, as from R's `anova`.
        misfit = {"df_residual": [fit.df_residual for fit in fits], "sse": [fit.sse for fit in fits]}
        table = table.drop(columns="n_parameters")
        table.insert(1, "adjusted_r_squared", [fit.adjusted_r_squared for fit in fits])
        table = pd.concat([pd.DataFrame(misfit, table.index), table], axis=1)
        return table.rename(columns={"statistic": "f_change", "cv_error": "cv_rmse"})
    table.insert(1, "model_deviance", [-2 * fit.log_likelihood for fit in found.fits])
    statistic = "f" if first.groups else "chi_square"
    return table.rename(columns={"r_squared": "mcfadden", "statistic": statistic, "cv_error": "cv_log_loss"})


def _coefficients(found: ModelComparison) -> pd.DataFrame:
    estimates, errors = found.side_by_side("estimate"), found.side_by_side("std_error")
    cells = [
        [ABSENT if pd.isna(b) else f"{number(b)} ({number(error, 3)})" for b, error in zip(*pair, strict=True)]
        for pair in zip(estimates.to_numpy(), errors.to_numpy(), strict=True)
    ]
    return pd.DataFrame(cells, estimates.index, estimates.columns)


def _verdict(found: ModelComparison, names: pd.Index) -> str:
    preference, tests = found.preference, found.table["p_value"]
    best, smallest = names[preference.best], names[preference.smallest_as_good]
    if preference.beats_all:
        said = f"{best} predicts held-out rows clearly best."
    elif found.fits[preference.smallest_as_good].n_parameters >= found.fits[preference.best].n_parameters:
        said = f"{best} predicts held-out rows best, though not by a clear margin."
    else:
        said = f"{best} predicts held-out rows best, but not clearly better than the smaller {smallest}."
    if pd.isna(p := tests.iloc[-1]):
        aic = found.table["aic"].set_axis(names).dropna().sort_values()
        if len(aic) < 2:
            return said
        return f"{said} {aic.index[0]} has the lowest AIC, by {fixed(aic.iloc[1] - aic.iloc[0], 1)}."
    smaller, larger = names[-2:]
    if found.fits[-1].n_parameters <= found.fits[-2].n_parameters:
        smaller, larger = larger, smaller
    if found.tests[-1].significant:
        return f"{said} The terms that {larger} adds to {smaller} fit more than chance would ({p_phrase(p)})."
    return f"{said} The terms that {larger} adds to {smaller} fit no more than chance could ({p_phrase(p)})."


def _method(found: ModelComparison) -> str:
    said = ["A model is tested against the one above it where one is nested in the other."]
    if found.table["p_value"].count() > 1 and isinstance(found.fits[0], RegressionFit):
        said.append("Each F is of its pair alone; R's anova() of several uses the largest one's variance.")
    if not found.preference.disputed:
        said.append("The marked model is the smallest that predicts about as well as any.")
    if groups := found.fits[0].groups:
        said.append(f"The rows of each {quoted(groups.name)} are held out together.")
    if found.mixed_scales:
        said.append("AIC, BIC and the error are all in the response's own units. R² and the residual SS are not.")
    return " ".join(said)


def _blocks(analysis: Regression, options: CompareOptions) -> list[Block]:
    blocks: list[Block] = []
    if len(models := compared_models(analysis, options)) > 1:
        blocks += [note(f"Model {n}: {formula(model)}") for n, model in enumerate(models, 1)]
    return [
        *blocks,
        *or_notice(lambda: _comparison(analysis, options)),
        *candidate_blocks(analysis),
    ]


def _draw(page: Page, analysis: Regression, form: Form[CompareOptions]) -> None:
    draw_models(page, analysis, form)
    page.show(_comparison, analysis, form.values)
    draw_candidates(page, analysis)


COMPARE = Tab("compare", "Compare", CompareOptions, build=_blocks, draw=_draw)
