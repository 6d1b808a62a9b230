"""The statistics of classification."""

from ..formats import percent
from .entry import Entry, three_places

_TRAINED = "on the rows that the model was fitted to. It flatters, and never ranks models."
_TESTED = "on the test rows, which chose nothing."
_AUC = "The chance that a row of a class gets a higher probability of it than another row does; 0.5 is chance."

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
    "auc": Entry("AUC", _AUC, three_places),
    "grade_error": Entry(
        "Grade error", "The mean number of grades between the held-out prediction and the truth.", three_places
    ),
    "weighted_kappa": Entry(
        "Weighted κ", "Held-out agreement beyond chance, with quadratic weights; 1 is perfect.", three_places
    ),
    "training_accuracy": Entry("Training accuracy", f"Resubstitution: accuracy {_TRAINED}", percent),
    "training_balanced_accuracy": Entry("Training balanced", f"Resubstitution: balanced accuracy {_TRAINED}", percent),
    "training_log_loss": Entry("Training log loss", f"Resubstitution: log loss {_TRAINED}", three_places),
    "test_accuracy": Entry("Test accuracy", f"Accuracy {_TESTED}", percent),
    "test_balanced_accuracy": Entry("Test balanced accuracy", f"The mean of the classes' recalls {_TESTED}", percent),
    "test_log_loss": Entry("Test log loss", f"Log loss {_TESTED}", three_places),
    "test_auc": Entry("Test AUC", f"The area under the ROC curve {_TESTED}", three_places),
    "best_round": Entry("Best round", "The round with the least held-out log loss."),
    "recall": Entry("Recall", "The share of this class's rows that are found.", percent),
    "precision": Entry("Precision", "The share of the rows given this class that belong to it.", percent),
    "odds_ratio": Entry("Odds ratio", "exp(estimate): what one unit more multiplies the odds by."),
    "odds_low": Entry("OR low", "The lower end of the odds ratio's 95% interval."),
    "odds_high": Entry("OR high", "The upper end of the odds ratio's 95% interval."),
    "axis_eigenvalue": Entry(
        "Eigenvalue", "The sum of squares between classes over that within them, on this axis.", three_places
    ),
    "axis_share": Entry("Share", "This axis's share of the variance between classes.", percent),
    "canonical_correlation": Entry("Canonical correlation", "How closely this axis follows the classes.", three_places),
    "wilks_lambda": Entry(
        "Wilks' Λ", "The share of variation that the classes leave, from this axis on.", three_places
    ),
}
