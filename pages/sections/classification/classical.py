"""The classical models, each read in its own terms."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from core.classification import Comparison
from core.classification.inspection import slice_model
from core.classification.names import LINEAR
from core.classification.proportional_odds import brant_test
from core.classification.rivals import logit_names
from core.classification.summaries import summarise_discriminant, summarise_logit
from core.problems import InputError
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import describe_held
from pages.controls.tabs import Tab
from pages.document.analysis import once_a_fit
from pages.document.blocks import Block, Chart, Heading, KeyFigures, Text, note, notice_blocks, or_notice
from pages.document.charts.classification_performance import probability_curves
from pages.document.glossary import key_figure
from pages.document.logit import coefficient_blocks, fit_blocks, proportional_odds_blocks
from pages.render.display import download
from pages.workspace.options import Fixed, Option, Select, option

from . import discriminant
from .model import Classification


def _model(analysis: Classification, _: Any) -> Option:
    return Select("Model", [*logit_names(analysis.result.task), LINEAR], analysis.result.logit, style="bare row")


def _against(analysis: Classification, chosen: Any) -> Option:
    if chosen.model == LINEAR or chosen.model not in analysis.result.models:
        return Fixed()
    return Select("Class probabilities against", analysis.result.task.inputs.names)


@dataclass(frozen=True)
class ClassicalOptions:
    model: str = option(_model)
    against: str | None = option(_against)


def logit(analysis: Classification, model: str) -> list[Block]:
    fit = summarise_logit(analysis.result, model=model)
    order: list[Block] = [Text(f"The order is {' < '.join(fit.classes)}.")] if fit.kind == "cumulative" else []
    figures = {"mcfadden": fit.mcfadden_r_squared, "nagelkerke": fit.nagelkerke_r_squared, "rows": fit.n_rows}
    return [
        KeyFigures([key_figure(key, value) for key, value in figures.items()]),
        *order,
        *notice_blocks(fit.notices),
        *coefficient_blocks(fit),
        *fit_blocks(fit),
        *proportional_odds_blocks(fit),
    ]


def probabilities(analysis: Classification, predictor: str, model: str, height: int = 360) -> list[Block]:
    cut = slice_model(analysis.result, [predictor], model=model)
    chart = Chart(f"probabilities of {model}", probability_curves(cut, analysis.result.classes, height), model)
    return [chart, note(describe_held(cut.grid.held, analysis.result.task.inputs))] if cut.grid.held else [chart]


def _draw(page: Page, analysis: Classification, form: Form[ClassicalOptions]) -> None:
    options = form.values
    form.draw("model")
    if options.model == LINEAR:
        page.show(discriminant.blocks, analysis)
        if LINEAR in analysis.result.rivals.models:
            download(
                "Download every row's scores", lambda: discriminant.scores_csv(analysis), "discriminant scores.csv"
            )
        return
    page.show(logit, analysis, options.model)
    if options.against is not None:
        form.draw("against", width=420)
        page.show(probabilities, analysis, options.against, options.model)


@once_a_fit
def printed(result: Comparison) -> list[str]:
    """Only what exists for these data, so that the script runs to its end."""
    lines: list[str] = []
    with suppress(InputError):
        fit = summarise_logit(result)
        lines += ["logit = summarise_logit(result)", f"# {result.logit}", "logit.coefficients"]
        lines += ["# Fit", "logit.overall_test", "(logit.log_likelihood, logit.aic, logit.bic)"]
        lines += ["# Tests by term", "logit.term_tests"]
        if fit.kind == "cumulative":
            lines += ["# Thresholds", "logit.thresholds"]
            brant_test(result)
            lines += ["brant = brant_test(result)", "# Proportional odds", "brant.overall", "brant.by_term"]
            lines.append("free_slopes_test(result).test")
    with suppress(InputError):
        summarise_discriminant(result)
        lines.append("discriminant = summarise_discriminant(result)")
        for title, part in discriminant.PARTS.items():
            lines += [f"# {title}", f"discriminant.{part}"]
    return lines


def _blocks(analysis: Classification, _: ClassicalOptions) -> list[Block]:
    model = analysis.result.logit
    return [
        Heading(model),
        *or_notice(lambda: logit(analysis, model)),
        Heading(LINEAR),
        *or_notice(lambda: discriminant.blocks(analysis)),
    ]


TAB = Tab("models", "Models", ClassicalOptions, build=_blocks, draw=_draw)
