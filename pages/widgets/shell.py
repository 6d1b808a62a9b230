"""What surrounds every page: the styles, the menu, and the loading of the slow libraries."""

from importlib import import_module
from pathlib import Path
from threading import Thread

import streamlit as st
from streamlit.navigation.page import StreamlitPage

_FOLDER = Path(__file__).parent
_ICON = (_FOLDER / "icon.svg").read_text("utf-8")


def run_app(pages: dict[str, StreamlitPage]) -> None:
    current = st.navigation(list(pages.values()), position="top")
    st.set_page_config(f"{current.title} · Chalkstat", _ICON, layout="wide")
    st.session_state["pages"] = pages
    current.run()
    _warm_up()


@st.cache_resource(show_spinner=False)
def _warm_up() -> None:
    """Once the first page is drawn, load and compile the boosting kernels before anyone asks for them."""

    def fit_an_example() -> None:
        frame = import_module("core.examples").load_example("sleep")
        *predictors, target = frame
        import_module("core.classification").compare_classifiers(frame, target, predictors, rounds=1, threads=1)

    Thread(target=fit_an_example, name="warm-up", daemon=True).start()
