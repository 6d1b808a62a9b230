"""A matrix of features in which the dummies of a factor are never written out.

A factor of 45 levels is one code for each case and a small table, not 44 numbers for each case. Products with it
are sums by code, so their work grows with the number of factors and not of levels.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..numerics.arrays import Floats, Integers, Mask, row_blocks
from ..progress import checkpoint

# A block of plain numbers should fit the cache. One with lookups must be long, to repay the work on their tables.
_BLOCK_CELLS = 120_000
_BLOCK_CELLS_WITH_LOOKUPS = 600_000


@dataclass(frozen=True)
class Lookup:
    """The features at `positions`: for each case, the column of `table` that its code names, times its multiplier."""

    positions: Integers
    table: Floats
    codes: Integers
    multipliers: Floats | None = None  # where levels interact with a number

    def take(self, cases: slice | Integers) -> "Lookup":
        multipliers = None if self.multipliers is None else self.multipliers[cases]
        return Lookup(self.positions, self.table, self.codes[cases], multipliers)

    def times(self, values: Floats) -> Floats:
        return values if self.multipliers is None else values * self.multipliers

    def spread(self, by_code: Floats) -> Floats:
        """From something for each code, along the last axis, to the same for each case."""
        return self.times(by_code.take(self.codes, axis=-1))

    def sums(self, values: Floats) -> Floats:
        """For each row of `values`, its sum for each code."""
        codes = self.codes.astype(np.intp)
        return np.array([np.bincount(codes, self.times(own), self.table.shape[1]) for own in values])

    def pair_codes(self, other: "Lookup") -> Integers:
        """Each case's cell in a table of this one's codes by the other's."""
        return np.asarray(self.codes * other.table.shape[1] + other.codes, np.intp)


@dataclass(frozen=True)
class FeatureMatrix:
    """X, with a column for each case. Its first row is all ones, and each later one is a feature."""

    plain: Floats  # the rows that are written out, the ones first
    positions: Integers  # of those rows
    lookups: tuple[Lookup, ...] = ()

    @classmethod
    def of_array(cls, rows: Floats) -> "FeatureMatrix":
        return cls(rows, np.arange(len(rows)))

    @property
    def width(self) -> int:
        """The number of features, and one for the ones."""
        return len(self.plain) + sum(len(lookup.table) for lookup in self.lookups)

    @property
    def n_cases(self) -> int:
        return int(self.plain.shape[1])

    def take(self, cases: slice | Integers) -> "FeatureMatrix":
        plain = self.plain[:, cases] if isinstance(cases, slice) else self.plain.take(cases, axis=1)
        return FeatureMatrix(plain, self.positions, tuple(lookup.take(cases) for lookup in self.lookups))

    def select(self, kept: Mask) -> "FeatureMatrix":
        """Only these rows, among which are the ones."""
        places = kept.cumsum() - 1
        lookups = tuple(
            replace(lookup, positions=places[lookup.positions[own]], table=lookup.table[own])
            for lookup in self.lookups
            if (own := kept[lookup.positions]).any()
        )
        own = kept[self.positions]
        return FeatureMatrix(self.plain if own.all() else self.plain[own], places[self.positions[own]], lookups)

    def minus(self, centre: Floats) -> "FeatureMatrix":
        """With a constant taken from each row. No level may interact with a number."""
        lookups = tuple(replace(own, table=own.table - centre[own.positions, None]) for own in self.lookups)
        return FeatureMatrix(self.plain - centre[self.positions, None], self.positions, lookups)

    def block_length(self, n_classes: int = 1) -> int:
        """How many cases to work on at a time, where each needs some numbers for each class."""
        if self.lookups:
            return _BLOCK_CELLS_WITH_LOOKUPS // (len(self.plain) + n_classes + 12)
        return max(_BLOCK_CELLS // (self.width + n_classes), 4 * self.width)

    def blocks(self, n_classes: int = 1) -> Iterator[tuple[slice, "FeatureMatrix"]]:
        for cases in row_blocks(self.n_cases, self.block_length(n_classes)):
            checkpoint()
            yield cases, self.take(cases)

    def blocks_by_class(self, classes: Integers, n_classes: int) -> Iterator[tuple[int, "FeatureMatrix"]]:
        """Each block is a copy of some cases of one class."""
        for k in range(n_classes):
            members = np.flatnonzero(classes == k)
            for cases in row_blocks(len(members), self.block_length()):
                checkpoint()
                yield k, self.take(members[cases])

    def array(self) -> Floats:
        """X written out, which is for a few cases at a time."""
        if not self.lookups:
            return self.plain
        rows = np.empty((self.width, self.n_cases))
        rows[self.positions] = self.plain
        for lookup in self.lookups:
            rows[lookup.positions] = lookup.spread(lookup.table)
        return rows

    def combine(self, weights: Floats) -> Floats:
        """weights · X, for one row of weights or several."""
        found: Floats = np.matmul(weights[..., self.positions], self.plain)
        for lookup in self.lookups:
            found += lookup.spread(weights[..., lookup.positions] @ lookup.table)
        return found

    def totals(self, values: Floats) -> Floats:
        """values · X', where `values` has some rows, and a column for each case."""
        found = np.empty((len(values), self.width))
        found[:, self.positions] = values @ self.plain.T
        for lookup in self.lookups:
            found[:, lookup.positions] = lookup.sums(values) @ lookup.table.T
        return found

    def products(self, weights: Floats | None = None) -> Floats:
        """X · diag(weights) · X'. No weight is negative."""
        rooted = self.plain if weights is None else self.plain * np.sqrt(weights)
        # For so small a result, `@` would keep the GIL.
        of_plain: Floats = np.dot(rooted, rooted.T)
        if not self.lookups:
            return of_plain
        weighted = self.plain if weights is None else self.plain * weights
        found = np.zeros((self.width, self.width))

        def enter(first: Integers, second: Integers, products: Floats) -> None:
            found[first[:, None], second], found[second[:, None], first] = products, products.T

        enter(self.positions, self.positions, of_plain)
        for own in self.lookups:
            sums = own.sums(weighted)
            enter(self.positions, own.positions, sums @ own.table.T)
            squares = sums[0] if own.multipliers is None else own.sums(own.times(weighted[:1]))[0]
            enter(own.positions, own.positions, (own.table * squares) @ own.table.T)
        for first, second in combinations(self.lookups, 2):
            shape = first.table.shape[1], second.table.shape[1]
            cells = np.bincount(first.pair_codes(second), first.times(second.times(weighted[0])), shape[0] * shape[1])
            enter(first.positions, second.positions, first.table @ cells.reshape(shape) @ second.table.T)
        return found

    def squared_lengths(self, transform: Floats) -> Floats:
        """Of each column of transform · X."""
        of_plain, found = transform[:, self.positions], np.empty(self.n_cases)
        # The triangle gives the same lengths, from no more rows than the plain features have.
        short = np.linalg.qr(of_plain, mode="r") if self.lookups else of_plain
        of_codes = [transform[:, lookup.positions] @ lookup.table for lookup in self.lookups]
        for cases, block in self.blocks():
            turned = short @ block.plain
            total = np.einsum("ij,ij->j", turned, turned)
            parts = list(zip(block.lookups, of_codes, strict=True))
            for own, table in parts:
                total += own.times(own.spread((table * table).sum(axis=0)))
                total += 2 * np.einsum("ij,ij->j", block.plain, own.spread(of_plain.T @ table))
            for (first, first_table), (second, second_table) in combinations(parts, 2):
                total += first.times(second.times((2 * first_table.T @ second_table).take(first.pair_codes(second))))
            found[cases] = total
        return np.maximum(found, 0.0)
