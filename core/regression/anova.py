"""F tests, worked from the small triangular factor and never by refitting."""

from collections import Counter

import numpy as np
import pandas as pd
from scipy import linalg, special

from ..numerics.arrays import Floats, ratio
from .solve import Solution
from .terms import Design


def kept_effects(design: Design, solution: Solution) -> dict[tuple[int, ...], list[int]]:
    """Each effect's positions among the kept terms. An effect that was wholly set aside is left out."""
    position = np.cumsum(solution.kept) - 1
    kept = {effect: [int(position[i]) for i in terms if solution.kept[i]] for effect, terms in design.effects().items()}
    return {effect: terms for effect, terms in kept.items() if terms}


def overall_anova(design: Design, solution: Solution, errors: Floats, sse: float, df_residual: int) -> pd.DataFrame:
    tested = list(range(design.intercept, len(solution.effects)))
    explained, df, statistic, p_value = _test(solution, errors, [], tested, df_residual)
    columns = {
        "sum_sq": [explained, sse, explained + sse],
        "df": [df, df_residual, df + df_residual],
        "mean_sq": [explained / df, float(ratio(sse, df_residual)), np.nan],
        "statistic": [statistic, np.nan, np.nan],
        "p_value": [p_value, np.nan, np.nan],
    }
    return pd.DataFrame(columns, index=pd.Index(["Model", "Residual", "Total"], name="source"))


def type_two_tests(design: Design, solution: Solution, errors: Floats, df_residual: int) -> pd.DataFrame:
    """A square counts as containing its predictor, so that no test depends on where zero lies."""
    effects = kept_effects(design, solution)
    products = {effect: terms for effect, terms in effects.items() if len(effect) > 1}
    rows = []
    for effect, tested in effects.items():
        above = [i for other, terms in products.items() if Counter(effect) < Counter(other) for i in terms]
        rows.append(_test(solution, errors, above, tested, df_residual))
    index = pd.Index([design.effect_label(effect) for effect in effects], name="term")
    return pd.DataFrame(rows, index=index, columns=["sum_sq", "df", "statistic", "p_value"])


def _test(
    solution: Solution, errors: Floats, above: list[int], tested: list[int], df_residual: int
) -> tuple[float, int, float, float]:
    """Test `tested` in the model without `above`: the Wald statistic of both, less that of `above`."""
    directions = np.linalg.qr(solution.inverse[above + tested].T)[0]
    effects, df = directions.T @ solution.effects, len(tested)
    statistic = np.nan
    if np.isfinite(errors).all():
        root = np.linalg.qr(errors.T @ directions, mode="r")
        if np.abs(np.diag(root)).min() > 1e-12 * np.abs(root).max():
            whitened = linalg.solve_triangular(root, effects, trans="T")[-df:]
            statistic = float(whitened @ whitened / df)
    return float(effects[-df:] @ effects[-df:]), df, statistic, float(special.fdtrc(df, df_residual, statistic))
