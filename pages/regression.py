"""The Regression page."""

import streamlit as st

from pages.report.buttons import take_away
from pages.sections.regression import diagnostics, estimates, lesson, matrices, model, picture, predict, try_it
from pages.widgets.analysis import analyse
from pages.widgets.blocks import Heading
from pages.widgets.display import show_notices
from pages.widgets.lesson import in_lesson
from pages.widgets.page import open_page


def render() -> None:
    with open_page("regression", "Regression", "evaluations") as page:
        if in_lesson(page):
            lesson.render(page)
            return
        with st.sidebar:
            call = model.choose(page)
        analysis = analyse(page, call)
        with st.sidebar:
            angle = picture.choose_angle(analysis)

        analysis.show(picture.headline, angle)
        show_notices(analysis.result.notices)
        take_away(
            page,
            analysis,
            blocks=lambda: [
                *analysis.build(picture.headline, angle),
                Heading("Estimates"),
                *analysis.build(estimates.tables),
                Heading("Diagnostics"),
                *analysis.build(diagnostics.checks),
                *analysis.build(diagnostics.refit),
            ],
            printed=["result.coefficients", "result.r_squared, result.sigma", "result.term_tests"],
        )
        page.tabs(
            {
                "Estimates": lambda: analysis.show(estimates.tables),
                "Matrices": lambda: matrices.render(analysis),
                "Try it": lambda: try_it.render(analysis, angle),
                "Diagnostics": lambda: diagnostics.render(analysis),
                "Predict": lambda: predict.render(analysis),
            }
        )


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
