"""A fit written out."""

from itertools import compress

from core.models.fit import Fit
from core.regression import RegressionFit
from pages.document.blocks import Block, Text, note
from pages.document.formats import number, shortened, signed_sum
from pages.document.sentences import MAX_NAME

# A longer equation would push the key figures' sentence off the first screen.
MAX_SHORT_TERMS = 5
_MAX_WRITTEN_TERMS = 100


def is_short(fit: Fit) -> bool:
    return int(fit.kept.sum()) <= MAX_SHORT_TERMS


def equation_blocks(fit: Fit) -> list[Block]:
    """A multinomial logit has one for each class, which its table shows better. An infinite estimate has none."""
    estimates = fit.coefficients["estimate"].dropna()
    labels = _labels(fit)[1:] if fit.kind == "cumulative" else _labels(fit)  # thresholds replace its intercept
    if fit.kind == "multinomial" or len(estimates) != len(labels) or not labels:
        return []
    if len(labels) > _MAX_WRITTEN_TERMS:
        return [note(f"With {len(labels):,} terms, the equation is too long to write out.")]
    right = signed_sum(zip(estimates, labels, strict=True))
    response, outcome = shortened(fit.response, MAX_NAME), shortened(fit.outcomes[0], MAX_NAME)
    sides = {
        "least squares": f"{outcome} = {right}",
        "logistic": f"logit P({response} = {outcome}) = {right}",
        "cumulative": f"logit P({response} ≤ k) = θₖ − ({right})",
    }
    return [Text(sides[fit.kind], "equation")]


def centred_equation_blocks(fit: RegressionFit) -> list[Block]:
    if fit.rank > _MAX_WRITTEN_TERMS:
        return []
    slopes = zip(fit.solution.estimates[1:], _labels(fit)[1:], fit.term_means[fit.kept][1:], strict=True)
    terms = [
        (b, f"({label} {'−' if mean >= 0 else '+'}\u00a0{number(abs(mean), 5, trimmed=True)})")
        for b, label, mean in slopes
    ]
    right = signed_sum([(fit.response_mean, ""), *terms])
    return [Text(f"{shortened(fit.outcomes[0], MAX_NAME)} = {right}", "equation")]


def _labels(fit: Fit) -> list[str]:
    """Of the kept terms. A level stands in brackets, for 0 or 1, and the intercept has no name."""
    labels = []
    for term in compress(fit.design.terms, fit.kept):
        if any(level is not None for _, level in term):
            names = [(shortened(fit.design.label((factor,)), MAX_NAME), factor[1]) for factor in term]
            labels.append("·".join(name if level is None else f"[{name}]" for name, level in names))
        else:
            labels.append(shortened(fit.design.label(term), MAX_NAME) if term else "")
    return labels
