"""The statistics of any model."""

from ..formats import p_value
from .entry import Entry, two_places

ENTRIES = {
    "rows": Entry("Rows", "The number of rows used."),
    "estimate": Entry("Estimate", "The fitted coefficient, with the other terms held still."),
    "std_error": Entry("Std. error", "How much the estimate would vary from sample to sample."),
    "t": Entry("t", "The estimate over its standard error.", two_places),
    "z": Entry("z", "The estimate over its standard error.", two_places),
    "f": Entry("F", "The variation that the terms explain, against what chance would give them.", two_places),
    "chi_square": Entry(
        "χ²", "The distance from the hypothesis; near its degrees of freedom if that holds.", two_places
    ),
    "statistic": Entry("Statistic", "The value that the test is based on."),
    "df": Entry("df", "Degrees of freedom."),
    "p_value": Entry("p", "The chance of a result this extreme if the hypothesis under test were true.", p_value),
    "ci_low": Entry("CI low", "The lower end of the confidence interval."),
    "ci_high": Entry("CI high", "The upper end of the confidence interval."),
    "log_likelihood": Entry(
        "Log-likelihood", "How probable the fitted model makes the data; higher is better.", two_places
    ),
    "aic": Entry("AIC", "Misfit plus a charge for each parameter; lower is better on the same rows.", two_places),
    "bic": Entry("BIC", "Like AIC, with a charge that grows with the number of rows.", two_places),
    "reading": Entry("Reading", "What the result says, in plain words."),
}
