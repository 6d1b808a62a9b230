"""Our models as scikit-learn classifiers."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..models.cumulative import fit_cumulative
from ..models.features import independent_features
from ..numerics.arrays import Floats, Integers
from ..numerics.threads import thread_count
from ..problems import InputError
from ..tables.columns import Variable, level_name
from .logitboost.model import Booster, Encoded, Settings, StartFrom, WeakLearner, boost, learn_encoder


def _variables(count: int, levels: dict[int, Floats]) -> list[Variable]:
    return [Variable(f"x{j}", tuple(map(level_name, levels.get(j, ()))) or None) for j in range(count)]


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    classes_: NDArray[Any]
    places_: Integers  # of each of `classes_`, in the order that the model has them

    def predict_proba(self, X: ArrayLike) -> Floats:
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self._likeliest(self.predict_proba(X))

    def _likeliest(self, probabilities: Floats) -> NDArray[Any]:
        labels: NDArray[Any] = self.classes_[probabilities.argmax(axis=1)]
        return labels

    def _read(self, X: ArrayLike, y: Any = "no_validation", *, reset: bool) -> Any:
        finite = "allow-nan" if self.__sklearn_tags__().input_tags.allow_nan else True
        return validate_data(self, X, y, reset=reset, dtype=np.float64, ensure_all_finite=finite)

    def _read_training(self, X: ArrayLike, y: ArrayLike, *, ordered: bool) -> tuple[list[Floats], Integers]:
        matrix, labels = self._read(X, y, reset=True)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        if len(self.classes_) < 2:
            raise InputError("The target has only one class. At least two are needed.")
        self.places_ = np.arange(len(self.classes_))
        dtype = getattr(y, "dtype", None)
        if ordered and isinstance(dtype, pd.CategoricalDtype):
            self.places_ = np.argsort(np.argsort(dtype.categories.get_indexer(pd.Index(self.classes_))))
        return list(matrix.T), self.places_[np.searchsorted(self.classes_, labels)]

    def _read_new(self, X: ArrayLike) -> list[Floats]:
        check_is_fitted(self)
        return list(self._read(X, reset=False).T)


class _BoostedClassifier(_Classifier):
    booster_: Booster
    n_estimators: int
    max_depth: int
    learning_rate: float
    weak_learner: WeakLearner
    min_leaf_weight: float
    categorical_features: Sequence[int] | None
    n_jobs: int | None

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _boost(self, columns: list[Floats], classes: Integers, start: StartFrom, *, ordinal: bool) -> Booster:
        settings = Settings(
            rounds=self.n_estimators,
            depth=self.max_depth,
            learning_rate=self.learning_rate,
            weak_learner=self.weak_learner,
            min_leaf_weight=self.min_leaf_weight,
            start=start,
            ordinal=ordinal,
        )
        positions = set(() if self.categorical_features is None else self.categorical_features)
        if not positions <= set(range(len(columns))):
            raise InputError(f"categorical_features must hold column positions from 0 to {len(columns) - 1}.")
        self.levels_ = {j: np.unique(columns[j][~np.isnan(columns[j])]) for j in positions}
        variables = _variables(len(columns), self.levels_)
        columns, threads = self._levels_as_positions(columns), thread_count(self.n_jobs)
        encoder = learn_encoder(columns, variables, settings, threads)
        encoded = encoder.encode(columns, threads)
        return boost(encoder, encoded, classes, len(self.classes_), settings, threads=threads)

    @property
    def feature_importances_(self) -> Floats:
        check_is_fitted(self)
        return self.booster_.importances(self.booster_.rounds)

    def predict_proba(self, X: ArrayLike) -> Floats:
        encoded = self._encode(X)
        return self.booster_.probabilities(encoded, self.booster_.rounds)[:, self.places_]

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        encoded = self._encode(X)
        return (stage[:, self.places_] for stage in self.booster_.staged_probabilities(encoded))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        return map(self._likeliest, self.staged_predict_proba(X))

    def _encode(self, X: ArrayLike) -> Encoded:
        columns = self._read_new(X)
        return self.booster_.encoder.encode(self._levels_as_positions(columns), self.n_jobs)

    def _levels_as_positions(self, columns: list[Floats]) -> list[Floats]:
        """A level that training did not see becomes a gap."""
        found = {j: pd.Index(levels).get_indexer(pd.Index(columns[j])) for j, levels in self.levels_.items()}
        return [np.where(found[j] < 0, np.nan, found[j]) if j in found else x for j, x in enumerate(columns)]


class LogitBoostClassifier(_BoostedClassifier):
    """LogitBoost for two or more classes. Gaps (NaN) in X take a branch of their own.

    `weak_learner` is "tree", of depth `max_depth` (1 to 4), or "line". A leaf must weigh as much as
    `min_leaf_weight` average rows, or a tenth of all rows if that is less. `start` is "equal" probabilities,
    as in Weka, or the class "shares". `categorical_features` gives the positions of columns whose numbers are
    level codes. `n_jobs` is the thread count, by default all cores; it never changes the result.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int = 1,
        learning_rate: float = 1.0,
        *,
        weak_learner: WeakLearner = "tree",
        min_leaf_weight: float = 0.0,
        start: StartFrom = "equal",
        categorical_features: Sequence[int] | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.weak_learner = weak_learner
        self.min_leaf_weight = min_leaf_weight
        self.start = start
        self.categorical_features = categorical_features
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.booster_ = self._boost(*self._read_training(X, y, ordered=False), self.start, ordinal=False)
        return self


class OrdinalBoostClassifier(_BoostedClassifier):
    """The cumulative odds model with a boosted score: logit P(Y ≤ k) = thresholds_[k] - F(X), one learner a round.

    Classes run in sorted order, or as a pandas Categorical has them. The options are `LogitBoostClassifier`'s.
    """

    def __init__(
        self,
        n_estimators: int = 100,
        max_depth: int = 3,
        learning_rate: float = 0.1,
        *,
        weak_learner: WeakLearner = "tree",
        min_leaf_weight: float = 20.0,
        categorical_features: Sequence[int] | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_estimators = n_estimators
        self.max_depth = max_depth
        self.learning_rate = learning_rate
        self.weak_learner = weak_learner
        self.min_leaf_weight = min_leaf_weight
        self.categorical_features = categorical_features
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.booster_ = self._boost(*self._read_training(X, y, ordered=True), "shares", ordinal=True)
        self.thresholds_ = self.booster_.thresholds[-1]
        return self

    def latent_score(self, X: ArrayLike) -> Floats:
        """F(X): the higher it is, the higher the class."""
        encoded = self._encode(X)
        return np.asarray(self.booster_.scores(encoded, self.booster_.rounds)[0])


class CumulativeLogitClassifier(_Classifier):
    """The proportional odds model, logit P(Y ≤ k) = thresholds_[k] - X·coef_, by maximum likelihood.

    Classes run in sorted order, or as a pandas Categorical has them. A redundant column gets a
    coefficient of zero. `separated_` is true where the estimates are infinite and the fit was cut short.
    """

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # One direction cannot tell apart classes that do not lie in order.
        tags.classifier_tags.poor_score = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        columns, classes = self._read_training(X, y, ordered=True)
        self.features_, encoded = independent_features(_variables(len(columns), {}), columns)
        self.model_ = fit_cumulative(encoded, classes, len(self.classes_))
        estimates = self.model_.to_raw(self.features_) @ self.model_.maximum.parameters
        self.thresholds_, slopes = np.split(estimates, [len(self.classes_) - 1])
        self.coef_ = np.zeros(len(columns))
        self.coef_[self.features_.column] = slopes
        self.separated_ = self.model_.maximum.separated
        return self

    @property
    def covariance_(self) -> Floats:
        """Of the thresholds, then the coefficients, from the observed information."""
        check_is_fitted(self)
        cuts = len(self.thresholds_)
        to_raw = np.zeros((cuts + self.n_features_in_, len(self.model_.maximum.parameters)))
        to_raw[np.r_[:cuts, cuts + self.features_.column]] = self.model_.to_raw(self.features_)
        return np.asarray(to_raw @ self.model_.maximum.covariance @ to_raw.T, float)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Columns follow `classes_`, which scikit-learn's metrics expect to be sorted."""
        columns = self._read_new(X)
        return self.model_.probabilities(self.features_.matrix(columns))[:, self.places_]
