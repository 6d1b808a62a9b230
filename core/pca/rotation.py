"""The kept components, rotated or not: their loadings, variances and scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, Mask, positive_signs, ratio
from ..numerics.lazy import lazy
from ..problems import InputError, listed
from .result import PcaFit
from .turning import oblimin_turn, varimax_turn

Method = Literal["none", "varimax", "oblimin"]

MAX_ROTATED = 30
# On the scale of correlations: a loading from SALIENT up ties a variable to a component, and one under SMALL is faded.
SALIENT = 0.4
SMALL = 0.3


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """Rotated scores are the leading scores, scaled to unit variance, times `turn`. Unrotated ones keep their scale."""

    fit: PcaFit
    method: Method
    turn: Floats  # kept × kept, with unit columns
    names: tuple[str, ...]

    @property
    def keep(self) -> int:
        return len(self.names)

    @lazy
    def loadings(self) -> pd.DataFrame:
        """The pattern: each variable's weights on the components."""
        return self._by_variable(self._unrotated @ np.linalg.inv(self.turn).T)

    @lazy
    def structure(self) -> pd.DataFrame:
        """Each variable's covariance with the components. It differs from the pattern only after oblimin."""
        return self._by_variable(self._unrotated @ self.turn)

    @lazy
    def standard_loadings(self) -> pd.DataFrame:
        """The pattern of the standardised variables, which can be compared whatever their units."""
        return self.loadings * np.nan_to_num(ratio(1, self.fit.spreads))[:, None]

    @property
    def cos2(self) -> pd.DataFrame:
        """The share of each variable that each component holds, if the components are uncorrelated."""
        return self.standard_loadings**2

    @property
    def contributions(self) -> pd.DataFrame:
        """The share of each component's squared loadings that each variable makes."""
        return self.loadings**2 / (self.loadings**2).sum()

    @property
    def small_loadings(self) -> Mask:
        return np.asarray(np.abs(self.standard_loadings.to_numpy()) < SMALL)

    @lazy
    def correlations(self) -> pd.DataFrame:
        """Between the components."""
        return pd.DataFrame(self.turn.T @ self.turn, self._index, list(self.names))

    @lazy
    def communalities(self) -> pd.Series:
        """The share of each variable that the kept components hold. No rotation changes it."""
        held = ratio((self._unrotated**2).sum(axis=1), self.fit.spreads**2)
        return pd.Series(np.minimum(held, 1.0), self.loadings.index, name="communality")

    @lazy
    def variance(self) -> pd.DataFrame:
        """What each component holds: pattern times structure, which adds up even where components correlate."""
        held = (self.loadings.to_numpy() * self.structure.to_numpy()).sum(axis=0)
        share = held / self.fit.eigenvalues.sum()
        return pd.DataFrame({"variance": held, "share": share, "cumulative": share.cumsum().clip(max=1)}, self._index)

    @lazy
    def weights(self) -> pd.DataFrame:
        """Scores are the centred and scaled variables times these."""
        return self._by_variable(self.fit.vectors[:, : self.keep] @ self._from_scores)

    @lazy
    def scores(self) -> pd.DataFrame:
        return self.scores_of(None)

    def scores_of(self, rows: Integers | None) -> pd.DataFrame:
        """Of the fitted rows at these positions, or of all."""
        return self._turned(self.fit.leading_scores(self.keep, rows))

    def transform(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Scores of new rows. A row that cannot be scored has NaN; the fit's `explain_gaps` says why."""
        return self._turned(self.fit.transform(frame, self.keep))

    @lazy
    def sorted_variables(self) -> Integers:
        """Positions of the variables by the component that they load most on, and then by that loading's size."""
        size = np.abs(self.standard_loadings.to_numpy())
        return np.lexsort((-size.max(axis=1).round(12), size.argmax(axis=1)))

    def leading_variables(self, components: Sequence[str], most: int) -> Integers:
        """Positions, in table order, of the variables that load most. The components take turns to pick one."""
        strongest_first = np.argsort(-np.abs(self.loadings[list(components)].to_numpy()), axis=0, kind="stable")
        return np.sort(pd.unique(strongest_first.ravel())[:most])

    def named(self, names: Mapping[str, str]) -> "Solution":
        """With the user's names for some components, such as {"RC1": "Anxiety"}. No two end up alike."""
        renamed: list[str] = []
        for own in self.names:
            name = names.get(own, "").strip() or own
            while name != own and (name in renamed or name in self.names):
                name = f"{name} ({own})"
            renamed.append(name)
        return replace(self, names=tuple(renamed))

    @lazy
    def _unrotated(self) -> Floats:
        return self.fit.vectors[:, : self.keep] * np.sqrt(self.fit.eigenvalues[: self.keep])

    @property
    def _from_scores(self) -> Floats:
        return self.turn if self.method == "none" else self.turn / np.sqrt(self.fit.eigenvalues[: self.keep, None])

    @property
    def _index(self) -> pd.Index:
        return pd.Index(self.names, name="component")

    def _turned(self, scores: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame(scores.to_numpy() @ self._from_scores, scores.index, list(self.names), copy=False)

    def _by_variable(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self.fit.variable_index, list(self.names))


def rotate(fit: PcaFit, keep: int, method: Method) -> Solution:
    """Rotated components are ordered by their variance, and each points the way that most of its variables do."""
    if method not in get_args(Method):
        raise InputError(f"There is no rotation {method!r}. Choose from {listed(get_args(Method))}.")
    fit.check_count(keep)
    unrotated = Solution(fit=fit, method="none", turn=np.eye(keep), names=tuple(fit.component_index[:keep]))
    if method == "none":
        return unrotated
    if not can_rotate(keep):
        raise InputError(f"Rotation needs from 2 to {MAX_ROTATED} retained components.")
    turn = (varimax_turn if method == "varimax" else oblimin_turn)(unrotated.loadings.to_numpy())
    found = Solution(fit=fit, method=method, turn=turn, names=tuple(f"RC{k + 1}" for k in range(keep)))
    order = np.argsort(-found.variance["share"].to_numpy().round(12), kind="stable")
    return replace(found, turn=(turn * majority_signs(found))[:, order])


def can_rotate(keep: int) -> bool:
    return 2 <= keep <= MAX_ROTATED


def varimax(fit: PcaFit, count: int) -> pd.DataFrame:
    """The varimax loadings alone, each column with its largest entry positive."""
    loadings = rotate(fit, count, "varimax").loadings
    return loadings * positive_signs(loadings.to_numpy())


def majority_signs(solution: Solution) -> Floats:
    """The way that most of each component's own variables point. The largest loading may be a reversed item's."""
    standard = solution.standard_loadings.to_numpy()
    size = np.abs(standard)
    belongs = (size >= SALIENT) & (size == size.max(axis=1, keepdims=True))
    votes = np.sign(standard).sum(axis=0, where=belongs)
    return np.where(votes == 0, positive_signs(solution.loadings.to_numpy()), np.sign(votes))
