"""Leading the user from one of the Data page's tabs to another."""

from pages.controls.page import Page
from pages.controls.session import change


def open_tab(page: Page, tab: str, **choices: object) -> None:
    """For a callback. `choices` go by the names that the tab's options are stored under."""
    if choices:
        page.choose("Choosing what to show", **choices)
    change("", lambda workspace: workspace.at_tab(page.name, tab))
