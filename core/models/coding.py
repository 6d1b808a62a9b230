"""Predictors -> a `FeatureMatrix`: each term with its gaps filled, less its mean, over its scale."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby

import numpy as np

from ..numerics.arrays import EPSILON, Floats, Integers
from ..numerics.threads import map_on_threads, threads_for
from .design import Design, present_mean
from .matrix import FeatureMatrix, Lookup
from .terms import Term

# Factors of few levels share one code, up to this many values, as the work grows with the pairs of lookups.
_MAX_SHARED_CODES = 128
_FEW_CELLS = 200_000


def looks_up_levels(n_plain: int, n_dummies: int, n_rows: int) -> bool:
    """Where dummies are few, beside the other features or in all, it is quicker to write them out."""
    return n_dummies > 2 * n_plain + 6 and n_dummies * n_rows > _FEW_CELLS


@dataclass(frozen=True)
class Coder:
    """`mean` and `scale` have an entry for each term. While `learning`, they are filled in from these rows."""

    design: Design
    values: Sequence[Floats]
    n_rows: int
    mean: Floats
    scale: Floats
    learning: bool

    def matrix(self, threads: int | None = None, *, written_out: bool = False) -> FeatureMatrix:
        terms = self.design.terms
        sources = [list(own) for _, own in groupby(range(1, len(terms)), lambda i: [j for j, _ in terms[i]])]
        positions = np.flatnonzero([not has_levels(term) for term in terms])
        written_out = written_out or not looks_up_levels(len(positions), len(terms) - len(positions), self.n_rows)
        if written_out:
            positions = np.arange(len(terms))
        plain = np.empty((len(positions), self.n_rows))
        plain[0] = 1.0

        def code(source: list[int]) -> Lookup | None:
            if not has_levels(terms[source[0]]):
                self._write_number(source[0], plain[np.searchsorted(positions, source[0])])
                return None
            lookup = self._lookup(source)
            if not written_out:
                return lookup
            for i, by_code in zip(source, lookup.table, strict=True):
                plain[i] = lookup.spread(by_code)
            return None

        # An interaction fills its gaps with the means of its factors, so those come first.
        lookups: list[Lookup | None] = []
        for _, stage in groupby(sources, lambda source: len(terms[source[0]]) > 1):
            lookups += map_on_threads(code, stage, threads_for(self.n_rows, threads))
        return FeatureMatrix(plain, positions, _share_codes([lookup for lookup in lookups if lookup]))

    def _write_number(self, i: int, out: Floats) -> None:
        term = self.design.terms[i]
        self.design.write_term(term, self.values, out)
        gaps = np.flatnonzero(np.isnan(out))
        if len(gaps) and term[0] != term[-1]:
            out[gaps] = reduce(np.multiply, [self._filled_number(j)[gaps] for j, _ in term])
            gaps = gaps[:0]
        if self.learning:
            self.mean[i] = present_mean(out)
        out -= self.mean[i]
        out[gaps] = 0.0
        if self.learning:
            self._learn_scale(i, np.sqrt(np.einsum("i,i", out, out) / max(self.n_rows - len(gaps), 1)))
        out /= self.scale[i]

    def _filled_number(self, j: int) -> Floats:
        centred = self.values[j] - self.design.centres[j]
        return np.asarray(np.where(np.isnan(centred), self.mean[self.design.position[((j, None),)]], centred))

    def _lookup(self, source: list[int]) -> Lookup:
        """Of terms that have the same predictors, of which one or both have levels."""
        terms = [self.design.terms[i] for i in source]
        parts, multipliers = [], None
        for n, (j, level) in enumerate(terms[0]):
            if level is None:
                multipliers = self._filled_number(j)
            else:
                parts.append(self._dummies(j, [term[n][1] for term in terms], fill=len(terms[0]) > 1))
        table, codes = parts[0]
        for other, other_codes in parts[1:]:
            table = (table[:, :, None] * other[:, None]).reshape(len(terms), -1)
            codes = codes * other.shape[1] + other_codes
        is_gap = np.isnan(table[0])
        if self.learning:
            sizes = np.bincount(codes, None if multipliers is None else multipliers**2, len(is_gap))[~is_gap]
            count = max(sizes.sum(), 1) if multipliers is None else self.n_rows
            # A level times a number is left uncentred, so that it stays zero at the other levels.
            self.mean[source] = table[:, ~is_gap] @ sizes / count if multipliers is None else 0.0
            spreads = np.sqrt((table[:, ~is_gap] - self.mean[source, None]) ** 2 @ sizes / count)
            for i, spread in zip(source, spreads, strict=True):
                self._learn_scale(i, spread)
        table = np.where(is_gap, 0.0, (table - self.mean[source, None]) / self.scale[source, None])
        return Lookup(np.array(source), table, codes, multipliers)

    def _dummies(self, j: int, levels: list[int | None], *, fill: bool) -> tuple[Floats, Integers]:
        """The dummies of these levels at each code, and each row's code. A gap's dummies are NaN, or the shares."""
        x, n_levels = self.values[j], len(self.design.variables[j].levels or ())
        codes = np.fmin(x, n_levels).astype(np.int32)
        table = np.equal.outer(np.array(levels), np.arange(n_levels)).astype(float)
        if codes.max(initial=0) == n_levels:
            shares = self.mean[[self.design.position[((j, level),)] for level in levels]]
            table = np.column_stack([table, shares if fill else np.full(len(levels), np.nan)])
        return table, codes

    def _learn_scale(self, i: int, spread: float) -> None:
        term = self.design.terms[i]
        # A constant's spread is only rounding.
        size_before = abs(self.mean[i]) + abs(self.design.centre_of(term))
        of_a_constant = len(term) > 1 and any(np.isinf(self.scale[self.design.position[(f,)]]) for f in term)
        self.scale[i] = np.inf if of_a_constant or spread <= 16 * EPSILON * size_before else spread


def has_levels(term: Term) -> bool:
    return any(level is not None for _, level in term)


def _share_codes(lookups: list[Lookup]) -> tuple[Lookup, ...]:
    shared: list[Lookup] = []
    for lookup in sorted(lookups, key=lambda own: (own.multipliers is not None, own.table.shape[1])):
        count = lookup.table.shape[1]
        if shared and lookup.multipliers is None and shared[-1].table.shape[1] * count <= _MAX_SHARED_CODES:
            last = shared.pop()
            table = np.vstack([last.table.repeat(count, axis=1), np.tile(lookup.table, last.table.shape[1])])
            shared.append(Lookup(np.r_[last.positions, lookup.positions], table, last.codes * count + lookup.codes))
        else:
            shared.append(lookup)
    return tuple(shared)
