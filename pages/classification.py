"""The Classification page."""

import streamlit as st

from pages.report.buttons import take_away
from pages.sections.classification import at_round, compare, lesson, model, models, predict, rounds
from pages.widgets.analysis import analyse
from pages.widgets.blocks import Heading
from pages.widgets.display import show_notices
from pages.widgets.lesson import in_lesson
from pages.widgets.page import open_page


def render() -> None:
    with open_page("classification", "Classification", "sleep") as page:
        if in_lesson(page):
            lesson.render(page)
            return
        with st.sidebar:
            call, measure = model.choose(page)
        analysis = analyse(page, call, model.SLOW_START)

        at = rounds.render(analysis, measure)
        analysis.show(compare.verdict)
        show_notices(analysis.result.notices)
        take_away(
            page,
            analysis,
            blocks=lambda: [
                *analysis.build(compare.verdict),
                *analysis.build(rounds.still, measure, at),
                *analysis.build(compare.scores),
                Heading(f"LogitBoost at round {at:,}"),
                *analysis.build(at_round.performance, at),
                *analysis.build(at_round.regions, at),
                Heading(analysis.result.logit),
                *analysis.build(models.logit),
                Heading("Linear discriminant"),
                *analysis.build(models.discriminant),
            ],
            printed=["result.scores", f"result.curve.loc[{at}]", f"result.confusion({at})"],
        )
        page.tabs(
            {
                "Compare": lambda: analysis.show(compare.scores),
                "At this round": lambda: at_round.render(analysis, at),
                "Models": lambda: models.render(analysis),
                "Predict": lambda: predict.render(analysis, at),
            }
        )


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
