"""The PCA page."""

import streamlit as st

from pages.report.buttons import take_away
from pages.sections.pca import cases, formulations, how_many, lesson, model, overview, talent, variables
from pages.widgets.analysis import analyse
from pages.widgets.blocks import Heading
from pages.widgets.lesson import in_lesson
from pages.widgets.page import open_page


def render() -> None:
    with open_page("pca", "Principal components", "marks") as page:
        if in_lesson(page):
            lesson.render(page)
            return
        with st.sidebar:
            call = model.choose(page)
        analysis = analyse(page, call)

        keep = overview.render(analysis)
        uncentred = analysis.result.mode == "uncentred"
        take_away(
            page,
            analysis,
            blocks=lambda: [
                *analysis.build(overview.headline, keep),
                *analysis.build(overview.reading, keep),
                Heading("How many components"),
                *analysis.build(how_many.rules),
                Heading("Variables"),
                *analysis.build(variables.tables, keep),
                Heading("Cases"),
                *analysis.build(cases.score_map),
                *([Heading("Talent × load"), *analysis.build(talent.model, keep)] if uncentred else []),
            ],
            printed=["result.components", f"result.loadings.iloc[:, :{keep}]"],
        )
        page.tabs(
            {
                "How many": lambda: how_many.render(analysis),
                "Variables": lambda: variables.render(analysis, keep),
                "Cases": lambda: cases.render(analysis, keep),
                "Talent × load": lambda: talent.render(analysis, keep),
                "Two formulations": lambda: formulations.render(analysis),
            },
            default="Talent × load" if page.data.scope == page.example and uncentred else None,
        )


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
