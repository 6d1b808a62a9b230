"""Effects: the mean prediction over the fitted rows, with one predictor set to each value in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import special

from ..numerics.arrays import Floats, Integers, ratio, sample_rows
from ..numerics.inference import coefficient_table, critical_value, holm
from ..numerics.lazy import lazy
from ..problems import InputError, quoted
from ..tables.new_rows import encode_new_rows

if TYPE_CHECKING:
    from .fit import Fit

CURVE_POINTS = 25
MAX_PAIRED_LEVELS = 30
MAX_AVERAGED_ROWS = 5_000  # for a picture or a sentence
_MAX_DISTINCT_DRAWN = 3

Value = float | str


@dataclass(frozen=True)
class Settings:
    """The predictors at `positions` are set to each of `values` in turn, in every one of the fitted `rows`."""

    positions: list[int]
    values: list[tuple[float, ...]]
    rows: Integers | None  # None for all
    mean_terms: Floats  # a row for each setting: the mean of each centred term over all rows


@dataclass(frozen=True)
class Effect:
    """`means` has the shape (values of `by`, values of `name`, outcomes). It is NaN where the data cannot tell.

    `errors` has one more axis, and its products along that axis are the covariances, by the delta method.
    """

    fit: "Fit"
    name: str
    at: list[Value]
    by: str | None
    by_values: list[Value]
    means: Floats
    errors: Floats
    n_rows: int  # that were averaged over

    @lazy
    def table(self) -> pd.DataFrame:
        """A row a value; also a row for each value of `by`, and for each class of three or more."""
        mean, error = self.means.ravel(), np.linalg.norm(self.errors, axis=-1).ravel()
        margin = critical_value(self.fit.level, self.fit.df_test) * error
        low, high = chance_interval(mean, margin) if self.fit.classes else (mean - margin, mean + margin)
        parts = [pd.Index(self.at, name=self.name)]
        if self.by is not None:
            parts.insert(0, pd.Index(self.by_values, name=self.by))
        if len(self.fit.outcomes) > 1:
            parts.append(pd.Index(self.fit.outcomes, name=self.fit.response))
        index = pd.MultiIndex.from_product(parts) if len(parts) > 1 else parts[0]
        return pd.DataFrame({"fit": mean, "std_error": error, "ci_low": low, "ci_high": high}, index)


def average_predictions(
    fit: "Fit", name: str, at: Sequence[Value] | None = None, *, by: str | None = None, max_rows: int | None = None
) -> Effect:
    """`by` names a second predictor, set to each of its levels or quartiles. A logit may average a sample of rows."""
    chosen = {name: usual_values(fit, name) if at is None else list(at)}
    if by is not None:
        chosen = {by: _few_values(fit, by), **chosen}
    positions = [fit.inputs.position(own) for own in chosen]
    settings = list(product(*(_coded(fit, j, own) for j, own in zip(positions, chosen.values(), strict=True))))
    rows = sample_rows(fit.n_rows, max_rows) if max_rows and not fit.is_linear else None
    mean_terms = _mean_terms(fit, positions, settings)
    means, errors = fit.mean_predictions(Settings(positions, settings, rows, mean_terms))
    # An empty cell of an interaction leaves its mean unknown.
    is_product = np.array([len(term) > 1 and any(j in positions for j, _ in term) for term in fit.design.terms])
    unknown = fit.breaks_dependence(mean_terms.T)[is_product[~fit.kept]].any(axis=0)
    means[unknown], errors[unknown] = np.nan, np.nan
    shape = (-1, len(chosen[name]), len(fit.outcomes))
    return Effect(
        fit=fit,
        name=name,
        at=chosen[name],
        by=by,
        by_values=[] if by is None else chosen[by],
        means=means.reshape(shape),
        errors=errors.reshape(*shape, errors.shape[-1]),
        n_rows=fit.n_rows if rows is None else len(rows),
    )


def pairwise_differences(effect: Effect) -> pd.DataFrame:
    """Each later value less each earlier one. `p_adjusted` is Holm's, over the whole table; intervals are not."""
    if len(effect.at) > MAX_PAIRED_LEVELS:
        raise InputError(
            f"{quoted(effect.name)} has {len(effect.at):,} levels, and pairs are compared for up to "
            f"{MAX_PAIRED_LEVELS}. Merge some levels."
        )
    fit, (first, second) = effect.fit, np.triu_indices(len(effect.at), 1)
    parts = [[f"{effect.at[b]} − {effect.at[a]}" for a, b in zip(first, second, strict=True)]]
    if effect.by is not None:
        shown = (value if isinstance(value, str) else f"{value:g}" for value in effect.by_values)
        parts.insert(0, [f"{effect.by}: {value}" for value in shown])
    if len(fit.outcomes) > 1:
        parts.append([f"P({outcome})" for outcome in fit.outcomes])
    table = coefficient_table(
        [" · ".join(labels) for labels in product(*parts)],
        (effect.means[:, second] - effect.means[:, first]).ravel(),
        np.linalg.norm(effect.errors[:, second] - effect.errors[:, first], axis=-1).ravel(),
        fit.level,
        fit.df_test,
    )
    return table.assign(p_adjusted=holm(table["p_value"].to_numpy())).rename_axis("difference")


def chance_interval(chance: Floats, margin: Floats) -> tuple[Floats, Floats]:
    """An interval made on the logit scale, so that it stays between 0 and 1."""
    inside = np.clip(chance, 1e-300, 1 - 1e-16)
    centre, reach = special.logit(inside), ratio(margin, inside * (1 - inside))
    return special.expit(centre - reach), special.expit(centre + reach)


def usual_values(fit: "Fit", name: str) -> list[Value]:
    """Every level, or even steps across the range. A number with very few values shows just those."""
    j = fit.inputs.position(name)
    x, levels = fit.inputs.values[j], fit.inputs.variables[j].levels
    if levels:
        return list(levels)
    few = np.unique(x[:200])
    if len(few) <= _MAX_DISTINCT_DRAWN and np.isin(x, few).all():
        return list(few.tolist())
    spacing = np.geomspace if j in fit.design.logged else np.linspace
    return list(spacing(x.min(), x.max(), CURVE_POINTS).tolist())


def _few_values(fit: "Fit", name: str) -> list[Value]:
    j, usual = fit.inputs.position(name), usual_values(fit, name)
    if fit.inputs.variables[j].levels or len(usual) <= _MAX_DISTINCT_DRAWN:
        return usual
    return list(np.unique(np.quantile(fit.inputs.values[j], [0.25, 0.5, 0.75], method="nearest")).tolist())


def _coded(fit: "Fit", j: int, at: list[Value]) -> Floats:
    variable = fit.inputs.variables[j]
    if not at:
        raise InputError(f"Give at least one value of {quoted(variable.name)}.")
    (x,), reasons = encode_new_rows([variable], pd.DataFrame({variable.name: at}))
    if j in fit.design.logged:
        reasons.add(x <= 0, f"{quoted(variable.name)} is not positive, so it has no logarithm")
    if reasons.any.any():
        raise InputError(f"There is no effect at one of these values: {reasons.text[reasons.any][0]}.")
    return np.log(x) if j in fit.design.logged else x


def _mean_terms(fit: "Fit", positions: list[int], settings: list[tuple[float, ...]]) -> Floats:
    """A row for each setting. What the set predictors leave of a term is itself a term, whose mean is known."""
    design = fit.design
    values = list(fit.values)
    for j, own in zip(positions, np.array(settings).T, strict=True):
        values[j] = own
    means = np.tile(fit.centred_term_means, (len(settings), 1)).T.copy()
    for out, term in zip(means, design.terms, strict=True):
        if set_part := tuple(factor for factor in term if factor[0] in positions):
            design.write_term(set_part, values, out)
            if rest := tuple(factor for factor in term if factor[0] not in positions):
                out *= fit.centred_term_means[design.position[rest]]
    return means.T
