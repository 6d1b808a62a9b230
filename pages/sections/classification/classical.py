"""The classical models, each read in its own terms."""

from dataclasses import dataclass

from core.classification import Comparison
from core.classification.inspection import slice_model
from core.classification.proportional_odds import brant_test, free_slopes_test
from core.classification.rivals import LINEAR
from core.classification.summaries import summarise_discriminant, summarise_logit
from core.numerics.inference import SIGNIFICANT, TestResult
from core.problems import listed, quoted
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.pickers import (
    describe_held,
)
from pages.controls.tabs import Tab
from pages.document.blocks import (
    Beside,
    Block,
    Chart,
    Heading,
    Table,
    Text,
    note,
    or_notice,
    sampling_note,
)
from pages.document.charts.classification import fisher_plot, probability_curves
from pages.document.formats import fixed, p_phrase
from pages.workspace.options import Select, option

from .sidebar import Classification


@dataclass(frozen=True)
class ClassicalOptions:
    model: str = option(lambda analysis, _: Select("Model", [analysis.result.logit, LINEAR], style="bare row"))
    against: str = option(lambda analysis, _: Select("Class probabilities against", analysis.result.task.inputs.names))


def _draw(page: Page, analysis: Classification, form: Form[ClassicalOptions]) -> None:
    result = analysis.result
    form.draw("model")
    if form.values.model == LINEAR:
        page.show(discriminant, analysis)
        return
    page.show(logit, analysis)
    if result.logit in result.models:
        form.draw("against", width=420)
        page.show(probabilities, analysis, form.values.against, result.logit)


def _blocks(analysis: Classification, _: ClassicalOptions) -> list[Block]:
    return [
        Heading(analysis.result.logit),
        *or_notice(lambda: logit(analysis)),
        Heading(LINEAR),
        *or_notice(lambda: discriminant(analysis)),
    ]


def logit(analysis: Classification) -> list[Block]:
    result = analysis.result
    found = summarise_logit(result)
    infinite = " A dash marks an estimate that separation makes infinite, and that has no test." * found.separated
    slopes = found.coefficients.rename(columns={"statistic": "z"})
    blocks: list[Block] = [
        Text(_convention(result)),
        Table("Coefficients", slopes, f"Wald intervals, at 95%.{_references(result)}{infinite}"),
    ]
    if len(found.thresholds):
        blocks.append(Table("Thresholds", found.thresholds.drop(columns=["statistic", "p_value"])))
    if found.separated:
        blocks.append(note("Under separation the likelihood has no maximum, so there is no likelihood-ratio test."))
    else:
        said = (
            "the predictors tell the classes apart"
            if found.against_null.significant
            else "the predictors do no better than chance"
        )
        fit = f"Log-likelihood {fixed(found.log_likelihood, 2)}, AIC {fixed(found.aic, 2)}."
        blocks.append(
            Text(f"Likelihood-ratio test against no predictors: {_stated(found.against_null)}: {said}. {fit}")
        )
    if len(found.thresholds) > 1:
        blocks += or_notice(lambda: _brant(result)) + (
            [] if found.separated else or_notice(lambda: _free_slopes(result))
        )
    return blocks


def probabilities(
    analysis: Classification, predictor: str, model: str, at: int | None = None, height: int = 360
) -> list[Block]:
    cut = slice_model(analysis.result, [predictor], model=model, rounds=at)
    figure = probability_curves(cut, analysis.result.classes, height)
    return [Chart(f"probabilities of {model}", figure, model), *[note(describe_held(cut.held))] * bool(cut.held)]


def discriminant(analysis: Classification) -> list[Block]:
    found = summarise_discriminant(analysis.result)
    figure = fisher_plot(
        found.scores,
        found.strengths["share"].tolist(),
        found.score_classes,
        analysis.data.row_labels(found.scores.index),
    )
    strengths = Table(
        "Strength of each axis",
        found.strengths.rename(columns={"singular_value": "separation"}),
        "Shares are of the variance between classes.",
    )
    return [
        Beside([[Chart("fisher axes", figure, "Fisher's axes")], [strengths]], [3, 2]),
        *sampling_note(len(found.scores), analysis.result.n_rows),
        Table(
            "Fisher's axes", found.axes, "Scaled to unit variance within classes, with divisor n − K.", statistics=False
        ),
        Table(
            "Classification functions",
            found.functions,
            "A case goes to the class whose function is largest. The constants include the log priors.",
            statistics=False,
        ),
        Table("Priors and class means", found.classes, statistics=False),
    ]


def _convention(result: Comparison) -> str:
    first, last = quoted(result.classes[0]), quoted(result.classes[-1])
    if len(result.classes) == 2:
        return f"The log odds of {last} against {first} are x′β − θ, so a positive coefficient favours {last}."
    if not result.task.ordered:
        return f"The classes have no order, so each has its own log odds against {first}."
    return (
        f"The order is {' < '.join(result.classes)}. With logit P(Y ≤ k) = θₖ − x′β, a positive coefficient moves "
        f"cases towards {last}."
    )


def _references(result: Comparison) -> str:
    references = [f"{v.name}: {v.levels[0]}" for v in result.task.inputs.variables if v.levels]
    return f" Reference levels: {'; '.join(references)}." if references else ""


def _stated(test: TestResult) -> str:
    return f"χ²({test.df:,}) = {fixed(test.statistic, 2)}, {p_phrase(test.p_value)}"


def _brant(result: Comparison) -> list[Block]:
    found = brant_test(result)
    suspects = found.by_term.index[found.by_term["p_value"] < SIGNIFICANT]
    if found.overall.significant:
        said = (
            "Proportional odds are in doubt: the slopes differ from cut to cut"
            + f", most plainly for {listed(suspects)}" * (len(suspects) > 0)
        )
    else:
        said = "Proportional odds are plausible: one slope for each term can serve every cut"
    return [
        Text(f"{said} (Brant's test: {_stated(found.overall)})."),
        Table("Brant's test by term", found.by_term.rename(columns={"statistic": "chi_square"})),
    ]


def _free_slopes(result: Comparison) -> list[Block]:
    found = free_slopes_test(result)
    rough = " Some of those slopes are infinite, so this is only a rough guide." * found.on_boundary
    return [note(f"Likelihood-ratio test against separate slopes at each cut: {_stated(found.test)}.{rough}")]


CLASSICAL = Tab("models", "Models", ClassicalOptions, build=_blocks, draw=_draw)
