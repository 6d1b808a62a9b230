"""The sidebar: which columns, and which matrix."""

from dataclasses import dataclass
from typing import get_args

import streamlit as st

from core.pca import Mode, PcaFit, fit_pca
from core.pca.retention import suggested_keep
from core.problems import InputError
from core.tables.opening import pca_columns
from pages.controls.page import Page
from pages.document.analysis import Analysis, Call, once_a_fit
from pages.document.formats import percent
from pages.workspace.dataset import Dataset
from pages.workspace.options import Columns, Option, Select, Whole, option

Pca = Analysis[PcaFit]

_MATRICES = (
    "Correlation: each column is centred and standardised. Covariance: centred only, so units matter. Uncentred: "
    "the raw values, as in the talent × load model."
)
_DIVISORS = {"n-1": "N − 1, as in R", "n": "N"}
_GAPS = {"drop": "Leave out their rows", "mean": "Fill them with the column's mean"}


def _columns(data: Dataset, _: object) -> Option:
    numeric = data.profile.numeric
    if len(numeric) < 2:
        raise InputError("Principal components need at least two numeric columns. Check the kinds on the Data page.")
    usable = set(numeric)
    usual = [name for name in data.opening("pca").get("columns", []) if name in usable]
    return Columns("Columns", numeric, usual if len(usual) >= 2 else pca_columns(data.profile).chosen)


def _mode(data: Dataset, _: object) -> Option:
    modes = {mode: mode.capitalize() for mode in get_args(Mode)}
    return Select("Matrix", modes, data.opening("pca").get("mode"), help=_MATRICES, style="radio")


@dataclass(frozen=True)
class ModelOptions:
    columns: list[str] = option(_columns)
    mode: Mode = option(_mode)
    divisor: str = option(lambda data, _: Select("Divisor", _DIVISORS, data.opening("pca").get("divisor")))
    missing: str = option(Select("Gaps", _GAPS))


_suggested_keep = once_a_fit(suggested_keep)


def _keep(analysis: Pca, _: object) -> Option:
    fit, opening = analysis.result, analysis.data.opening("pca")
    as_opened = (
        "keep" in opening and fit.data.names == opening["columns"] and fit.mode == opening.get("mode", "correlation")
    )
    return Whole("Components to keep", 1, fit.rank, opening["keep"] if as_opened else _suggested_keep(fit))


@dataclass(frozen=True)
class KeepOptions:
    """Every tab that depends on the number of components inherits this."""

    keep: int = option(_keep)


def model_call(_: Dataset, model: ModelOptions) -> Call[PcaFit]:
    return Call(fit_pca, dict(vars(model)))


def choose_model(page: Page) -> ModelOptions:
    form = page.form(ModelOptions, page.data)
    form.draw("columns", "mode")
    with st.expander("Options"):
        form.draw("divisor", "missing")
    return form.values


def whole_of(fit: PcaFit) -> str:
    """What the shares are shares of. Without centring, it is not variance."""
    return "data scatter" if fit.mode == "uncentred" else "variance"


def axis_titles(fit: PcaFit, components: tuple[str, ...]) -> list[str]:
    return [f"{name} ({percent(fit.components['share'][name])})" for name in components]
