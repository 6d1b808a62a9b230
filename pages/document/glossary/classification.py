"""The statistics of classification."""

from ..formats import percent
from .entry import Entry, three_places

_TRAINED = "on the rows that the model was fitted to. It flatters, and never ranks models."

ENTRIES = {
    "accuracy": Entry(
        "Held-out accuracy", "The share of rows classified rightly by a model that did not see them.", percent
    ),
    "balanced_accuracy": Entry(
        "Balanced accuracy", "The mean of the classes' held-out recalls, so rare ones count alike.", percent
    ),
    "log_loss": Entry(
        "Log loss", "The mean of −ln(held-out probability of the true class); lower is better.", three_places
    ),
    "grade_error": Entry(
        "Grade error", "The mean number of grades between the held-out prediction and the truth.", three_places
    ),
    "weighted_kappa": Entry(
        "Weighted κ", "Held-out agreement beyond chance, with quadratic weights; 1 is perfect.", three_places
    ),
    "training_accuracy": Entry("Training accuracy", f"Resubstitution: accuracy {_TRAINED}", percent),
    "training_balanced_accuracy": Entry("Training balanced", f"Resubstitution: balanced accuracy {_TRAINED}", percent),
    "training_log_loss": Entry("Training log loss", f"Resubstitution: log loss {_TRAINED}", three_places),
    "recall": Entry("Recall", "The share of this class's rows that are found.", percent),
    "precision": Entry("Precision", "The share of the rows given this class that belong to it.", percent),
    "odds_ratio": Entry("Odds ratio", "exp(estimate): what one unit more multiplies the odds by."),
    "odds_low": Entry("OR low", "The lower end of the odds ratio's 95% interval."),
    "odds_high": Entry("OR high", "The upper end of the odds ratio's 95% interval."),
    "separation": Entry("Singular value", "The spread between classes over that within them, along this axis."),
}
