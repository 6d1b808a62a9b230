"""The PCA page."""

from pages.controls.exports import export_buttons, fit_model
from pages.controls.lesson import show_lesson
from pages.controls.page import open_page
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
        page.form(RotationOptions, analysis).draw("keep", "rotation")
    export_buttons(page, OUTLINE, analysis)
    show_tabs(page, analysis, OUTLINE.tabs)


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
