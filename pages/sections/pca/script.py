"""The lines of the Python script that print what the report holds."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from core.pca import retention
from core.pca.misfit import MAX_RESIDUAL_COLUMNS, case_distances, residual_correlations
from core.pca.overlays import supplementary
from core.pca.reliability import cronbach, has_items
from core.pca.rotation import rotate
from core.pca.talent import scale_scores, shrinking_error, talent_model
from core.problems import InputError

from .how_many import HowManyOptions
from .scales import ScaleOptions, chosen_scales
from .sidebar import Pca
from .solution import given_names
from .talent import MAX_ROWS, MAX_TALENTS
from .variables import VariablesOptions, attribute_of

USES: list[Callable[..., Any]] = [
    retention.parallel_analysis,
    retention.kaiser_rule,
    retention.share_rule,
    retention.bartlett_sphericity,
    retention.kaiser_meyer_olkin,
    rotate,
    supplementary,
    cronbach,
    case_distances,
    residual_correlations,
    talent_model,
    shrinking_error,
    scale_scores,
]


def printed(analysis: Pca) -> list[str]:
    """A part that the page refuses for these data is left out, as it would stop the script."""
    lines = ["# Components", "result.components"]
    for part in (_rules, _sphericity, _adequacy, _solution, _scales, _residuals, _talent, _ranking):
        with suppress(InputError):
            lines += part(analysis)
    return lines


def _rules(analysis: Pca) -> list[str]:
    fit, threshold = analysis.result, analysis.options(HowManyOptions).threshold
    lines = [f"# Components to keep: the fewest that hold {threshold}%", f"share_rule(result, {threshold / 100})"]
    if fit.mode == "correlation":
        lines += ["# By parallel analysis", "parallel_analysis(result).keep"]
        if fit.n_rows > len(fit.centres):
            lines += ["# By Kaiser's rule", "kaiser_rule(result)"]
    return lines


def _sphericity(analysis: Pca) -> list[str]:
    retention.bartlett_sphericity(analysis.result)
    return ["# Bartlett's test", "bartlett_sphericity(result)"]


def _adequacy(analysis: Pca) -> list[str]:
    retention.kaiser_meyer_olkin(analysis.result)
    return ["overall, by_variable = kaiser_meyer_olkin(result)", "# KMO", "overall", "by_variable"]


def _solution(analysis: Pca) -> list[str]:
    options = analysis.options(VariablesOptions)
    call = f"solution = rotate(result, {options.keep}, {options.rotation!r})"
    if names := given_names(analysis, options):
        call += f".named({names!r})"
    tables = ["loadings", "communalities", attribute_of(options.table)]
    if options.rotation != "none":
        tables.append("variance")
    if options.rotation == "oblimin":
        tables += ["structure", "correlations"]
    lines = [call]
    for table in dict.fromkeys(tables):
        lines += [f"# {table.capitalize()} (rotation: {options.rotation})", f"solution.{table}"]
    lines += ["# Scores of the first rows", "solution.scores.head(10)"]
    if options.supplementary:
        lines.append(f"extra = supplementary(solution, frame, {options.supplementary!r})")
        lines += ["# Supplementary columns", "extra.correlations", "extra.centres"]
    return lines


def _scales(analysis: Pca) -> list[str]:
    if not has_items(analysis.result):
        return []
    lines = []
    for scale in chosen_scales(analysis, analysis.options(ScaleOptions)):
        with suppress(InputError):
            cronbach(analysis.data.frame, scale.items, reverse=scale.reverse)
            lines.append(f"scale = cronbach(frame, {list(scale.items)!r}, reverse={list(scale.reverse)!r})")
            lines += [f"# Cronbach's alpha of {scale.component}", "scale.alpha", "scale.items"]
    return lines


def _residuals(analysis: Pca) -> list[str]:
    fit, keep = analysis.result, analysis.options(HowManyOptions).keep
    if fit.mode == "uncentred" or keep == fit.rank:
        return []
    lines = [f"cases = case_distances(result, {keep}).table", "# Cases that stand apart"]
    lines.append('cases[cases["extreme"] | cases["badly_fitted"]]')
    if len(fit.centres) <= MAX_RESIDUAL_COLUMNS:
        lines += ["# Residual correlations", f"residual_correlations(result, {keep}).matrix"]
    return lines


def _talent(analysis: Pca) -> list[str]:
    if analysis.result.mode != "uncentred":
        return []
    keep = analysis.options(HowManyOptions).keep
    lines = [f"model = talent_model(result, {keep}, max_rows={MAX_ROWS})"]
    for table in ("observed", "reconstructed", "residuals", "talent", "load", "left_vectors", "scatter_split"):
        lines += [f"# Talent × load: {table.replace('_', ' ')}", f"model.{table}"]
    lines += ["# Vector c", f"result.directions.iloc[:, :{keep}]"]
    lines += ["# The error, talent by talent", f"shrinking_error(result, {max(keep, MAX_TALENTS)})"]
    return lines


def _ranking(analysis: Pca) -> list[str]:
    scale_scores(analysis.result)
    return ["# Score on the data's own scale", f"scale_scores(result).head({MAX_ROWS})"]
