"""Putting the live chart's script on a page. This needs none of the slow imports, so it can go out before them."""

from pathlib import Path
from typing import Any

import streamlit as st

from pages.server.private import plotly_address

_SCRIPT = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("live_plot.js", "live_chart.js"))


def mount(name: str, data: dict[str, Any], **callbacks: Any) -> Any:
    component = st.components.v2.component("live_chart", js=_SCRIPT, isolate_styles=False)
    return component(key=f"live.{name}", data=data | {"library": plotly_address()}, **callbacks)


def preload_charts() -> None:
    """Have the browser load Plotly now, while it would otherwise wait for the server or the visitor."""
    mount("preload", {})
