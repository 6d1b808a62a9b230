"""What the page is made of."""

from core.classification.proportional_odds import brant_test, free_slopes_test
from core.classification.suggestions import suggest_terms
from core.classification.summaries import summarise_discriminant, summarise_logit
from pages.controls.outline import Outline

from . import classical, compare, model, performance, predict, shapes, stability, trees

OUTLINE = Outline(
    name=model.PAGE,
    title="Classification",
    model=model.ModelOptions,
    call=model.call,
    tabs=[compare.TAB, shapes.TAB, performance.TAB, trees.TAB, stability.TAB, classical.TAB, predict.TAB],
    printed=lambda analysis: [
        *compare.printed(analysis),
        "# Terms that the logit lacks",
        "suggest_terms(result)",
        *performance.printed(analysis),
        *classical.printed(analysis.result),
    ],
    uses=[summarise_logit, summarise_discriminant, brant_test, free_slopes_test, suggest_terms],
)
