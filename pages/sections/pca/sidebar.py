"""The sidebar: which columns, and which matrix."""

from dataclasses import dataclass
from typing import get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.pca import Mode, PcaFit, fit_pca
from core.problems import InputError
from core.tables.opening import pca_columns
from pages.controls.page import Page
from pages.controls.pickers import say_what_is_left_out
from pages.document.analysis import Analysis, Call
from pages.workspace.dataset import Dataset
from pages.workspace.options import Columns, Option, Select, option

Pca = Analysis[PcaFit]

_MATRICES = (
    "Correlation: each column is centred and standardised. Covariance: centred only, so units matter. Uncentred: "
    "the raw values, as in the talent × load model."
)
_DIVISORS = {"n-1": "N − 1, as in R", "n": "N"}
_GAPS = {"drop": "Leave out their rows", "mean": "Fill them with the column's mean"}


def offered_columns(data: Dataset) -> list[str]:
    """Numbers, and ordered answers."""
    unordered = set(data.profile.categorical) - set(data.profile.ordered)
    return [name for name in data.profile.usable if name not in unordered]


def _columns(data: Dataset, _: object) -> Option:
    offered = offered_columns(data)
    if len(offered) < 2:
        raise InputError("Principal components need at least two numeric columns. Check the kinds on the Data page.")
    usable, fresh = set(offered), pca_columns(data.profile).chosen
    opened = [name for name in data.opening("pca").get("columns", []) if name in usable]
    # The opening columns stay, unless a step has since put answers in order, which is done so as to use them here.
    newly_ordered = set(data.profile.ordered) - set(data.as_read.profile.ordered)
    usual = opened if len(opened) >= 2 and newly_ordered.isdisjoint(fresh) else fresh
    return Columns("Columns", offered, usual if len(usual) >= 2 else offered)


def _mode(data: Dataset, _: object) -> Option:
    modes = {mode: mode.capitalize() for mode in get_args(Mode)}
    return Select("Matrix", modes, data.opening("pca").get("mode"), help=_MATRICES, style="radio")


@dataclass(frozen=True)
class ModelOptions:
    columns: list[str] = option(_columns)
    mode: Mode = option(_mode)
    divisor: str = option(lambda data, _: Select("Divisor", _DIVISORS, data.opening("pca").get("divisor")))
    missing: str = option(Select("Gaps", _GAPS))


def model_call(_: Dataset, model: ModelOptions) -> Call[PcaFit]:
    return Call(fit_pca, dict(vars(model)))


def choose_model(page: Page) -> tuple[ModelOptions, DeltaGenerator]:
    """Also gives a place under the columns, where the options that depend on the fit can be drawn later."""
    form = page.form(ModelOptions, page.data)
    form.draw("columns")
    after_fitting = st.container()
    form.draw("mode")
    form.draw_folded("Options", "divisor", "missing")
    if page.data.work.example is None:
        say_what_is_left_out(pca_columns(page.data.profile), form.values.columns)
    return form.values, after_fitting


def whole_of(fit: PcaFit) -> str:
    """What the shares are shares of. Without centring, it is not variance."""
    return "data scatter" if fit.mode == "uncentred" else "variance"
