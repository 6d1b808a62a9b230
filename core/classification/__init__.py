"""Classification: LogitBoost, its classical rivals, and a fair comparison of them."""

from importlib import import_module
from typing import TYPE_CHECKING

from .comparison import compare_classifiers
from .result import Comparison
from .warm_start import WarmStart

if TYPE_CHECKING:
    from .estimators import CumulativeLogitClassifier, LogitBoostClassifier, OrdinalBoostClassifier

__all__ = [
    "Comparison",
    "CumulativeLogitClassifier",
    "LogitBoostClassifier",
    "OrdinalBoostClassifier",
    "WarmStart",
    "compare_classifiers",
]


def __getattr__(name: str) -> object:
    """The estimators load on first use, as scikit-learn takes most of a second to import."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".estimators", __name__), name)
