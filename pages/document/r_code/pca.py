"""The PCA page in R."""

from collections.abc import Mapping
from typing import Any

from core.pca import PcaFit

from ..analysis import Analysis
from .syntax import r_vector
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


def script(analysis: Analysis[PcaFit], view: Mapping[str, Any]) -> RScript:
    fit, arguments = analysis.result, analysis.call.arguments
    table = RTable(page=analysis.page, columns={name: fit.answers.get(name) for name in arguments["columns"]})
    lines = ["d[] <- lapply(d, as.numeric)  # ordered answers count as 1, 2, 3..."] if fit.answers else []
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
        "# psych has KMO(d), cortest.bartlett(d), and alpha() for a scale's items.",
        "# fit$x has the scores. R's parallel analysis would draw other random numbers.",
    ]
    return RScript(table, lines)
