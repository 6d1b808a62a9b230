"""Putting the live chart's script on a page. This needs none of the slow imports, so it can go out before them."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_SCRIPT = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("live_plot.js", "live_chart.js"))


def mount(name: str, data: dict[str, Any], **callbacks: Any) -> None:
    component = st.components.v2.component("live_chart", js=_SCRIPT, isolate_styles=False)
    component(key=f"live.{name}", data=data | {"library": _library()}, **callbacks)


def preload_charts() -> None:
    """Have the browser load Plotly now, while it would otherwise wait for the server or the visitor."""
    mount("preload", {})


@cache
def _library() -> str:
    """Streamlit's own copy of Plotly: unlike a component's files, the browser may keep it between visits."""
    (script,) = (Path(st.__file__).parent / "static" / "static" / "js").glob("PlotlyChart.*.js")
    return "/" + f"{st.get_option('server.baseUrlPath').strip('/')}/static/js/{script.name}".lstrip("/")
