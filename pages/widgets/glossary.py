"""Each statistic's heading, one-line meaning and format, by its column name in `core`."""

from collections.abc import Callable
from typing import NamedTuple

from pages.charts.text import fixed, number, p_value, percent

from .blocks import KeyFigure


class Entry(NamedTuple):
    heading: str
    meaning: str
    format: Callable[[float], str] = number


def _places(decimals: int) -> Callable[[float], str]:
    return lambda value: fixed(value, decimals)


_TWO, _THREE = _places(2), _places(3)
_TRAINED = "on the rows that the model was fitted to. It flatters, and never ranks models."

GLOSSARY = {
    # Any model
    "rows": Entry("Rows", "The number of rows used."),
    "estimate": Entry("Estimate", "The fitted coefficient, with the other terms held still."),
    "std_error": Entry("Std. error", "How much the estimate would vary from sample to sample."),
    "t": Entry("t", "The estimate over its standard error.", _TWO),
    "z": Entry("z", "The estimate over its standard error.", _TWO),
    "f": Entry("F", "The variation that the terms explain, against what chance would give them.", _TWO),
    "chi_square": Entry("χ²", "The distance from the hypothesis; near its degrees of freedom if that holds.", _TWO),
    "statistic": Entry("Statistic", "The value that the test is based on."),
    "df": Entry("df", "Degrees of freedom."),
    "p_value": Entry("p", "The chance of a result this extreme if the hypothesis under test were true.", p_value),
    "ci_low": Entry("CI low", "The lower end of the confidence interval."),
    "ci_high": Entry("CI high", "The upper end of the confidence interval."),
    "log_likelihood": Entry("Log-likelihood", "How probable the fitted model makes the data; higher is better.", _TWO),
    "aic": Entry("AIC", "Misfit plus a charge for each parameter; lower is better on the same rows.", _TWO),
    "bic": Entry("BIC", "Like AIC, with a charge that grows with the number of rows.", _TWO),
    "reading": Entry("Reading", "What the result says, in plain words."),
    # Regression
    "standardised": Entry("Standardised", "The estimate in standard deviations of the term and the response.", _THREE),
    "r_squared": Entry("R²", "The share of the response's variation that the model accounts for.", _THREE),
    "adjusted_r_squared": Entry("Adjusted R²", "R², less what that many terms would gain by chance.", _THREE),
    "sigma": Entry("Residual σ", "The typical size of a residual, in the response's units."),
    "sum_sq": Entry("Sum of squares", "The variation that belongs to this source."),
    "mean_sq": Entry("Mean square", "The sum of squares over its degrees of freedom."),
    "observed": Entry("Observed", "The response in the data."),
    "fitted": Entry("Fitted", "The model's value for this row."),
    "residual": Entry("Residual", "Observed less fitted."),
    "standardised_residual": Entry("Std. residual", "The residual over its standard error; beyond ±3 is rare.", _TWO),
    "studentised_residual": Entry("Studentised", "The same, with σ estimated without this row.", _TWO),
    "leverage": Entry("Leverage", "How unusual the row's predictors are, from 0 to 1.", _THREE),
    "cooks_distance": Entry("Cook's distance", "How far the fit would move without this row; near 1 is far.", _THREE),
    "gvif": Entry(
        "VIF", "How much overlap with other terms inflates this one's variance (generalised for levels).", _TWO
    ),
    "comparable_vif": Entry("VIF per df", "The VIF to the power 1/df, comparable between terms; over 5 is high.", _TWO),
    "estimate_before": Entry("All rows", "The estimate with every row."),
    "estimate_after": Entry("Without them", "The estimate without the chosen rows."),
    "change_in_errors": Entry("Change, in SEs", "The move of the estimate, in its original standard errors.", _TWO),
    "p_before": Entry("p, all rows", "The p-value with every row.", p_value),
    "p_after": Entry("p, without them", "The p-value without the chosen rows.", p_value),
    "fit": Entry("Prediction", "The model's value for this case."),
    "pi_low": Entry("PI low", "The lower end of the interval for one new response."),
    "pi_high": Entry("PI high", "The upper end of the interval for one new response."),
    "extrapolated": Entry("Extrapolated", "Whether the case lies beyond the data, where the model may not hold."),
    "note": Entry("Note", "Why a case has no result, or should be doubted."),
    # Principal components
    "singular_value": Entry(
        "Singular value μ", "The square root of the sum of squares that the component holds.", lambda v: number(v, 6)
    ),
    "eigenvalue": Entry(
        "Eigenvalue λ",
        "The mean square of the component's scores; for centred data, their variance.",
        lambda v: number(v, 6),
    ),
    "square_over_n": Entry("μ²/N", "The squared singular value over the number of rows.", lambda v: number(v, 6)),
    "share": Entry("Share", "The part of the whole that belongs here.", lambda v: percent(v, 2)),
    "cumulative": Entry("Cumulative", "The share of this component and all before it.", lambda v: percent(v, 2)),
    "keep": Entry("Keep", "The number of components that the rule would keep."),
    "kmo": Entry("KMO", "How much of a variable's correlation is shared and not pairwise; under 0.5 is poor.", _THREE),
    "score": Entry("Score", "The average weighted by the first loads, Xc/Σc.", _TWO),
    "average": Entry("Plain average", "The mean of the row.", _TWO),
    "rank_by_score": Entry("Rank by score", "1 is the highest score."),
    "rank_by_average": Entry("Rank by average", "1 is the highest average."),
    "rank_change": Entry(
        "Change",
        "Places gained when the score replaces the average.",
        lambda v: f"{'▲' if v > 0 else '▼'} {abs(v):,.0f}" if v else "",
    ),
    # Classification
    "accuracy": Entry(
        "Held-out accuracy", "The share of rows classified rightly by a model that did not see them.", percent
    ),
    "balanced_accuracy": Entry(
        "Balanced accuracy", "The mean of the classes' held-out recalls, so rare ones count alike.", percent
    ),
    "log_loss": Entry("Log loss", "The mean of −ln(held-out probability of the true class); lower is better.", _THREE),
    "grade_error": Entry(
        "Grade error", "The mean number of grades between the held-out prediction and the truth.", _THREE
    ),
    "weighted_kappa": Entry(
        "Weighted κ", "Held-out agreement beyond chance, with quadratic weights; 1 is perfect.", _THREE
    ),
    "training_accuracy": Entry("Training accuracy", f"Resubstitution: accuracy {_TRAINED}", percent),
    "training_balanced_accuracy": Entry("Training balanced", f"Resubstitution: balanced accuracy {_TRAINED}", percent),
    "training_log_loss": Entry("Training log loss", f"Resubstitution: log loss {_TRAINED}", _THREE),
    "recall": Entry("Recall", "The share of this class's rows that are found.", percent),
    "precision": Entry("Precision", "The share of the rows given this class that belong to it.", percent),
    "odds_ratio": Entry("Odds ratio", "exp(estimate): what one unit more multiplies the odds by."),
    "odds_low": Entry("OR low", "The lower end of the odds ratio's 95% interval."),
    "odds_high": Entry("OR high", "The upper end of the odds ratio's 95% interval."),
    "separation": Entry("Singular value", "The spread between classes over that within them, along this axis."),
}


def key_figure(key: str, value: float) -> KeyFigure:
    entry = GLOSSARY[key]
    return KeyFigure(entry.heading, entry.format(value), entry.meaning)
