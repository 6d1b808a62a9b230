"""Chalkstat's navigation. Start it with `streamlit run app.py`."""

from collections.abc import Callable
from importlib import import_module

import streamlit as st

from pages.widgets.shell import run_app

PAGES = {"data": "Data", "regression": "Regression", "pca": "PCA", "classification": "Classification"}


def _render(name: str) -> Callable[[], None]:
    # Importing on first visit keeps one page's libraries off another's first chart.
    return lambda: import_module(f"pages.{name}").render()


def main() -> None:
    run_app(
        {
            name: st.Page(_render(name), title=title, url_path=name, default=name == "data")
            for name, title in PAGES.items()
        }
    )


if __name__ == "__main__":
    main()
