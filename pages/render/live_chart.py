"""How figures reach the page. A redrawn one keeps its 3D camera, and a slider repaints while it is dragged."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import msgspec
from plotly.io.json import to_json_plotly

from pages.document.charts.style import Figure
from pages.document.look import Look

from .component_state import sent_by
from .live_mount import mount


@dataclass(frozen=True)
class Panel:
    """`frames` has an entry for each of the figure's last traces, which gives some of its attributes a value
    for each slider position."""

    name: str
    figure: Figure
    width: float = 1
    frames: Sequence[Mapping[str, Sequence[Any]]] = ()
    only_lines_move: bool = False  # and not the axes, which then need no redrawing: a third of the time


@dataclass(frozen=True)
class Readout:
    label: str
    meaning: str
    values: Sequence[str]


@dataclass(frozen=True)
class Slider:
    """It runs from 1 to `last`. A button labelled `jump_label` goes to `jump_to`.

    Without `readouts`, its label shows its position.
    """

    label: str
    last: int
    jump_label: str
    jump_to: int
    readouts: Sequence[Readout]
    plays: bool = True
    reached: int | None = None  # while the positions after it are still being worked out


class Selection(msgspec.Struct, frozen=True):
    rows: tuple[int, ...] = ()  # the `customdata` of the selected points
    box: dict[str, tuple[float, float]] | None = None  # by axis


def sliding_chart(name: str, content: str, position: int, on_release: Callable[[int], None]) -> None:
    """`content` comes from `pack`. The browser moves through the frames alone, and tells us where it stopped."""

    def released() -> None:
        if isinstance(stopped_at := sent_by(f"live.{name}", "released"), int):
            on_release(stopped_at)

    mount(name, {"name": name, "content": content, "position": position}, on_released_change=released)


def feed_chart(name: str, content: str, position: int, serial: int) -> None:
    """Redraw a sliding chart within the run that drew it, which can mount it only once. A drag goes on unbroken."""
    mount(f"{name}.{serial}", {"feeds": name, "content": content, "position": position})


def selectable_chart(name: str, content: str) -> Selection:
    """`content` comes from `pack`. A selection lasts as long as the chart keeps its `name` and stays in view."""
    state = mount(name, {"content": content, "selectable": True}, on_selected_change=lambda: None)
    return msgspec.convert(state.get("selected") or {}, Selection)


def pack(panels: Sequence[Panel], look: Look, slider: Slider | None = None) -> str:
    packed = []
    for panel in panels:
        figure = look.figure(panel.figure).to_dict()
        config = look.config(panel.name, panel.figure)
        packed.append(
            {
                "name": panel.name,
                "width": panel.width,
                "frames": panel.frames,
                "only_lines_move": panel.only_lines_move,
                "config": config,
            }
            | figure
        )
    return str(to_json_plotly({"panels": packed, "slider": slider and asdict(slider)}))
