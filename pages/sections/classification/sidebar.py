"""The sidebar: what to classify and how to boost."""

from dataclasses import dataclass

import streamlit as st

from core.classification import Comparison, compare_classifiers
from core.classification.comparison import MAX_ROUNDS, suggested_settings
from core.classification.task import MAX_CLASSES
from core.classification.validation import MAX_FOLDS
from core.problems import InputError
from core.tables import kind_of
from core.tables.opening import classification_predictors, opening_grades, opening_target
from pages.controls.level_order import order_editor
from pages.controls.page import Page
from pages.controls.pickers import (
    groups_option,
    opening_column,
    opening_predictors,
    say_what_is_left_out,
)
from pages.document.analysis import Analysis, Call
from pages.workspace.dataset import Dataset
from pages.workspace.options import Columns, Fixed, Option, Select, Switch, Whole, option

Classification = Analysis[Comparison]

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


def _target(data: Dataset, _: object) -> Option:
    if len(data.profile.usable) < 2:
        raise InputError(
            "Classification needs a target and a predictor that are not labels. Check the kinds on the Data page."
        )
    return Select("Target", data.profile.usable, opening_column(data, "classification", "target", opening_target))


def _cut(data: Dataset, model: "ModelOptions") -> Option:
    if opening_grades(data.profile, model.target) is None:
        return Fixed(False)
    return Switch("Cut it into grades", default=True, help="Ordered classes of about equal size.")


def _ordered(data: Dataset, model: "ModelOptions") -> Option:
    if model.cut or not _has_several_classes(data, model.target) or kind_of(data.frame[model.target]) == "nominal":
        return Fixed(True)
    hint = "Ordered classes get the cumulative logit, and unordered ones the multinomial."
    return Switch("The classes are ordered", default=True, help=hint)


def _predictors(data: Dataset, model: "ModelOptions") -> Option:
    others = [name for name in data.profile.usable if name not in (model.target, model.groups)]
    usual = opening_predictors(data, "classification", "target", model.target, classification_predictors)
    return Columns("Predictors", others, usual)


def _learner(data: Dataset, _: object) -> Option:
    depth = data.opening("classification").get("max_depth", suggested_settings(len(data.raw))[0])
    return Select("Weak learner", _LEARNERS, str(depth))


def _rate(data: Dataset, model: "ModelOptions") -> Option:
    usual = data.opening("classification").get("learning_rate", suggested_settings(len(data.raw))[1])
    hint = "The share of each weak learner that is added. Smaller needs more rounds."
    return Select("Learning rate", _RATES, 1.0 if model.learner == "line" else usual, help=hint)


@dataclass(frozen=True)
class ModelOptions:
    target: str = option(_target)
    cut: bool = option(_cut)
    grades: int | None = option(lambda _, model: Whole("Grades", 2, 10, 3) if model.cut else Fixed())
    ordered: bool = option(_ordered)
    groups: str = option(lambda data, model: groups_option(data, "classification", model.target))
    predictors: list[str] = option(_predictors)
    rounds: int = option(Whole("Rounds to fit", 1, MAX_ROUNDS, 200, style="box", step=50))
    learner: str = option(_learner)
    rate: float = option(_rate)
    leaf: int = option(Whole("Smallest leaf", 0, 1_000, 20, style="box", help="In rows of average weight. Weka has 0."))
    folds: int = option(Whole("Folds", 2, MAX_FOLDS, 5, style="box"))
    seed: int = option(Whole("Seed", 0, 10**9, 0, style="box", help="Decides which rows share a fold."))
    priors: str = option(Select("Discriminants' priors", _PRIORS))


def model_call(_: Dataset, model: ModelOptions) -> Call[Comparison]:
    line = model.learner == "line"
    arguments = {
        "target": model.target,
        "predictors": model.predictors,
        "groups": model.groups or None,
        "grades": model.grades,
        "ordered": None if model.ordered else False,
        "rounds": model.rounds,
        "weak_learner": "line" if line else "tree",
        "max_depth": None if line else int(model.learner),
        "learning_rate": model.rate,
        "min_leaf_weight": model.leaf,
        "folds": model.folds,
        "seed": model.seed,
        "priors": model.priors,
    }
    return Call(compare_classifiers, arguments)


def choose_model(page: Page) -> ModelOptions:
    form, data = page.form(ModelOptions, page.data), page.data
    model = form.values
    form.draw("target", "cut", "grades", "ordered")
    if kind_of(data.frame[model.target]) == "nominal" and _has_several_classes(data, model.target):
        hint = "Leave this empty if the classes have no order. With one, the cumulative logit replaces the multinomial."
        order_editor(page, model.target, "Class order, if there is one", hint)
    form.draw("predictors")
    if data.work.file is not None:
        say_what_is_left_out(classification_predictors(data.profile, model.target), model.predictors)
    if model.groups:
        form.draw("groups")
    with st.expander("Boosting and validation"):
        form.draw("rounds", "learner", "rate", "leaf", "folds", "seed", "priors")
        if not model.groups:
            form.draw("groups")
    return model


def _has_several_classes(data: Dataset, target: str) -> bool:
    return 2 < data.profile.distinct[target] <= MAX_CLASSES
