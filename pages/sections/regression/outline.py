"""What the page is made of."""

from pages.controls.outline import Outline

from . import compare, diagnostics, effects, estimates, matrices, predict, printed, sidebar, try_it

OUTLINE = Outline(
    name="regression",
    title="Regression",
    model=sidebar.ModelOptions,
    call=sidebar.model_call,
    tabs=[
        estimates.ESTIMATES,
        effects.EFFECTS,
        compare.COMPARE,
        diagnostics.DIAGNOSTICS,
        predict.PREDICT,
        matrices.MATRICES,
        try_it.TRY_IT,
    ],
    printed=printed.printed,
    uses=printed.USES,
)
