"""Classification: LogitBoost, its classical rivals, and a fair comparison of them."""

from .comparison import compare_classifiers
from .estimators import CumulativeLogitClassifier, LogitBoostClassifier
from .result import Comparison

__all__ = ["Comparison", "CumulativeLogitClassifier", "LogitBoostClassifier", "compare_classifiers"]
