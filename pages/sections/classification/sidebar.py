"""The sidebar: the columns, with the rest in closed expanders."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.tables.answers import known_order
from core.tables.opening import classification_predictors
from core.tables.steps import OrderLevels
from pages.controls.folds import open_expander
from pages.controls.level_order import order_editor
from pages.controls.new_cases import draw_second_file
from pages.controls.page import Page
from pages.controls.pickers import say_what_is_left_out
from pages.document.escaping import markdown
from pages.document.formats import told_apart

from .model import ModelOptions, can_be_ordered

_LONGEST_CLASS = 20
_ORDER_HINT = "From lowest to highest. With an order, the cumulative logit replaces the multinomial."


def choose_model(page: Page) -> tuple[ModelOptions, DeltaGenerator | None]:
    """Also returns room among the tuning options, while they are open, for those that need the fit."""
    form = page.form(ModelOptions, page.data)
    data, chosen = page.data, form.values
    form.draw("target", "cut", "grades", "positive")
    if chosen.target in data.profile.ordered and can_be_ordered(data, chosen):
        if fold := open_expander("Class order"):
            with fold:
                form.draw("ordered")
                order_editor(page, chosen.target, "From lowest to highest", _ORDER_HINT)
    elif chosen.target in data.profile.categorical and can_be_ordered(data, chosen):
        order_editor(page, chosen.target, "Class order, if there is one", _ORDER_HINT)
        _offer_usual_order(page, chosen.target)
    else:
        form.draw("ordered")
    form.draw("predictors")
    if data.work.example is None:
        selection = page.remember(
            "opening predictors", data, chosen.target, lambda: classification_predictors(data.profile, chosen.target)
        )
        say_what_is_left_out(selection, chosen.predictors)
    if data.opening(page.name).get("groups"):
        form.draw("groups")
    form.draw_folded("The logit's terms", "squares", "powers", "interactions", "logs")
    tuning = None
    if fold := open_expander("Tuning"):
        with fold:
            form.draw("learner", "rate")
            tuning = st.container()
            form.draw("search", "rounds", "leaf")
    if fold := open_expander("Test set and folds"):
        with fold:
            form.draw("test", "test_share", "test_column")
            if chosen.test == "file":
                draw_second_file(page, "test", "A file with the same columns")
            if not data.opening(page.name).get("groups"):
                form.draw("groups")
            form.draw("folds", "seed", "priors")
    return chosen, tuning


def _offer_usual_order(page: Page, target: str) -> None:
    """For classes such as low, medium and high, which a file cannot say are ordered."""
    if order := known_order(list(page.data.frame[target].cat.categories)):
        step = OrderLevels(columns=(target,), levels=tuple(order), ordered=True)
        label = "Use " + " < ".join(told_apart(order, _LONGEST_CLASS))
        st.button(markdown(label), on_click=page.add_step, args=(step,), width="stretch")
