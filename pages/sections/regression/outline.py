"""What the page is made of."""

from pages.controls.outline import Outline

from . import diagnostics, estimates, matrices, predict, sidebar, try_it


def _printed(_: sidebar.Regression) -> list[str]:
    return ["result.coefficients", "result.r_squared, result.sigma", "result.term_tests"]


OUTLINE = Outline(
    name="regression",
    title="Regression",
    model=sidebar.ModelOptions,
    call=sidebar.model_call,
    tabs=[estimates.ESTIMATES, matrices.MATRICES, try_it.TRY_IT, diagnostics.DIAGNOSTICS, predict.PREDICT],
    printed=_printed,
)
