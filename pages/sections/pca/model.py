"""The sidebar: which columns, and which matrix."""

from typing import get_args

import streamlit as st

from core.pca import Mode, PcaFit, fit_pca
from core.problems import InputError
from pages.charts.text import percent
from pages.widgets.analysis import Analysis, Call
from pages.widgets.page import Page
from pages.widgets.pickers import pick_columns

Pca = Analysis[PcaFit]

_MATRICES = (
    "Correlation: each column is centred and standardised. Covariance: centred only, so units matter. Uncentred: "
    "the raw values, as in the talent × load model."
)
_DIVISORS = {"n-1": "N − 1, as in R", "n": "N"}
_GAPS = {"drop": "Leave out their rows", "mean": "Fill them with the column's mean"}


def choose(page: Page) -> Call[PcaFit]:
    choices, profile = page.choices, page.data.profile
    if len(profile.numeric) < 2:
        raise InputError("Principal components need at least two numeric columns. Check the kinds on the Data page.")
    marks = page.data.scope == page.example
    columns = pick_columns(choices, "columns", "Columns", profile.numeric, profile.sensible_numeric())
    mode = choices.one(
        "mode",
        "Matrix",
        get_args(Mode),
        "uncentred" if marks else None,
        show=str.capitalize,
        widget=st.radio,
        help=_MATRICES,
    )
    with st.expander("Options"):
        divisor = choices.one("divisor", "Divisor", list(_DIVISORS), "n" if marks else None, show=_DIVISORS.__getitem__)
        missing = choices.one("missing", "Gaps", list(_GAPS), show=_GAPS.__getitem__)
    return Call(fit_pca, {"columns": columns, "mode": mode, "divisor": divisor, "missing": missing})


def whole_of(fit: PcaFit) -> str:
    """What the shares are shares of. Without centring, it is not variance."""
    return "data scatter" if fit.mode == "uncentred" else "variance"


def axis_titles(fit: PcaFit, components: tuple[str, ...]) -> list[str]:
    return [f"{name} ({percent(fit.components['share'][name])})" for name in components]
