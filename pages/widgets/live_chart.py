"""The one chart of our own: it keeps a 3D camera, and its slider repaints while it is dragged."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import plotly
import streamlit as st
import streamlit.components.v1 as served_folders
from plotly.io.json import to_json_plotly

from pages.charts.style import Figure

from .preferences import chart_config, for_screen

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


@dataclass(frozen=True)
class Panel:
    """`frames` gives attributes of the figure's last trace a value for each slider position."""

    name: str
    figure: Figure
    width: float = 1
    frames: Mapping[str, Sequence[Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Readout:
    label: str
    meaning: str
    values: Sequence[str]


@dataclass(frozen=True)
class Slider:
    """It runs from 1 to `last`. A button labelled `jump_label` goes to `jump_to`."""

    label: str
    last: int
    jump_label: str
    jump_to: int
    readouts: Sequence[Readout]


def steady_chart(name: str, figure: Figure) -> None:
    _mount(name, {"content": pack([Panel(name, figure)])})


def preload() -> None:
    """Have the browser load the chart library now, while the visitor is busy choosing a file."""
    _mount("preload", {"content": pack([])})


def sliding_chart(name: str, content: str, position: int, on_release: Callable[[int], None]) -> None:
    """`content` comes from `pack`. The browser moves through the frames alone, and tells us where it stopped."""

    def released() -> None:
        if isinstance(stopped_at := st.session_state[f"live.{name}"].get("released"), int):
            on_release(stopped_at)

    _mount(name, {"content": content, "position": position}, on_released_change=released)


def pack(panels: Sequence[Panel], slider: Slider | None = None) -> str:
    packed = []
    for panel in panels:
        figure = for_screen(panel.figure).to_dict()
        config = chart_config(panel.name, in_3d="scene" in figure["layout"])
        packed.append({"name": panel.name, "width": panel.width, "frames": panel.frames, "config": config} | figure)
    return str(to_json_plotly({"panels": packed, "slider": slider and asdict(slider)}))


def _mount(name: str, data: dict[str, Any], **callbacks: Any) -> None:
    # Declaring Plotly's own folder has Streamlit serve the library as a file, which the browser fetches once.
    folder = served_folders.declare_component("plotly", path=Path(plotly.__file__).with_name("package_data"))
    library = "/".join(
        filter(None, [st.get_option("server.baseUrlPath").strip("/"), "component", folder.name, "plotly.min.js"])
    )
    component = st.components.v2.component("live_chart", js=_SCRIPT, isolate_styles=False)
    component(key=f"live.{name}", data=data | {"library": f"/{library}"}, **callbacks)
