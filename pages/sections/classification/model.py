"""The sidebar: what to classify and how to boost."""

from typing import Any

import streamlit as st

from core.classification import Comparison, compare_classifiers
from core.classification.comparison import MAX_ROUNDS, suggested_settings
from core.classification.result import Measure
from core.classification.task import MAX_CLASSES, MAX_PREDICTORS
from core.classification.validation import MAX_FOLDS
from core.problems import InputError
from core.tables import kind_of
from core.tables.profile import MANY_VALUES
from pages.charts.classification import MEASURES
from pages.widgets.analysis import Analysis, Call
from pages.widgets.level_order import order_editor
from pages.widgets.page import Page
from pages.widgets.pickers import pick_columns

Classification = Analysis[Comparison]

# Trees small enough to read aloud, and steps bold enough to overfit within 200 rounds.
EXAMPLE_DEPTH, EXAMPLE_RATE = 2, 0.3
SLOW_START = "The first fit after installing also compiles, which takes some seconds."
_LEARNERS = {
    "1": "Stump",
    "2": "Tree of depth 2",
    "3": "Tree of depth 3",
    "4": "Tree of depth 4",
    "line": "Line in one predictor",
}
_PRIORS = {"shares": "The classes' shares", "equal": "Equal"}
_RATES = (0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)


def choose(page: Page) -> tuple[Call[Comparison], Measure]:
    choices, profile = page.choices, page.data.profile
    if len(profile.usable) < 2:
        raise InputError(
            "Classification needs a target and a predictor that are not labels. Check the kinds on the Data page."
        )
    target = choices.one("target", "Target", profile.usable, profile.target())
    classes = _choose_classes(page, target)
    others, sensible = ([name for name in names if name != target] for names in (profile.usable, profile.sensible))
    predictors = pick_columns(choices, "predictors", "Predictors", others, sensible[:MAX_PREDICTORS])
    teaching = page.data.scope == page.example
    depth, rate = (EXAMPLE_DEPTH, EXAMPLE_RATE) if teaching else suggested_settings(len(page.data.frame))
    with st.expander("Boosting and validation"):
        measure = choices.one("measure", "Plot", list(MEASURES), show=MEASURES.__getitem__)
        rounds = choices.whole("rounds", "Rounds to fit", 1, MAX_ROUNDS, 200, widget=st.number_input, step=50)
        learner = choices.one("learner", "Weak learner", list(_LEARNERS), str(depth), show=_LEARNERS.__getitem__)
        usual_rate = 1.0 if learner == "line" else rate
        boosting = {
            "rounds": rounds,
            "weak_learner": "line" if learner == "line" else "tree",
            "max_depth": None if learner == "line" else int(learner),
            "learning_rate": choices.one(
                "rate",
                "Learning rate",
                _RATES,
                usual_rate,
                help="The share of each weak learner that is added. Smaller needs more rounds.",
            ),
            "min_leaf_weight": choices.whole(
                "leaf",
                "Smallest leaf",
                0,
                1_000,
                20,
                widget=st.number_input,
                help="In rows of average weight. Weka has 0.",
            ),
            "folds": choices.whole("folds", "Folds", 2, MAX_FOLDS, 5, widget=st.number_input),
            "seed": choices.whole(
                "seed", "Seed", 0, 10**9, 0, widget=st.number_input, help="Decides which rows share a fold."
            ),
            "priors": choices.one("priors", "Discriminants' priors", list(_PRIORS), show=_PRIORS.__getitem__),
        }
    return Call(compare_classifiers, {"target": target, "predictors": predictors, **classes, **boosting}), measure


def _choose_classes(page: Page, target: str) -> dict[str, Any]:
    choices, kind, distinct = page.choices, kind_of(page.data.frame[target]), page.data.profile.distinct[target]
    if (
        kind == "numeric"
        and distinct > MANY_VALUES
        and choices.toggle("cut", "Cut it into grades", default=True, help="Ordered classes of about equal size.")
    ):
        return {"grades": choices.whole("grades", "Grades", 2, 10, 3)}
    if not 2 < distinct <= MAX_CLASSES:
        return {}
    if kind == "nominal":
        hint = "Leave this empty if the classes have no order. With one, the cumulative logit replaces the multinomial."
        order_editor(page.data, target, "Class order, if there is one", hint)
        return {}
    hint = (
        "Ordered classes get the cumulative logit, and unordered ones the multinomial. Change the order on the "
        "Data page."
    )
    return {"ordered": choices.toggle("ordered", "The classes are ordered", default=True, help=hint)}
