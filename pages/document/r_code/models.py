"""Formulas, and the fits of least squares and the logits."""

from collections.abc import Mapping

from core.models.design import Design
from core.models.fit import ModelKind
from core.models.terms import Source

from .syntax import filled, r_call

COMPLETE_ROWS = "d <- droplevels(na.omit(d))"
MEASURES = "c(logLik = logLik(fit), AIC = AIC(fit), BIC = BIC(fit))"
_MULTINOM = "trace = FALSE, reltol = 1e-16, maxit = 10000, MaxNWts = 1e5"
SEPARATED = "# The classes are separated. R prints infinite estimates as large numbers."


def right_side(design: Design, names: Mapping[str, str]) -> str:
    """A factor with one level is left out, as R refuses it."""

    def variable(j: int) -> str:
        name = names[design.variables[j].name]
        return f"log({name})" if j in design.logged else name

    def written(source: Source) -> str:
        if len(source) > 1 and source[0] == source[1]:
            return f"I({variable(source[0])}^{len(source)})"
        return ":".join(map(variable, source))

    constant = {j for j, own in enumerate(design.variables) if own.levels and len(own.levels) == 1}
    sources = dict.fromkeys(tuple(j for j, _ in term) for term in design.terms if term)
    terms = [written(source) for source in sources if constant.isdisjoint(source)]
    return filled(terms if design.intercept else ["0", *terms], " +") or "1"


def term_tests(design: Design, call: str) -> list[str]:
    if len(design.terms) == design.intercept:
        return []
    if any(len(term) > 1 and term[0] == term[1] for term in design.terms):
        return ["# Chalkstat tests a term without its higher powers, and R with them.", call]
    return [call]


def clustered(covariance: str, groups: str, level: float, fit: str = "fit") -> list[str]:
    return [
        f"V <- {covariance}",
        *coefficient_tests(level, f"df = length(unique(d${groups})) - 1", fit=fit),
        "# Chalkstat's cautious F tests for groups have no equivalent in R.",
    ]


def coefficient_tests(level: float, *more: str, fit: str = "fit") -> list[str]:
    return [
        r_call("tests <- lmtest::coeftest", fit, "vcov. = V", *more),
        "print(tests)",
        f"confint(tests, level = {level})",
    ]


def logit_lines(
    kind: ModelKind, response: str, design: Design, names: Mapping[str, str], *, groups: str | None, level: float
) -> list[str]:
    """`response` and `groups` are R's names. The tolerances are tighter than R's own, for six digits."""
    formula = f"{response} ~ {right_side(design, names)}"
    if kind == "multinomial":
        return _multinomial(formula, response, design, groups=groups, level=level)
    if kind == "logistic":
        lines = [r_call("fit <- glm", formula, "family = binomial", "data = d", "epsilon = 1e-14", "maxit = 100")]
        tests, slopes = 'car::Anova(fit, test.statistic = "LR")', "coef(fit)"
    else:
        lines = [r_call("fit <- ordinal::clm", formula, "data = d")]
        tests, slopes = 'drop1(fit, test = "Chisq")', "fit$beta"
    if groups is None:
        lines += ["summary(fit)", f"confint.default(fit, level = {level})  # Wald's", *term_tests(design, tests)]
    else:
        lines += clustered(f'sandwich::vcovCL(fit, cluster = d${groups}, type = "HC0")', groups, level)
    if len(design.terms) > 1:
        lines.append(f"exp({slopes})  # odds ratios")
    return [*lines, MEASURES]


def _multinomial(formula: str, response: str, design: Design, *, groups: str | None, level: float) -> list[str]:
    """With grams beside years, multinom's own standard errors are wrong by a factor of thousands."""
    lines = [
        r_call("fit <- nnet::multinom", formula, "data = d", _MULTINOM),
        *(term_tests(design, "car::Anova(fit)") if groups is None else []),
        MEASURES,
        "",
        "# multinom's estimates and errors suffer if columns differ in scale,",
        "# so refit on orthogonal columns, XA, and transform back.",
        "X <- model.matrix(fit)",
        "X <- X[, qr(X)$pivot[1:qr(X)$rank], drop = FALSE]",
        "A <- solve(qr.R(qr(X)), tol = 0) * sqrt(nrow(X))",
        "orthogonal <- X %*% A",
        r_call("refit <- nnet::multinom", f"{response} ~ 0 + orthogonal", "data = d", "Hess = TRUE", _MULTINOM),
        "back <- diag(length(fit$lev) - 1) %x% A",
        "b <- c(back %*% c(t(coef(refit))))",
        'names(b) <- t(outer(fit$lev[-1], colnames(X), paste, sep = ": "))',
    ]
    estimates = "list(coefficients = b)"
    if groups is None:
        lines += ["V <- back %*% vcov(refit) %*% t(back)", *coefficient_tests(level, fit=estimates)]
    else:
        lines += [
            "scores <- lapply(fit$lev[-1], function(k) orthogonal * residuals(refit)[, k])",
            f"totals <- rowsum(do.call(cbind, scores), d${groups})",
            "G <- nrow(totals)",
            *clustered("crossprod(totals %*% vcov(refit) %*% t(back)) * G / (G - 1)", groups, level, estimates),
        ]
    return [*lines, "exp(b)  # odds ratios"]
