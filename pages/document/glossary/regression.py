"""The statistics of regression."""

import math

from ..formats import ABSENT, number, p_value
from .entry import Entry, three_places, two_places


def _change(share: float) -> str:
    return f"{number(100 * share, 3)}%" if math.isfinite(share) else ABSENT


ENTRIES = {
    "standardised": Entry(
        "Standardised", "The estimate in standard deviations of the term and the response.", three_places
    ),
    "r_squared": Entry("R²", "The share of the response's variation that the model accounts for.", three_places),
    "adjusted_r_squared": Entry("Adjusted R²", "R², less what that many terms would gain by chance.", three_places),
    "sigma": Entry("Residual σ", "The typical size of a residual, in the response's units."),
    "sum_sq": Entry("Sum of squares", "The variation that belongs to this source."),
    "mean_sq": Entry("Mean square", "The sum of squares over its degrees of freedom."),
    "observed": Entry("Observed", "The response in the data."),
    "fitted": Entry("Fitted", "The model's value for this row."),
    "residual": Entry("Residual", "Observed less fitted."),
    "standardised_residual": Entry(
        "Std. residual", "The residual over its standard error; beyond ±3 is rare.", two_places
    ),
    "studentised_residual": Entry("Studentised", "The same, with σ estimated without this row.", two_places),
    "leverage": Entry("Leverage", "How unusual the row's predictors are, from 0 to 1.", three_places),
    "cooks_distance": Entry(
        "Cook's distance", "How far the fit would move without this row; near 1 is far.", three_places
    ),
    "gvif": Entry(
        "VIF", "How much overlap with other terms inflates this one's variance (generalised for levels).", two_places
    ),
    "comparable_vif": Entry(
        "VIF per df", "The VIF to the power 1/df, comparable between terms; over 5 is high.", two_places
    ),
    "estimate_before": Entry("All rows", "The estimate with every row."),
    "estimate_after": Entry("Without them", "The estimate without the chosen rows."),
    "change_in_errors": Entry(
        "Change, in SEs", "The move of the estimate, in its original standard errors.", two_places
    ),
    "p_before": Entry("p, all rows", "The p-value with every row.", p_value),
    "p_after": Entry("p, without them", "The p-value without the chosen rows.", p_value),
    "fit": Entry("Prediction", "The model's value for this case."),
    "pi_low": Entry("PI low", "The lower end of the interval for one new response."),
    "pi_high": Entry("PI high", "The upper end of the interval for one new response."),
    "extrapolated": Entry("Extrapolated", "Whether the case lies beyond the data, where the model may not hold."),
    "per": Entry("Per", "The step of the term that its odds ratio is for.", lambda step: number(step, trimmed=True)),
    "percent_change": Entry("Change", "The same as a change in the response itself: exp(estimate) − 1.", _change),
    "mcfadden": Entry(
        "McFadden's R²", "The share of the log-likelihood of the class shares that the model removes.", three_places
    ),
    "nagelkerke": Entry("Nagelkerke's R²", "The gain in likelihood, scaled so that a perfect fit has 1.", three_places),
    "p_adjusted": Entry("Adjusted p", "The p-value, allowing for how many tests were made.", p_value),
    "difference": Entry("Difference", "The first level's mean prediction, less the second's."),
    "n_rows": Entry("Rows", "The rows that are complete with this column too."),
    "n_parameters": Entry("Parameters", "How many numbers the model estimates."),
    "df_residual": Entry("Residual df", "The rows, less the coefficients."),
    "sse": Entry("Residual SS", "The sum of the squared residuals."),
    "model_deviance": Entry("Deviance", "−2 times the log-likelihood; lower is better.", two_places),
    "slope": Entry("Slope", "The change in the response for one unit of the term, within this group."),
    "r_squared_change": Entry("ΔR²", "The change in R²; for a logit, in McFadden's.", three_places),
    "f_change": Entry("F change", "What the added terms explain, against what chance would give them.", two_places),
    "cv_rmse": Entry("CV error", "The root mean squared error on held-out rows, in ten folds; lower is better."),
    "cv_log_loss": Entry("CV log loss", "The log loss on held-out rows, in ten folds; lower is better.", three_places),
    "power": Entry("Power", "The power of the predictor that was tried."),
    "partial": Entry(
        "Partial", "The correlation with the response, with the other terms taken out of both.", three_places
    ),
    "part": Entry(
        "Part", "The same, with the others taken out of the term only. Its square is what it adds to R².", three_places
    ),
    "deviance": Entry("Deviance", "−2 ln of the probability that the model gives this row's own class.", two_places),
    "deviance_residual": Entry(
        "Deviance residual", "The signed root of the row's deviance; beyond ±2.5 is rare.", two_places
    ),
    "rmse": Entry("RMSE", "The root mean squared error, in the response's units."),
    "mean_absolute_error": Entry("Mean absolute error", "The mean size of a miss, in the response's units."),
    "logged_fit": Entry("Log scale", "The prediction of the response's logarithm."),
    "median": Entry("Prediction", "The median response for this case, in its own units."),
    "median_low": Entry("CI low", "The lower end of the confidence interval for the median."),
    "median_high": Entry("CI high", "The upper end of the confidence interval for the median."),
    "new_low": Entry("PI low", "The lower end of the interval for one new response, in its own units."),
    "new_high": Entry("PI high", "The upper end of the interval for one new response, in its own units."),
    "predicted": Entry("Predicted", "The most probable class."),
    "note": Entry("Note", "Why a case has no result, or should be doubted."),
}
