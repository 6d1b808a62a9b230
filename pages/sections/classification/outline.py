"""What the page is made of."""

from pages.controls.outline import Outline

from . import at_round, classical, compare, predict, rounds, sidebar


def _printed(analysis: sidebar.Classification) -> list[str]:
    at = analysis.options(rounds.RoundOptions).round
    return ["result.scores", f"result.curve.loc[{at}]", f"result.confusion({at})"]


OUTLINE = Outline(
    name="classification",
    title="Classification",
    model=sidebar.ModelOptions,
    call=sidebar.model_call,
    tabs=[compare.COMPARE, at_round.AT_ROUND, classical.CLASSICAL, predict.PREDICT],
    printed=_printed,
    remark=sidebar.SLOW_START,
)
