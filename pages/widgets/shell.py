"""What surrounds every page: the styles, the menu, and the loading of the slow libraries."""

import gc
from base64 import b64encode
from importlib import import_module
from pathlib import Path
from threading import Timer

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from .leaving import note_presence
from .live_mount import preload_charts

_ICON = "data:image/svg+xml;base64," + b64encode(Path(__file__).with_name("icon.svg").read_bytes()).decode()


def run_app(pages: dict[str, StreamlitPage]) -> None:
    current = st.navigation(list(pages.values()), position="top")
    st.set_page_config(f"{current.title} · Chalkstat", _ICON, layout="wide")
    st.session_state["pages"] = pages
    note_presence()
    preload_charts()
    current.run()
    _warm_up()


@st.cache_resource(show_spinner=False)
def _warm_up() -> None:
    """Once the first page is drawn, load the other libraries and compile the kernels before anyone asks for them."""

    def fit_an_example() -> None:
        frame = import_module("core.examples").load_example("sleep")
        *predictors, target = frame
        fit = import_module("core.classification").compare_classifiers(frame, target, predictors, rounds=1, threads=1)
        import_module("core.classification.inspection").roc_curves(fit, 1)
        # The libraries' own objects never die, and searching them for garbage would stall a whole class.
        gc.collect()
        gc.freeze()

    # The pause leaves the cores to the browser, which is often on the same computer and still drawing.
    timer = Timer(3, fit_an_example)
    timer.daemon = True
    timer.start()
