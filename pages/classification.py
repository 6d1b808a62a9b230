"""The Classification page."""

from pages.controls.exports import export_buttons
from pages.controls.lesson import show_lesson
from pages.controls.page import open_page
from pages.controls.tabs import show_tabs
from pages.sections.classification import growing, lesson, rounds, sidebar
from pages.sections.classification.outline import OUTLINE


def render() -> None:
    page = open_page(OUTLINE.name, OUTLINE.title)
    if show_lesson(page, lesson.STEPS):
        return
    with page.sidebar:
        model, tuning = sidebar.choose_model(page)
    analysis = growing.fit(page, model)
    export_buttons(page, OUTLINE, analysis)
    if tuning:
        with tuning:
            rounds.draw_curve_options(page, analysis)
    show_tabs(page, analysis, OUTLINE.tabs)


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
