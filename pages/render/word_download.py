"""Having the visitor's browser draw a document's pictures, and then save it."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st
from plotly.io.json import to_json_plotly

from pages.document.blocks import Chart
from pages.document.charts.flat import flat_picture
from pages.document.charts.style import Figure, Spec
from pages.document.paper import drawn_width
from pages.server.private import plotly_address

from .component_state import sent_by

_SCRIPT = Path(__file__).with_name("word_download.js").read_text("utf-8")
_SCALE = 3  # for over 300 dots an inch
_INK = {"family": "Arial, Helvetica, sans-serif", "color": "#1F2933"}


def ask_for_pictures(order: str, charts: Sequence[Chart], on_drawn: Callable[[list[bytes]], None]) -> None:
    """`on_drawn` is given a PNG for each chart, which is empty if the browser could not draw it."""
    figures = []
    for chart in charts:
        drawn = {"name": chart.name, **_for_paper(chart.figure, drawn_width(chart))}
        if chart.figure.is_3d:
            drawn["flat"] = _for_paper(flat_picture(chart.figure), drawn_width(chart))
        figures.append(drawn)
    data = {"figures": to_json_plotly(figures), "scale": _SCALE, "library": plotly_address()}
    _send(f"pictures.{order}", data, lambda pictures: on_drawn(list(map(b64decode, pictures))))


def _for_paper(figure: Figure, width: int) -> Spec:
    spec = figure.to_dict()
    on_white = {"width": width, "paper_bgcolor": "white", "font": spec["layout"].get("font", {}) | _INK}
    return {"data": spec["data"], "layout": spec["layout"] | on_white}


def save_in_browser(order: str, name: str, content: bytes, on_saved: Callable[[], None]) -> None:
    _send(f"saving.{order}", {"name": name, "file": b64encode(content).decode()}, lambda _: on_saved())


def _send(errand: str, data: dict[str, Any], on_answer: Callable[[list[str]], None]) -> None:
    def answered() -> None:
        if (answer := sent_by(errand, "answer")) is not None:
            on_answer(msgspec.convert(answer, list[str]))

    component = st.components.v2.component("word_download", js=_SCRIPT, isolate_styles=False)
    component(key=errand, data=data | {"errand": errand}, on_answer_change=answered)
