"""The fit, and the curve that grows while it runs."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.classification import Comparison, WarmStart
from core.classification.fitting import Unfinished
from core.classification.names import LOGITBOOST
from core.classification.result import Measure
from pages.controls.exports import disabled_export_buttons
from pages.controls.page import Page
from pages.controls.session import current_visitor
from pages.document.charts.classification_rounds import growing_curve
from pages.document.look import Look
from pages.render.live_chart import Slider, feed_chart, pack, sliding_chart
from pages.workspace.options import resolve

from . import rounds
from .model import SLOW_START, Classification, ModelOptions, call

_CHART = "growing"


def fit(page: Page, model: ModelOptions) -> Classification:
    wanted, data, warm_start = call(page.data, model), page.data, current_visitor().jobs.left_over(WarmStart)

    def work() -> Comparison:
        result = wanted.run(data, warm_start=warm_start)
        # The first screen needs these, and the curve stays in view while they are worked out.
        _ = result.scores, result.verdict
        return result

    curve = _GrowingCurve(page)
    return page.analyse(wanted, fit=work, remark=SLOW_START, on_wait=curve.make_room, on_published=curve.update)


class _GrowingCurve:
    def __init__(self, page: Page) -> None:
        self.page, self.rounds_shown = page, 0

    def make_room(self, beside_progress: DeltaGenerator) -> None:
        disabled_export_buttons(self.page)
        self.stop_button, self.chart = beside_progress.empty(), st.container(key=_CHART)

    def update(self, unfinished: Unfinished) -> str:
        done, boosting = unfinished.rounds_done, unfinished.rounds_done < unfinished.rounds
        if done > self.rounds_shown:
            if not boosting:
                self.stop_button.empty()
            elif not self.rounds_shown:
                hint = "Keep the rounds that are fitted. Raise “Rounds to fit” to go on from there."
                self.stop_button.button("Stop here", on_click=self._stop, help=hint)
            self._draw(unfinished)
            self.rounds_shown = done
        return f"Working: round {done:,} of {unfinished.rounds:,}." if boosting else "Working: comparing the models."

    def _draw(self, unfinished: Unfinished) -> None:
        stored = self.page.data.choices(self.page.name)
        content = _content(unfinished, resolve(rounds.MeasureOptions, stored).values.measure, self.page.look)
        chosen, position = stored.get("round"), unfinished.trials[LOGITBOOST].best_round
        if isinstance(chosen, int) and 1 <= chosen <= unfinished.rounds_done:
            position = chosen
        if self.rounds_shown:
            with self.feed:
                feed_chart(_CHART, content, position, serial=unfinished.rounds_done)
        else:
            with self.chart:
                sliding_chart(_CHART, content, position, lambda at: self.page.choose_view("Round", round=at))
                self.feed: DeltaGenerator = st.empty()

    def _stop(self) -> None:
        slider_at = self.page.data.choices(self.page.name).get("round")
        self.page.choose("Stopping early", rounds=self.rounds_shown, round=slider_at)


def _content(unfinished: Unfinished, measure: Measure, look: Look) -> str:
    trial = unfinished.trials[LOGITBOOST]
    curves = {name: own.curve for name, own in unfinished.trials.items()}
    figure = growing_curve(curves, measure, trial.best_round, unfinished.rounds, rounds.HEIGHT)
    panels = [
        rounds.curve_panel(figure, trial, measure),
        rounds.live_matrix_panel(trial, unfinished.classes, rounds.HEIGHT),
    ]
    slider = Slider(
        label="Round",
        last=unfinished.rounds,
        jump_label=f"★ Best so far: {trial.best_round:,}",
        jump_to=trial.best_round,
        readouts=rounds.readouts(trial.curve, measure),
        plays=False,
        reached=unfinished.rounds_done,
    )
    return pack(panels, look, slider)
