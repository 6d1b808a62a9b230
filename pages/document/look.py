"""A visitor's choices that hold on every page: presenting, and the format of saved charts."""

from dataclasses import dataclass
from typing import Any

from pages.document.charts.style import Figure
from pages.workspace.options import Select, Switch, option, resolve

_SAVING = "Point at a chart and click its camera button to save it."


@dataclass(frozen=True)
class Look:
    presenting: bool = option(
        Switch("Present", help="Large type and thick lines, with the sidebar out of the way."), name="present"
    )
    picture_format: str = option(
        Select("Save charts as", {"png": "PNG", "svg": "SVG"}, help=_SAVING, style="row"), name="pictures"
    )

    def figure(self, figure: Figure) -> Figure:
        return figure.enlarged() if self.presenting else figure

    def config(self, name: str, figure: Figure) -> dict[str, Any]:
        tools = ["zoom3d", "tableRotation", "resetCameraLastSave3d"] if figure.is_3d else ["resetScale2d"]
        if figure.to_dict()["layout"].get("dragmode") == "select":
            tools = ["select2d", "zoom2d", *tools]
        scale = 2 if self.picture_format == "png" else 1
        return {
            "displaylogo": False,
            "showSendToCloud": False,
            "scrollZoom": False,
            "modeBarButtons": [["toImage", *tools]],
            "toImageButtonOptions": {"format": self.picture_format, "filename": name, "scale": scale},
        }


PLAIN_LOOK = resolve(Look, {}).values
