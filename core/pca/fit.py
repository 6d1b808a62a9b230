"""From a table and a choice of columns to principal components."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, get_args

import numpy as np
import pandas as pd

from ..models.memory import copied_bytes, dropping_bytes
from ..numerics.arrays import EPSILON, Floats, Integers, Mask, positive_signs
from ..numerics.factoring import factoring_bytes, triangular_factor
from ..problems import InputError, Notice, counted, listed
from ..progress import reserve
from ..tables.columns import Columns, drop_incomplete
from .inputs import read_numbers
from .result import Mode, PcaFit, centred_block

# The work grows with the cube of the table's shorter side.
MAX_COMPONENTS = 2_000
# Up to this ratio of its eigenvalues, a Gram matrix gives even the smallest component about ten digits.
_GRAM_CONDITION = 1e6
_SVD_ROUNDING = 1e-13  # of a column's length
_ROWS_FOR_ROUGH_MEANS = 500


def fit_pca(
    frame: pd.DataFrame,
    columns: Sequence[str],
    *,
    mode: Mode = "correlation",
    divisor: Literal["n-1", "n"] = "n-1",
    missing: Literal["drop", "mean"] = "drop",
) -> PcaFit:
    """Decompose the standardised, centred or raw columns. Rows with gaps are dropped, or given the means.

    An ordered column takes part as 1…K.
    """
    _check_request(frame, columns, mode, divisor, missing)
    numbers = read_numbers(frame, columns)
    held = dropping_bytes(numbers.data) if numbers.gaps else copied_bytes(numbers.data) + 8 * len(frame)
    reserve(held + decomposing_bytes(len(frame), len(columns)))
    if missing == "mean" and numbers.gaps:
        data, said = _fill_with_means(numbers.data, numbers.gaps)
        rows: Integers = np.arange(len(frame))
    else:
        data, rows, said = drop_incomplete(numbers.data, numbers.gaps)
    notices = [*numbers.notices, *said]
    n_rows = len(data.index)
    if n_rows < 2:
        raise InputError("Only one row is complete, and components need at least two. Add rows, or fill the gaps.")

    root, centres = _root_of_scatter(data, centred=mode != "uncentred")
    lengths = np.sqrt(np.einsum("ij,ij->j", root, root))
    # What rounding alone could leave of a column, once its centre is taken out.
    noise = 4 * EPSILON * np.hypot(lengths, centres * np.sqrt(n_rows))
    varies = lengths > noise
    root[:, ~varies] = lengths[~varies] = 0.0
    centres[~varies] = [data.values[j][0] for j in np.flatnonzero(~varies)]
    constant = listed(np.array(data.names, object)[~varies])
    if varies.sum() < (2 if mode == "correlation" else 1):
        raise InputError(f"Too few columns vary: {constant} never changes.")
    if mode == "correlation" and not varies.all():
        notices.append(Notice("constant", f"Set aside {constant}: a constant cannot be standardised."))
        data = data.select(np.flatnonzero(varies).tolist())
        root, centres, lengths, noise = root[:, varies], centres[varies], lengths[varies], noise[varies]

    count = n_rows - 1 if divisor == "n-1" else n_rows
    scales = lengths / np.sqrt(count) if mode == "correlation" else np.ones(len(lengths))
    root /= scales
    noise = (noise + _SVD_ROUNDING * lengths) / scales
    max_rank = n_rows if mode == "uncentred" else n_rows - 1
    singular_values, directions = _through_gram(root, noise, max_rank) or _through_svd(root, noise, max_rank)
    directions *= positive_signs(directions)
    if len(singular_values) < len(lengths):
        rank = len(singular_values)
        text = f"The data have rank {rank:,}: {counted(len(lengths), 'column')} give {counted(rank, 'component')}."
        notices.append(Notice("rank", text))
    fill = centres if mode != "uncentred" else np.array([x.mean() for x in data.values])
    return PcaFit(
        data=data,
        answers=numbers.answers,
        rows=rows,
        n_offered=len(frame),
        mode=mode,
        divisor=count,
        centres=centres,
        scales=scales,
        singular_values=singular_values,
        vectors=directions,
        gap_fillers=fill if missing == "mean" else None,
        notices=tuple(notices),
    )


def _check_request(frame: pd.DataFrame, columns: Sequence[str], mode: str, divisor: str, missing: str) -> None:
    if mode not in get_args(Mode) or divisor not in ("n-1", "n") or missing not in ("drop", "mean"):
        raise InputError(
            'The mode is "correlation", "covariance" or "uncentred", the divisor "n-1" or "n", and missing '
            f'"drop" or "mean", not {mode!r}, {divisor!r} and {missing!r}.'
        )
    if len(columns) < 2:
        raise InputError("Principal components need at least two numeric columns.")
    if min(len(frame), len(columns)) > MAX_COMPONENTS:
        raise InputError(f"With over {MAX_COMPONENTS:,} rows, PCA takes at most {MAX_COMPONENTS:,} columns.")


def decomposing_bytes(n_rows: int, width: int) -> int:
    """The most that is held beside the data."""
    return 8 * n_rows * 5 * (width + n_rows) if n_rows <= width else factoring_bytes(n_rows, width + 1)


def _fill_with_means(data: Columns, gaps: dict[str, Mask]) -> tuple[Columns, list[Notice]]:
    if empty := [name for name, missing in gaps.items() if missing.all()]:
        raise InputError(f"{listed(empty)} has no values, and so no mean. Leave it out.")
    values = tuple(
        np.where(gaps[name], np.nanmean(x), x) if name in gaps else x
        for name, x in zip(data.names, data.values, strict=True)
    )
    cells = counted(sum(int(missing.sum()) for missing in gaps.values()), "gap")
    text = f"Filled {cells} in {listed(gaps)} with column means, which understates their variance."
    return replace(data, values=values), [Notice("imputed", text)]


def _root_of_scatter(data: Columns, *, centred: bool) -> tuple[Floats, Floats]:
    """A matrix R, no taller than it is wide, whose R'R is the cross products about the centres. Also the centres."""
    n_rows, width = len(data.index), len(data.values)
    if n_rows <= width:
        block = np.array(data.values)
        centres = block.mean(axis=1) if centred else np.zeros(width)
        block -= centres[:, None]
        # A second centring takes out what rounding left of the means.
        if centred:
            block -= block.mean(axis=1, keepdims=True)
        return block.T, centres
    if not centred:
        zeros = np.zeros(width)
        return triangular_factor(lambda rows: centred_block(data.values, zeros, rows), n_rows, width), zeros
    # Rough means spare a pass over the table: a leading column of ones finds, and takes out, the rest.
    rough = np.array([0.0, *(x[:: n_rows // _ROWS_FOR_ROUGH_MEANS + 1].mean() for x in data.values)])
    with_ones = (np.broadcast_to(1.0, n_rows), *data.values)
    factor = triangular_factor(lambda rows: centred_block(with_ones, rough, rows), n_rows, width + 1)
    return factor[1:, 1:], rough[1:] + factor[0, 1:] / factor[0, 0]


def _through_gram(root: Floats, noise: Floats, max_rank: int) -> tuple[Floats, Floats] | None:
    """For a wide matrix, from the small matrix of its rows' products. None where that would lose digits."""
    if root.shape[1] < 2 * len(root):
        return None
    squares, left = np.linalg.eigh(root @ root.T)
    squares, left = squares[::-1][:max_rank], left[:, ::-1][:, :max_rank]
    if squares[-1] <= max(squares[0] / _GRAM_CONDITION, noise.max() ** 2):
        return None
    values = np.sqrt(squares)
    return values, ((left / values).T @ root).T


def _through_svd(root: Floats, noise: Floats, max_rank: int) -> tuple[Floats, Floats]:
    """Singular values and right vectors, without the components that are only rounding."""
    lengths = np.linalg.norm(root, axis=0)
    # With the longest columns first, a column in small units keeps its digits beside one in large units.
    order = np.argsort(-lengths, kind="stable")
    vectors, values, _ = np.linalg.svd(root[:, order].T, full_matrices=False)
    directions = vectors[np.argsort(order)]
    floor = np.linalg.norm(directions * noise[:, None], axis=0)
    real = (values > floor) & (np.arange(len(values)) < min(max_rank, int(np.count_nonzero(lengths))))
    real[0] = True
    return values[real], directions[:, real]
