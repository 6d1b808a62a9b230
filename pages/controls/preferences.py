"""A visitor's choices that hold on every page."""

from pages.document.look import Look
from pages.workspace.options import resolve
from pages.workspace.state import Choices, merged

from .forms import Form
from .session import change, current_visitor


def preferences() -> Form[Look]:
    def save(label: str, changes: Choices) -> None:
        change(label, lambda workspace: workspace.looking(preferences=merged(workspace.view.preferences, changes)))

    stored = current_visitor().workspace.view.preferences
    return Form("preferences", resolve(Look, stored), stored, save)
