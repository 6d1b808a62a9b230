"""A visitor's choices that hold on every page: presenting, and the format of saved charts."""

from functools import partial
from typing import Any

import streamlit as st

from pages.charts.style import Figure

from .choices import Choices

_FORMATS = ("png", "svg")


def preferences() -> Choices:
    return Choices("preferences")


def presenting() -> bool:
    return preferences().flag("present", default=False)


def presenting_switch() -> None:
    preferences().toggle("present", "Present", help="Large type and thick lines, with the sidebar out of the way.")


def picture_format_picker() -> None:
    radio = partial(st.radio, horizontal=True)
    hint = "Point at a chart and click its camera button to save it."
    preferences().one("pictures", "Save charts as", _FORMATS, show=str.upper, widget=radio, help=hint)


def for_screen(figure: Figure) -> Figure:
    return figure.enlarged() if presenting() else figure


def chart_config(name: str, *, in_3d: bool = False) -> dict[str, Any]:
    return plotly_config(name, preferences().value("pictures", _FORMATS), in_3d=in_3d)


def plotly_config(name: str, picture_format: str, *, in_3d: bool) -> dict[str, Any]:
    return {
        "displaylogo": False,
        "showSendToCloud": False,
        "scrollZoom": False,
        "modeBarButtons": [
            ["toImage", *(["zoom3d", "tableRotation", "resetCameraLastSave3d"] if in_3d else ["resetScale2d"])]
        ],
        "toImageButtonOptions": {
            "format": picture_format,
            "filename": name,
            "scale": 2 if picture_format == "png" else 1,
        },
    }
