"""Least squares to the last digit that the data allow."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

import numpy as np
from scipy import linalg

from ..models.checks import check_some_kept
from ..models.design import Design, present_mean
from ..numerics.arrays import EPSILON, Floats, Mask
from ..numerics.factoring import blocks_of, independent_columns, invert_triangle, triangular_factor
from .exact import sum_rows, two_product, two_sum

# Refinement costs some fifty passes over the data, so a large fit gets it only when it needs it.
_ALWAYS_REFINED_CELLS = 100_000
_ILL_CONDITIONED = 1e5
_ONE_STEP_SUFFICES = 100


@dataclass(frozen=True)
class Solution:
    """Apart from `kept`, all is about the kept terms. With centred terms W = QR, `effects` is Q'y."""

    kept: Mask
    inverse: Floats  # of R
    effects: Floats
    centred_estimates: Floats  # for the centred terms and the response less `offset`
    offset: float
    estimates: Floats
    to_estimates: Floats  # estimates = to_estimates · effects, but for the offset
    sse: float
    exact: bool  # whether the residuals are nothing but rounding


def solve(design: Design, values: Sequence[Floats], response: Floats, weights: Floats | None = None) -> Solution:
    n_rows, width = len(response), len(design.terms)
    offset = present_mean(response, weights) if design.intercept else 0.0
    total_weight = n_rows if weights is None else float(weights.sum())

    def block_of(rows: slice) -> Floats:
        block = design.block(values, rows, spare=1)
        np.subtract(response[rows], offset, out=block[-1])
        if weights is not None:
            block *= np.sqrt(weights[rows])
        return block

    whole = triangular_factor(block_of, n_rows, width + 1)
    expansion = design.expansion()
    rounding = _rounding_lengths(design, whole[:, :-1], total_weight)
    kept = independent_columns(whole[:, :-1], rounding)
    check_some_kept(design, kept)
    rank = int(kept.sum())
    to_raw = expansion
    if rank < width:
        basis, reduced = np.linalg.qr(whole[:, np.append(kept, True)])
        # A term that was set aside may still be part of a kept product: restate it in kept terms.
        restated = linalg.solve_triangular(reduced[:rank, :rank], basis[:, :rank].T @ whole[:, :-1][:, ~kept])
        to_raw = expansion[np.ix_(kept, kept)] + np.triu(restated @ expansion[np.ix_(~kept, kept)], 1)
        whole = reduced
    factor, effects, sse = whole[:rank, :rank], whole[:rank, rank], float(whole[rank, rank] ** 2)
    inverse = invert_triangle(factor)
    high, low = inverse @ effects, np.zeros(rank)
    condition = np.linalg.norm(inverse * np.linalg.norm(factor, axis=0)[:, None])
    if n_rows * rank <= _ALWAYS_REFINED_CELLS or condition > _ILL_CONDITIONED:
        for _ in range(2):
            gradient, sse = _exact_gradient(design, values, response, weights, offset, kept, (high, low))
            step = inverse.T @ gradient
            high, low = two_sum(high, low + inverse @ step)
            if condition < _ONE_STEP_SUFFICES and step @ step < EPSILON * sse:
                break
        effects = factor @ high
    spread = np.sqrt(sse + effects @ effects)
    noise = np.hypot(spread, offset * np.sqrt(total_weight)) + np.abs(high) @ rounding[kept]
    return Solution(
        kept=kept,
        inverse=inverse,
        effects=effects,
        centred_estimates=high,
        offset=offset,
        estimates=_raw_estimates(to_raw, high, low, offset),
        to_estimates=linalg.solve_triangular(to_raw, inverse, unit_diagonal=True),
        sse=sse,
        exact=bool(rank == n_rows or np.sqrt(sse) <= 4 * EPSILON * noise + 1e-14 * spread),
    )


def _rounding_lengths(design: Design, factor: Floats, total_weight: float) -> Floats:
    """Each term's length, enlarged by as much as centring shrank its predictors."""
    lengths: Floats = np.linalg.norm(factor, axis=0)
    shrinkage = np.ones(len(design.variables))
    for length, term in zip(lengths, design.terms, strict=True):
        if len(term) == 1 and length:
            shrinkage[term[0][0]] = np.hypot(1, design.centres[term[0][0]] * np.sqrt(total_weight) / length)
    return np.asarray(lengths * [sum(shrinkage[j] for j, _ in term) or 1.0 for term in design.terms])


def _exact_gradient(
    design: Design,
    values: Sequence[Floats],
    response: Floats,
    weights: Floats | None,
    offset: float,
    kept: Mask,
    estimates: tuple[Floats, Floats],
) -> tuple[Floats, float]:
    """W'e and e'e at the estimates high + low, free of the cancellation in e = y - Wb."""
    high, low = estimates
    highs, lows, sse = [], [], 0.0
    for rows in blocks_of(len(response), 8 * len(high)):
        terms = design.block(values, rows)
        lost = np.zeros_like(terms)
        for i, term in enumerate(design.terms):
            if len(term) == 1 and term[0][1] is None:
                lost[i] = two_sum(values[term[0][0]][rows], -design.centres[term[0][0]])[1]
        terms, lost = terms[kept], lost[kept]
        y, y_lost = two_sum(response[rows], np.array(-offset))
        products, errors = two_product(terms, -high[:, None])
        errors -= terms * low[:, None] + lost * high[:, None]
        residual, residual_lost = sum_rows(np.vstack([y, products]), np.vstack([y_lost, errors]))
        weighted = residual
        if weights is not None:
            weighted, weighted_lost = two_product(residual, weights[rows])
            residual_lost = weighted_lost + residual_lost * weights[rows]
        products, errors = two_product(terms, weighted)
        total, total_lost = sum_rows(products.T, (errors + terms * residual_lost + lost * weighted).T)
        highs.append(total)
        lows.append(total_lost)
        sse += float(weighted @ residual)
    return sum_rows(np.array(highs), np.array(lows))[0], sse


def _raw_estimates(to_raw: Floats, high: Floats, low: Floats, offset: float) -> Floats:
    """Back-substitution that keeps its rounding errors, as an intercept is a small difference of large products."""
    high, low, above = high.copy(), low.copy(), np.triu(to_raw, 1)
    for i in reversed(range(len(high))):
        if i == 0 or above[i].any():
            products, errors = two_product(-above[i], high)
            parts = [high[i], low[i], offset if i == 0 else 0.0, *products, *errors, *(-above[i] * low)]
            high[i] = fsum(parts)
            low[i] = fsum([*parts, -high[i]])
    return high + low
