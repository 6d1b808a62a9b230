"""The PCA page in R."""

from collections.abc import Mapping
from typing import Any

from core.pca import PcaFit
from core.pca.reliability import propose_scales
from core.pca.rotation import rotate

from ..analysis import Analysis
from .syntax import filled, r_vector
from .table import RScript, RTable

_PRCOMP = {
    "correlation": "prcomp(d, scale. = TRUE)",
    "covariance": "prcomp(d)",
    "uncentred": "prcomp(d, center = FALSE)",
}
_ROTATIONS = {
    "varimax": ["rotated <- varimax(loadings, eps = 1e-15)", "unclass(rotated$loadings)"],
    "oblimin": [
        "start <- varimax(loadings, eps = 1e-15)$rotmat",
        "rotated <- GPArotation::oblimin(",
        "  loadings, Tmat = start, normalize = TRUE, eps = 1e-7, maxit = 10000",
        ")",
        "rotated$loadings  # the pattern",
        "rotated$Phi  # the components' correlations",
    ],
}
_ALPHA = [
    "",
    "# Cronbach's alpha of each scale. A minus reverses an item.",
    "alpha <- function(items) {",
    "  S <- cov(na.omit(items))",
    "  ncol(S) / (ncol(S) - 1) * (1 - sum(diag(S)) / sum(S))",
    "}",
]
_MAX_ITEMS = 200  # a wider table is no questionnaire, and is slow to rotate


def script(analysis: Analysis[PcaFit], view: Mapping[str, Any]) -> RScript:
    fit, arguments = analysis.result, analysis.call.arguments
    table = RTable(page=analysis.page, columns={name: fit.answers.get(name) for name in arguments["columns"]})
    lines = ["d[] <- lapply(d, as.numeric)  # ordered answers count as 1, 2, 3..."] if fit.answers else []
    alphas = _alphas(fit, view, table.names)
    if alphas:
        lines.append("answers <- d")
    if arguments.get("missing") == "mean":
        lines.append("d[] <- lapply(d, function(x) replace(x, is.na(x), mean(x, na.rm = TRUE)))")
    else:
        lines.append("d <- na.omit(d)")
    used = set(fit.data.names)
    if constant := [own for name, own in table.names.items() if name not in used]:
        lines.append(f"d <- subset(d, select = -{r_vector(constant)})  # constant")
    by_n = fit.divisor == fit.n_rows and fit.mode != "correlation"
    lines += [
        "",
        f"fit <- {_PRCOMP[fit.mode]}",
        "eigenvalue <- fit$sdev^2 * (nrow(d) - 1) / nrow(d)  # divisor N" if by_n else "eigenvalue <- fit$sdev^2",
        "share <- eigenvalue / sum(eigenvalue)",
        "data.frame(eigenvalue, share, cumulative = cumsum(share))",
        "",
        "# Signs are arbitrary, as is the order after a rotation.",
        f"keep <- 1:{view['keep']}",
        'loadings <- sweep(fit$rotation[, keep, drop = FALSE], 2, sqrt(eigenvalue[keep]), "*")',
        "loadings",
        *_ROTATIONS.get(view.get("rotation", "none"), []),
        *alphas,
        "# The psych package has KMO(d) and cortest.bartlett(d).",
        "# fit$x has the scores. R's parallel analysis would draw other random numbers.",
    ]
    return RScript(table, lines)


def _alphas(fit: PcaFit, view: Mapping[str, Any], names: Mapping[str, str]) -> list[str]:
    if view.get("rotation", "none") == "none" or len(names) > _MAX_ITEMS:
        return []
    calls = []
    for scale in propose_scales(rotate(fit, view["keep"], view["rotation"])):
        items = [item for item in scale.items if item not in view.get("left_out", ())]
        signed = [f"-{names[item]}" if item in scale.reverse else names[item] for item in items]
        if len(items) > 1:
            calls.append(f"alpha(with(answers, cbind({filled(signed, ',')})))")
    return [*_ALPHA, *calls] if calls else []
