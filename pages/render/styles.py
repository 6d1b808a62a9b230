"""The page's styles and icon."""

from base64 import b64encode
from pathlib import Path

import streamlit as st

_HERE = Path(__file__).parent
_USUAL = (_HERE.parent / "document" / "blocks.css").read_text("utf-8") + (_HERE / "app.css").read_text("utf-8")
_PRESENTING = (_HERE / "presenting.css").read_text("utf-8")

ICON = "data:image/svg+xml;base64," + b64encode((_HERE / "icon.svg").read_bytes()).decode()


def show_styles(*, presenting: bool) -> None:
    st.html(f"<style>{_USUAL}{_PRESENTING if presenting else ''}</style>")
