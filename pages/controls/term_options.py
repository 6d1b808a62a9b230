"""The terms that a model may have beside its predictors, as every page with a model declares them."""

from collections.abc import Sequence
from itertools import combinations

from core.models.design import POWER_SIGNS
from pages.workspace.dataset import Dataset
from pages.workspace.options import Fixed, MultiSelect, Option

_MAX_PAIRED = 40


def interactions_option(data: Dataset, predictors: Sequence[str]) -> Option:
    pairs = combinations(sorted(predictors[:_MAX_PAIRED], key=data.profile.usable.index), 2)
    return _if_any(MultiSelect("Interactions", {pair: " × ".join(pair) for pair in pairs}))


def squares_option(data: Dataset, predictors: Sequence[str]) -> Option:
    return _if_any(MultiSelect("Add the square of", _numeric(data, predictors)))


def powers_option(data: Dataset, predictors: Sequence[str]) -> Option:
    """A choice is a pair, such as ("age", "3")."""
    names = _numeric(data, predictors)[:_MAX_PAIRED]
    choices = {(name, str(power)): name + sign for name in names for power, sign in POWER_SIGNS.items() if power > 2}
    return _if_any(MultiSelect("Add powers up to", choices, help="Each lower power comes with it."))


def logs_option(data: Dataset, predictors: Sequence[str]) -> Option:
    hint = "The natural logarithm replaces the predictor."
    return _if_any(MultiSelect("Take the logarithm of", _numeric(data, predictors), help=hint))


def powers_argument(chosen: Sequence[tuple[str, str]]) -> dict[str, int] | None:
    """The highest power chosen for each predictor, as `core` takes them."""
    return {name: int(power) for name, power in sorted(chosen, key=lambda pair: pair[1])} or None


def _numeric(data: Dataset, predictors: Sequence[str]) -> list[str]:
    return [name for name in predictors if name not in data.profile.categorical]


def _if_any(declared: MultiSelect) -> Option:
    return declared if declared.choices else Fixed([])
