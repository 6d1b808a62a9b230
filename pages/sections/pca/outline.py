"""What the page is made of."""

from pages.controls.outline import Outline

from . import cases, formulations, how_many, residuals, scales, script, sidebar, talent, variables

OUTLINE = Outline(
    name="pca",
    title="Principal components",
    model=sidebar.ModelOptions,
    call=sidebar.model_call,
    tabs=[
        how_many.HOW_MANY,
        variables.VARIABLES,
        scales.SCALES,
        cases.CASES,
        residuals.RESIDUALS,
        talent.TALENT,
        formulations.FORMULATIONS,
    ],
    printed=script.printed,
    uses=script.USES,
)
