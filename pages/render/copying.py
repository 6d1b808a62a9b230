"""The script behind the Copy buttons of tables and matrices."""

from pathlib import Path

import streamlit as st

_SCRIPT = Path(__file__).with_name("copying.js").read_text("utf-8")


def mount_copying() -> None:
    st.components.v2.component("copying", js=_SCRIPT, isolate_styles=False)(key="copying")
