"""The plots that the user keeps for the report."""

from functools import partial
from typing import Any

import msgspec
import streamlit as st

from core.problems import listed
from pages.controls.forms import Form
from pages.document.formats import told_apart

MAX_KEPT = 12
VIEWS = {
    "pair": "Two columns",
    "distribution": "One column",
    "matrix": "Scatter matrix",
    "groups": "By group",
    "cross": "Cross-tabulation",
}
_LONGEST_NAME = 40


class KeptPlot(msgspec.Struct, frozen=True, omit_defaults=True):
    """Links and projects hold these. The fields are the Plot tab's options."""

    plot: str
    plot_x: str | None = None
    plot_y: str | None = None
    matrix: tuple[str, ...] = ()
    colour: str = ""
    smoother: bool = False
    shares: str | None = None

    @property
    def columns(self) -> list[str]:
        return [name for name in (self.plot_x, self.plot_y, *self.matrix, self.colour) if name]

    @property
    def title(self) -> str:
        return f"{VIEWS.get(self.plot, 'Plot')}: {listed(told_apart(self.columns, _LONGEST_NAME))}"


def draw_kept(form: Form[Any], current: KeptPlot) -> None:
    kept: tuple[KeptPlot, ...] = form.values.kept_plots
    if current not in kept:
        label, hint = "Keep for the report", f"Every page's report then has the plots that you keep, up to {MAX_KEPT}."
        keep = partial(form.choose, label, kept_plots=(*kept, current))
        st.button(label, on_click=keep, help=hint, disabled=len(kept) >= MAX_KEPT)
    with st.container(gap="xxsmall"):
        for n, plot in enumerate(kept):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(f"Kept. {plot.title}", width="stretch")
                remove = partial(form.choose, "Remove a kept plot", kept_plots=(*kept[:n], *kept[n + 1 :]) or None)
                st.button("Remove", f"remove-plot.{n}", on_click=remove, type="tertiary")
