"""The Data page: load a table, explore it, and make the columns that an analysis needs."""

from pages.controls.page import open_page
from pages.controls.report import report_buttons
from pages.controls.tabs import show_tabs
from pages.sections.data import loading
from pages.sections.data.outline import TABS


def render() -> None:
    page = open_page("data", "Chalkstat")
    report_buttons(page)
    loading.draw(page)
    show_tabs(page, page.data, TABS)


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
