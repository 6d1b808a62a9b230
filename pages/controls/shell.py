"""What surrounds every page: the menu, the visitor's tab, and whatever is on its way into their workspace."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.render.live_mount import preload_charts
from pages.render.styles import ICON
from pages.server.process import collect_garbage_seldom, prepare_process, warm_up

_MENU = "menu"


def run_app(titles: Mapping[str, str]) -> None:
    """`titles` is by the name of each page's module, which is also its address."""
    collect_garbage_seldom()
    menu = {
        name: st.Page(partial(_render, name), title=title, url_path=name, default=position == 0)
        for position, (name, title) in enumerate(titles.items())
    }
    current = st.navigation(list(menu.values()), position="top")
    st.set_page_config(f"{current.title} · Chalkstat", ICON, layout="wide")
    with st.empty():
        if _MENU not in st.session_state:
            preload_charts()
    st.session_state[_MENU] = menu
    name = next(name for name, page in menu.items() if page is current)
    # These import only now, so that the browser loads Plotly while the server loads its libraries.
    prepare_process()
    import_module("pages.controls.frame").run_in_frame(name, current.run)
    warm_up()


def link_to(name: str, label: str, place: DeltaGenerator) -> None:
    place.page_link(st.session_state[_MENU][name], label=label, width="stretch")


def _render(name: str) -> None:
    # Importing on first visit keeps one page's libraries off another's first chart.
    render: Callable[[], None] = import_module(f"pages.{name}").render
    render()
