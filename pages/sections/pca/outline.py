"""What the page is made of."""

from pages.controls.outline import Outline

from . import cases, formulations, how_many, sidebar, talent, variables


def _printed(analysis: sidebar.Pca) -> list[str]:
    return ["result.components", f"result.loadings.iloc[:, :{analysis.options(sidebar.KeepOptions).keep}]"]


OUTLINE = Outline(
    name="pca",
    title="Principal components",
    model=sidebar.ModelOptions,
    call=sidebar.model_call,
    tabs=[how_many.HOW_MANY, variables.VARIABLES, cases.CASES, talent.TALENT, formulations.FORMULATIONS],
    printed=_printed,
)
