"""The options that make the fit: what to classify, the logit's terms, how to boost and how to validate."""

from dataclasses import dataclass
from typing import Any

from core.classification import Comparison, compare_classifiers
from core.classification.comparison import MAX_ROUNDS
from core.classification.holdout import MAX_SHARE
from core.classification.tuning import suggested_settings
from core.classification.validation import MAX_FOLDS
from core.models.logit import MAX_CLASSES
from core.models.response import likely_event
from core.problems import InputError
from core.tables.columns import level_name
from core.tables.opening import classification_predictors, opening_grades, opening_target
from pages.controls.pickers import groups_option, opening_column, opening_predictors
from pages.controls.term_options import interactions_option, logs_option, powers_argument, powers_option, squares_option
from pages.document.analysis import Analysis, Call, SecondTable
from pages.workspace.dataset import Dataset
from pages.workspace.options import Columns, Fixed, Option, Select, Switch, Whole, option

Classification = Analysis[Comparison]

PAGE = "classification"
SLOW_START = "The first fit after installing also compiles, which takes some seconds."
LEARNERS = {
    "1": "Stump",
    "2": "Tree of depth 2",
    "3": "Tree of depth 3",
    "4": "Tree of depth 4",
    "line": "Line in one predictor",
}
RATES = (0.01, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1.0)
_PRIORS = {"shares": "The classes' shares", "equal": "Equal"}
_MAX_TEST_MARKS = 3  # such as training, validation and test


def _target(data: Dataset, _: Any) -> Option:
    if len(data.profile.usable) < 2:
        raise InputError(
            "Classification needs a target and a predictor that are not labels. Check the kinds on the Data page."
        )
    return Select("Target", data.profile.usable, opening_column(data, PAGE, "target", opening_target))


def _cut(data: Dataset, chosen: Any) -> Option:
    if not opening_grades(data.profile, chosen.target):
        return Fixed(False)
    return Switch("Cut it into grades", default=True, help="Ordered classes of about equal size.")


def _grades(data: Dataset, chosen: Any) -> Option:
    return Whole("Grades", 2, 10, opening_grades(data.profile, chosen.target) or 2) if chosen.cut else Fixed()


def can_be_ordered(data: Dataset, chosen: Any) -> bool:
    return not chosen.cut and 2 < data.profile.distinct[chosen.target] <= MAX_CLASSES


def _ordered(data: Dataset, chosen: Any) -> Option:
    hint = "Ordered classes get the cumulative logit and Ordinal LogitBoost; others get the multinomial logit."
    if can_be_ordered(data, chosen) and chosen.target in data.profile.numeric:
        return Select("The numbers are", {"": "Perhaps in order", True: "In order", False: "Only codes"}, help=hint)
    if can_be_ordered(data, chosen) and chosen.target in data.profile.ordered:
        return Switch("The classes are ordered", default=True, help=hint)
    return Fixed("")


def _positive(data: Dataset, chosen: Any) -> Option:
    if chosen.cut or data.profile.distinct[chosen.target] > 2:
        return Fixed()
    counts = data.frame[chosen.target].value_counts(sort=False).sort_index()
    classes = {level_name(name): count for name, count in counts.items() if count}
    if len(classes) != 2:
        return Fixed()
    hint = "The class whose odds, recall and cut-off are shown."
    return Select("Positive class", list(classes), likely_event(list(classes), list(classes.values())), help=hint)


def _test(data: Dataset, chosen: Any) -> Option:
    ways = {"": "None", "share": "A share of the rows", "column": "Marked by a column", "file": "A second file"}
    if not _test_columns(data, chosen):
        del ways["column"]
    return Select("Test set", ways, help="Its rows choose nothing: no round, bin, cut-off or term.")


def _test_columns(data: Dataset, chosen: Any) -> list[str]:
    """Those that were set aside come first, as a column such as `is_test` is."""
    profile = data.profile
    few = [name for name in profile.names[::-1] if name != chosen.target and profile.distinct[name] <= _MAX_TEST_MARKS]
    return sorted(few, key=lambda name: name not in profile.set_aside)


def _test_share(_: Dataset, chosen: Any) -> Option:
    return Whole("Share to test", 5, int(100 * MAX_SHARE), 25, step=5, unit="%") if chosen.test == "share" else Fixed()


def _test_column(data: Dataset, chosen: Any) -> Option:
    hint = "Test rows are those marked 1, yes or “test”, or else the fewer."
    return Select("Marked by", _test_columns(data, chosen), help=hint) if chosen.test == "column" else Fixed()


def _predictors(data: Dataset, chosen: Any) -> Option:
    others = [name for name in data.profile.usable if name not in (chosen.target, chosen.groups, chosen.test_column)]
    usual = opening_predictors(data, PAGE, "target", chosen.target, classification_predictors)
    return Columns("Predictors", others, usual)


def _usual_boosting(data: Dataset) -> tuple[int, float]:
    depth, rate = suggested_settings(len(data.as_read.prepared.frame))
    opening = data.opening(PAGE)
    return opening.get("max_depth", depth), opening.get("learning_rate", rate)


def _learner(data: Dataset, chosen: Any) -> Option:
    return Fixed("1") if chosen.search else Select("Weak learner", LEARNERS, str(_usual_boosting(data)[0]))


def _rate(data: Dataset, chosen: Any) -> Option:
    hint = "The share of each weak learner that is added. Smaller needs more rounds."
    usual = 1.0 if chosen.learner == "line" else _usual_boosting(data)[1]
    return Fixed() if chosen.search else Select("Learning rate", RATES, usual, help=hint)


@dataclass(frozen=True)
class ModelOptions:
    target: str = option(_target)
    cut: bool = option(_cut)
    grades: int | None = option(_grades)
    ordered: bool | str = option(_ordered)
    positive: str | None = option(_positive)
    groups: str = option(lambda data, chosen: groups_option(data, PAGE, chosen.target))
    test: str = option(_test)
    test_share: int | None = option(_test_share)
    test_column: str | None = option(_test_column)
    predictors: list[str] = option(_predictors)
    squares: list[str] = option(lambda data, chosen: squares_option(data, chosen.predictors))
    powers: list[tuple[str, str]] = option(lambda data, chosen: powers_option(data, chosen.predictors))
    interactions: list[tuple[str, str]] = option(lambda data, chosen: interactions_option(data, chosen.predictors))
    logs: list[str] = option(lambda data, chosen: logs_option(data, chosen.predictors))
    search: bool = option(Switch("Search", help="Try six pairs of depth and rate. The scores allow for the search."))
    learner: str = option(_learner)
    rate: float | None = option(_rate)
    rounds: int = option(Whole("Rounds to fit", 1, MAX_ROUNDS, 200, style="box", step=50))
    leaf: int = option(Whole("Smallest leaf", 0, 1_000, 20, style="box", help="In rows of average weight. Weka has 0."))
    folds: int = option(Whole("Folds", 2, MAX_FOLDS, 5, style="box"))
    seed: int = option(Whole("Seed", 0, 10**9, 0, style="box", help="Decides which rows share a fold."))
    priors: str = option(Select("Discriminants' priors", _PRIORS))


def call(data: Dataset, chosen: ModelOptions) -> Call[Comparison]:
    arguments = {
        "target": chosen.target,
        "predictors": chosen.predictors,
        "grades": chosen.grades,
        "ordered": None if chosen.ordered == "" else chosen.ordered,
        "positive": chosen.positive,
        "groups": chosen.groups or None,
        "test": _test_argument(data, chosen),
        "squares": chosen.squares,
        "powers": powers_argument(chosen.powers),
        "interactions": chosen.interactions,
        "logs": chosen.logs,
        "rounds": chosen.rounds,
        "search": chosen.search,
        "weak_learner": "line" if chosen.learner == "line" else "tree",
        "max_depth": None if chosen.search or chosen.learner == "line" else int(chosen.learner),
        "learning_rate": chosen.rate,
        "min_leaf_weight": chosen.leaf,
        "folds": chosen.folds,
        "seed": chosen.seed,
        "priors": chosen.priors,
    }
    return Call(compare_classifiers, {name: value for name, value in arguments.items() if value is not None})


def _test_argument(data: Dataset, chosen: ModelOptions) -> float | str | SecondTable | None:
    if chosen.test == "file" and (file := data.work.second_file("test")) is not None and file.digest in data.files:
        return SecondTable(file, (chosen.target, *chosen.predictors))
    return chosen.test_share / 100 if chosen.test_share else chosen.test_column
