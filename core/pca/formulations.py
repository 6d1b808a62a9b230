"""The two roads to principal components, each computed without the other."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..numerics.arrays import Floats, positive_signs, sample_rows
from ..numerics.factoring import blocks_of, cross_products, triangular_factor
from ..problems import InputError
from ..progress import reserve
from .fit import decomposing_bytes
from .result import PcaFit, centred_block

# Squaring loses half the digits, so A cannot show a singular value under this share of the first.
_SMALLEST_SHOWN = 1e-7


@dataclass(frozen=True)
class Formulations:
    """For centred data Y, standardised in correlation mode, and always with the divisor N."""

    values: pd.DataFrame  # μ, μ²/N, λ
    singular_vectors: pd.DataFrame
    eigenvectors: pd.DataFrame
    left_vectors: pd.DataFrame  # z, for the leading rows
    centred: pd.DataFrame  # Y, for the leading rows and columns
    matrix: pd.DataFrame  # A, for the leading columns
    products: pd.DataFrame  # Ac for each eigenvector c, multiplied out

    def eigen_equation(self, component: str) -> pd.DataFrame:
        """c, and the two sides of Ac = λc."""
        c = self.eigenvectors[component]
        return pd.DataFrame({"c": c, "Ac": self.products[component], "λc": self.values["eigenvalue"][component] * c})


@dataclass(frozen=True)
class Cloud:
    """The centred data in one plane, and A = Y'Y/N for that plane."""

    points: pd.DataFrame
    matrix: Floats

    def rayleigh(self, degrees: ArrayLike) -> Floats:
        """q(c) = c'Ac/c'c: the variance along the direction at this angle."""
        c = unit_vector(degrees)
        return np.asarray((c * (self.matrix @ c)).sum(axis=0), float)

    @property
    def best_angle(self) -> float:
        """Of the greatest variance, in degrees from 0 to 180."""
        (a, b), (_, d) = self.matrix
        return float(np.degrees(np.arctan2(2 * b, a - d)) / 2 % 180)

    @property
    def peak(self) -> float:
        return float(self.rayleigh([self.best_angle])[0])

    def falls_short_of(self, eigenvalue: float) -> bool:
        """Whether the direction with that variance leans out of this plane."""
        return self.peak < eigenvalue * (1 - 1e-9)


def unit_vector(degrees: ArrayLike) -> Floats:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def two_formulations(fit: PcaFit, most: int = 5, max_rows: int = 12, max_columns: int = 8) -> Formulations:
    means, scales = _means_and_scales(fit)
    n_rows, width = fit.n_rows, len(means)

    def block_of(rows: slice) -> Floats:
        return centred_block(fit.data.values, means, rows) / scales[:, None]

    reserve(decomposing_bytes(n_rows, width))
    if width <= n_rows:
        root = triangular_factor(block_of, n_rows, width)
        eigenvalues, eigenvectors = np.linalg.eigh(cross_products(block_of, n_rows, width) / n_rows)
    else:
        # YY'/N has A's eigenvalues, and Y' carries its eigenvectors to A's, so no p × p matrix is formed.
        root = block_of(slice(None)).T
        eigenvalues, eigenvectors = np.linalg.eigh(root @ root.T / n_rows)
        eigenvectors = root.T @ eigenvectors[:, -most:]
    singular, values, _ = np.linalg.svd(root.T, full_matrices=False)
    if not values[0]:
        raise InputError("No column varies, so the centred data have no components.")
    count = min(most, int((values > _SMALLEST_SHOWN * values[0]).sum()))
    names = [f"PC{k + 1}" for k in range(count)]
    singular, values, eigenvectors = singular[:, :count], values[:count], eigenvectors[:, ::-1][:, :count]
    singular *= positive_signs(singular)
    eigenvectors *= positive_signs(eigenvectors) / np.linalg.norm(eigenvectors, axis=0)
    columns = {"singular_value": values, "square_over_n": values**2 / n_rows, "eigenvalue": eigenvalues[::-1][:count]}
    products, corner = np.zeros_like(eigenvectors), np.zeros((min(width, max_columns),) * 2)
    for block in map(block_of, blocks_of(n_rows, width)):
        products += block @ (block.T @ eigenvectors)
        corner += block[:max_columns] @ block[:max_columns].T
    variables, cases, head = fit.variable_index, fit.data.index[:max_rows], block_of(slice(max_rows)).T
    shown = fit.data.names[:max_columns]
    return Formulations(
        values=pd.DataFrame(columns, pd.Index(names, name="component")),
        singular_vectors=pd.DataFrame(singular, variables, names),
        eigenvectors=pd.DataFrame(eigenvectors, variables, names),
        left_vectors=pd.DataFrame(head @ singular / values, cases, names),
        centred=pd.DataFrame(head[:, :max_columns], cases, shown),
        matrix=pd.DataFrame(corner / n_rows, variables[:max_columns], shown),
        products=pd.DataFrame(products / n_rows, variables, names),
    )


def point_cloud(fit: PcaFit, first: str, second: str, max_points: int = 2_000) -> Cloud:
    if first == second:
        raise InputError("Choose two different columns.")
    pair = [fit.data.position(first), fit.data.position(second)]
    values = [fit.data.values[j] for j in pair]
    scales = np.array([x.std() if fit.mode == "correlation" else 1.0 for x in values])
    block = centred_block(values, np.array([x.mean() for x in values]), slice(None)) / scales[:, None]
    return _cloud(fit, block, [first, second], max_points)


def cloud_at_right_angles(fit: PcaFit, both: Formulations, max_points: int = 2_000) -> Cloud:
    """The data seen along the first component, so that every direction in view is at right angles to it.

    The plane is that of the next two components. Its first axis, u, is the shadow of the column that lies most in it.
    """
    if len(both.values) < 3:
        raise InputError("With fewer than three components, there is no choice of direction after the first.")
    plane = both.eigenvectors.to_numpy()[:, 1:3]
    across, up = plane[np.argmax((plane**2).sum(axis=1))]
    means, scales = _means_and_scales(fit)
    axes = (plane @ np.array([[across, -up], [up, across]]) / np.hypot(across, up)).T / scales
    parts = [axes @ centred_block(fit.data.values, means, rows) for rows in blocks_of(fit.n_rows, len(means))]
    return _cloud(fit, np.hstack(parts), ["u", "v"], max_points)


def _cloud(fit: PcaFit, block: Floats, names: list[str], max_points: int) -> Cloud:
    shown = sample_rows(fit.n_rows, max_points)
    return Cloud(points=pd.DataFrame(block.T[shown], fit.data.index[shown], names), matrix=block @ block.T / fit.n_rows)


def _means_and_scales(fit: PcaFit) -> tuple[Floats, Floats]:
    """Those that make Y, with the divisor N whatever the fit has."""
    means = np.array([x.mean() for x in fit.data.values]) if fit.mode == "uncentred" else fit.centres
    if fit.mode == "correlation":
        return means, fit.scales * np.sqrt(fit.divisor / fit.n_rows)
    return means, fit.scales
