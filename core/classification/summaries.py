"""The classical models' coefficients and tests. They use complete rows, as filled gaps would bias them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ..models.features import independent_features
from ..models.logit import LogitFit, fit_logit
from ..models.response import with_positive_last
from ..numerics.arrays import Floats
from ..numerics.inference import SIGNIFICANT
from ..problems import InputError, Notice, listed, quoted
from ..progress import reserve
from .discriminant import BoxTest, ClassMoments, box_test, class_moments, fit_linear
from .names import CUMULATIVE, LINEAR
from .result import Comparison
from .rivals import bytes_needed, class_priors, logit_names


@dataclass(frozen=True, kw_only=True)
class DiscriminantSummary:
    """Each row of `strengths` tests the axes from that one on. With groups of rows there are no p-values."""

    classes: pd.DataFrame  # the prior, then each term's mean
    axes: pd.DataFrame
    standardised: pd.DataFrame  # the axes, for terms with unit variance within classes
    structure: pd.DataFrame  # the pooled within-class correlations of terms and axes
    centroids: pd.DataFrame
    strengths: pd.DataFrame
    functions: pd.DataFrame
    box: BoxTest | None  # None with groups, or where some class's covariance is singular
    scores: pd.DataFrame  # on the axes
    score_classes: pd.Series
    notices: tuple[Notice, ...]

    @property
    def within_chance(self) -> bool:
        """Whether Wilks' test finds the classes' means no farther apart than chance would put them."""
        return bool(self.strengths["p_value"].iloc[0] >= SIGNIFICANT)


def summarise_logit(comparison: Comparison, level: float = 0.95, *, model: str | None = None) -> LogitFit:
    """The rival logit, or the one named, as the Regression page would fit it."""
    task, name = comparison.task, model or comparison.logit
    if name not in logit_names(task):
        raise InputError(f"There is no logit {quoted(name)}. Choose {listed(logit_names(task), joined_by='or')}.")
    _check_fitted(comparison, name)
    sample, notices = task.complete_sample(ordered=name == CUMULATIVE)
    if len(task.names) == 2:
        sample = with_positive_last(sample, task.names[task.positive])
    return fit_logit(sample, task.terms, level=level, notices=notices)


def summarise_discriminant(comparison: Comparison) -> DiscriminantSummary:
    _check_fitted(comparison, LINEAR)
    task = comparison.task
    sample, notices = task.complete_sample(ordered=False)
    names, classes = pd.Index(sample.response.levels or (), name="class"), sample.y.astype(np.int64)
    reserve(bytes_needed(task))
    features, matrix = independent_features(sample.inputs.variables, sample.inputs.values)
    if matrix.width == 1:
        raise InputError("No predictor varies in the rows without a gap. Leave out the emptiest predictors.")
    mean, scale = features.mean, features.scale
    moments = class_moments(matrix, classes, len(names))
    model = fit_linear(moments, class_priors(comparison.rivals.priors, moments.counts), features.labels)
    axes, between = model.axes(scale)
    centre = model.priors @ model.means
    if len(names) == 2:
        positive_mean = model.means[0 if task.positive == 0 else 1]
        if (positive_mean - centre) @ axes[:, 0] < 0:
            axes = -axes  # so that, as in the logit, higher means more likely positive
    pooled = moments.scatter.sum(axis=0) / (len(classes) - len(names))
    spread = np.sqrt(np.diag(pooled))[:, None]
    terms, axis_names = pd.Index(features.labels, name="term"), pd.Index([f"LD{k + 1}" for k in range(len(between))])
    constants, weights = model.raw_functions(mean, scale)
    strengths = _strengths(moments, between, model.whitening).set_axis(axis_names.rename("axis"))
    if sample.groups:
        strengths["p_value"] = np.nan
    return DiscriminantSummary(
        classes=pd.DataFrame(np.column_stack([model.priors, model.means * scale + mean]), names, ["Prior", *terms]),
        axes=pd.DataFrame(axes / scale[:, None], terms, axis_names),
        standardised=pd.DataFrame(axes * spread, terms, axis_names),
        structure=pd.DataFrame(pooled @ axes / spread, terms, axis_names),
        centroids=pd.DataFrame((model.means - centre) @ axes, names, axis_names),
        strengths=strengths,
        functions=pd.DataFrame(np.vstack([constants, weights.T]), terms.insert(0, "Constant"), list(names)),
        box=None if sample.groups else box_test(moments),
        scores=pd.DataFrame(matrix.combine(np.vstack([-centre @ axes, axes]).T).T, sample.inputs.index, axis_names),
        score_classes=pd.Series(pd.Categorical.from_codes(classes, names), sample.inputs.index, name=task.target),
        notices=tuple(notices),
    )


def _strengths(moments: ClassMoments, between: Floats, whitening: Floats) -> pd.DataFrame:
    """Wilks' Λ, with Bartlett's χ². It weighs the classes by their sizes, whatever the priors."""
    n_rows, (n_classes, width) = int(moments.counts.sum()), moments.means.shape
    deviations = (moments.means - moments.counts @ moments.means / n_rows) @ whitening.T
    singular = np.linalg.svd(np.sqrt(moments.counts)[:, None] * deviations, compute_uv=False)[: len(between)]
    eigenvalues, axes_before = singular**2 / (n_rows - n_classes), np.arange(len(between))
    log_wilks = -np.log1p(eigenvalues)[::-1].cumsum()[::-1]  # of each axis with those after it
    statistic = -(n_rows - 1 - (width + n_classes) / 2) * log_wilks
    df = (width - axes_before) * (n_classes - 1 - axes_before)
    columns = {
        "singular_value": np.sqrt(between * n_rows / (n_classes - 1)),
        "share": between / between.sum(),
        "eigenvalue": eigenvalues,
        "canonical_correlation": np.sqrt(eigenvalues / (1 + eigenvalues)),
        "wilks_lambda": np.exp(log_wilks),
        "statistic": statistic,
        "df": df,
        "p_value": special.chdtrc(df, statistic),
    }
    return pd.DataFrame(columns)


def _check_fitted(comparison: Comparison, name: str) -> None:
    """A model's fit to all rows may exist although a fold's does not."""
    if name not in comparison.rivals.models:
        raise InputError(f"The {name.lower()} cannot be fitted. {comparison.rivals.failures[name]}")
