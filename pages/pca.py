"""The PCA page."""

from pages.controls.exports import export_buttons, fit_model
from pages.controls.lesson import show_lesson
from pages.controls.page import open_page
from pages.controls.session import current_visitor
from pages.controls.tabs import show_tabs
from pages.sections.pca import answers, lesson, sidebar
from pages.sections.pca.outline import OUTLINE
from pages.sections.pca.solution import RotationOptions


def render() -> None:
    page = open_page(OUTLINE.name, OUTLINE.title)
    if show_lesson(page, lesson.STEPS):
        return
    answers.offer_to_order(page)
    with page.sidebar:
        model, after_fitting = sidebar.choose_model(page)
    analysis = fit_model(page, OUTLINE, model)
    with after_fitting:
        form = page.form(RotationOptions, analysis)
        if _is_past_the_first_tab(analysis):  # which has a slider for this
            form.draw("keep")
        form.draw("rotation")
    export_buttons(page, OUTLINE, analysis)
    show_tabs(page, analysis, OUTLINE.tabs)


def _is_past_the_first_tab(analysis: sidebar.Pca) -> bool:
    chosen = current_visitor().workspace.view.tabs.get(OUTLINE.name)
    return any(tab.id == chosen and tab.applies(analysis) for tab in OUTLINE.tabs[1:])


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
