"""The statistics of regression."""

from ..formats import p_value
from .entry import Entry, three_places, two_places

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
    "note": Entry("Note", "Why a case has no result, or should be doubted."),
}
