"""The page's styles and icon."""

from base64 import b64encode
from pathlib import Path

import streamlit as st

_HERE = Path(__file__).parent
_SHEETS = [_HERE.parent / "document" / "blocks.css", *sorted(_HERE.glob("*.css"))]
# The browser tab is sent these once, and keeps them.
STYLES = "".join(sheet.read_text("utf-8") for sheet in _SHEETS if sheet.stem != "presenting")
_PRESENTING = (_HERE / "presenting.css").read_text("utf-8")

ICON = "data:image/svg+xml;base64," + b64encode((_HERE / "icon.svg").read_bytes()).decode()


def show_presenting_styles() -> None:
    st.html(f"<style>{_PRESENTING}</style>")
