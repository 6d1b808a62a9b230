"""A visitor's choices that hold on every page: presenting, and the format of saved charts."""

from dataclasses import dataclass
from typing import Any

from pages.charts.style import Figure

from .choices import Choices

_FORMATS = {"png": "PNG", "svg": "SVG"}


@dataclass(frozen=True)
class Look:
    """The choices as plain values, for work that runs away from the session."""

    presenting: bool = False
    picture_format: str = "png"

    def figure(self, figure: Figure) -> Figure:
        return figure.enlarged() if self.presenting else figure

    def config(self, name: str, figure: Figure) -> dict[str, Any]:
        in_3d = "scene" in figure.to_dict()["layout"]
        tools = ["zoom3d", "tableRotation", "resetCameraLastSave3d"] if in_3d else ["resetScale2d"]
        scale = 2 if self.picture_format == "png" else 1
        return {
            "displaylogo": False,
            "showSendToCloud": False,
            "scrollZoom": False,
            "modeBarButtons": [["toImage", *tools]],
            "toImageButtonOptions": {"format": self.picture_format, "filename": name, "scale": scale},
        }


def preferences() -> Choices:
    return Choices("preferences")


def chosen_look() -> Look:
    return Look(preferences().flag("present", default=False), preferences().value("pictures", list(_FORMATS)))


def presenting_switch() -> None:
    preferences().toggle("present", "Present", help="Large type and thick lines, with the sidebar out of the way.")


def picture_format_picker() -> None:
    hint = "Point at a chart and click its camera button to save it."
    preferences().switch("pictures", "Save charts as", _FORMATS, label_visibility="visible", help=hint)
