"""Predictions for new cases, the error on a second file, and the fitted values of the model's own rows."""

from functools import partial

import pandas as pd
from streamlit.delta_generator import DeltaGenerator

from core.models.fit import Fit
from core.problems import counted, quoted
from core.regression import LogitFit, RegressionFit
from core.regression.new_errors import errors_on_new_rows
from core.tables.export import side_by_side, to_csv
from core.tables.steps import Step, model_columns
from pages.controls.folds import open_expander
from pages.controls.forms import Form
from pages.controls.new_cases import CaseOptions, Scoring, draw_new_cases, new_case_blocks
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Block, Table, note
from pages.document.formats import percent
from pages.render.display import download, show

from .sidebar import Regression

_IN_OWN_UNITS = ["median", "median_low", "median_high", "new_low", "new_high", "fit", "std_error"]


def _scoring(analysis: Regression) -> Scoring:
    fit = analysis.result
    optional = [fit.response, fit.sample.weights.name] if fit.sample.weights else [fit.response]
    return Scoring(
        "Predictions", fit.inputs, partial(_predict, fit), optional=optional, summary=partial(_test_error, fit)
    )


def _predict(fit: Fit, cases: pd.DataFrame) -> pd.DataFrame:
    results = fit.predict(cases)
    if fit.log_response:
        return results[[*_IN_OWN_UNITS, "extrapolated", "note"]].rename(columns={"fit": "logged_fit"})
    if fit.kind == "logistic":
        return results.rename(columns={"fit": f"P({fit.outcomes[0]})"})
    return results


def _test_error(fit: Fit, cases: pd.DataFrame) -> list[Block]:
    if (found := errors_on_new_rows(fit, cases)) is None:
        return []
    baseline = "the fitted rows' class shares" if fit.classes else "the fitted rows' mean"
    said = f"On {counted(found.n_rows, 'case')} with a known {quoted(fit.response)}."
    return [Table("Test error", found.table, f"{said} The baseline gives every case {baseline}.")]


def _meaning(fit: RegressionFit | LogitFit) -> list[Block]:
    level = percent(fit.level, 0)
    if isinstance(fit, LogitFit):
        return [note(f"The interval for the probability is {level}.")] if fit.kind == "logistic" else []
    centre = "median" if fit.log_response else "mean"
    said = [f"Intervals are {level}: CI for the {centre} response, PI for one new response."]
    if fit.sample.weights:
        said.append(f"The PI takes a case's {quoted(fit.sample.weights.name)} as its weight, or else the average.")
    elif fit.robust or fit.groups:
        said.append("The PI assumes even spread, even with robust errors.")
    return [note(" ".join(said))]


def _column_steps(analysis: Regression) -> dict[str, Step]:
    """By what they add to the table."""
    fit, arguments = analysis.result, analysis.call.arguments
    if isinstance(fit, LogitFit):
        return {
            "the probabilities": model_columns(
                [f"P({name})" for name in fit.outcomes], "regression", "probability", arguments
            ),
            "the predicted class": model_columns([f"Predicted {fit.response}"], "regression", "predicted", arguments),
        }
    return {
        "the fitted values": model_columns([f"Fitted {fit.response}"], "regression", "fitted", arguments),
        "the residuals": model_columns([f"Residual of {fit.response}"], "regression", "residual", arguments),
    }


def _blocks(analysis: Regression, options: CaseOptions) -> list[Block]:
    blocks = new_case_blocks(analysis.data, options, _scoring(analysis))
    return [*blocks, *_meaning(analysis.result)] if blocks else []


def _draw(page: Page, analysis: Regression, form: Form[CaseOptions]) -> None:
    fit = analysis.result
    draw_new_cases(page, analysis, form, _scoring(analysis))
    show(_meaning(fit))
    if fold := open_expander("Fitted values and residuals"):
        _offer_fitted_values(page, analysis, fold.container(horizontal=True))


def _offer_fitted_values(page: Page, analysis: Regression, row: DeltaGenerator) -> None:
    download(
        "Download them with the data",
        lambda: to_csv(side_by_side(analysis.data.frame, analysis.result.rows)),
        "fitted values.csv",
        place=row,
    )
    for what, step in _column_steps(analysis).items():
        row.button(f"Add {what} to the table", on_click=page.add_step, args=(step,))


PREDICT = Tab("predict", "Predict", CaseOptions, build=_blocks, draw=_draw)
