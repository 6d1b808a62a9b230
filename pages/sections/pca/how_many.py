"""Rules for how many components to keep, and tests of whether PCA suits the data."""

from collections.abc import Callable
from dataclasses import dataclass

from core.pca import PcaFit, retention
from core.problems import listed
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import Beside, Block, CheckResult, Table, Text, or_notice, table_of_checks
from pages.document.formats import fixed, p_phrase
from pages.workspace.options import Whole, option

from . import overview
from .sidebar import Pca, whole_of
from .solution import SolutionOptions

_SPHERICITY = {
    True: "The columns are correlated, so there is something to summarise.",
    False: "The columns may be uncorrelated, and the components mere noise.",
}


def _threshold(analysis: Pca, _: object) -> Whole:
    label = f"Share of the {whole_of(analysis.result)} to reach"
    return Whole(label, 50, 99, round(100 * retention.ENOUGH_SHARE), unit="%")


@dataclass(frozen=True)
class HowManyOptions(SolutionOptions):
    threshold: int = option(_threshold)


def _blocks(analysis: Pca, options: HowManyOptions) -> list[Block]:
    return [
        *overview.headline(analysis, options),
        *overview.reading(analysis, options),
        *rules(analysis, options.threshold),
    ]


def _draw(page: Page, analysis: Pca, form: Form[HowManyOptions]) -> None:
    overview.draw(page, analysis, form)
    form.draw("threshold", width=420)
    page.show(rules, analysis, form.values.threshold)


def rules(analysis: Pca, threshold: int) -> list[Block]:
    fit = analysis.result

    def parallel() -> CheckResult:
        found = retention.parallel_analysis(fit)
        said = f"Eigenvalues above those of noise, in {found.simulations} seeded simulations. Usually the best guide."
        return [found.keep], said

    advice: dict[str, Callable[[], CheckResult]] = {}
    if fit.mode == "correlation":
        advice["Parallel analysis"] = parallel
        advice["Kaiser's rule"] = lambda: (
            [retention.kaiser_rule(fit)],
            "Eigenvalues above 1. It tends to keep too many.",
        )
    advice["Threshold"] = lambda: (
        [retention.share_rule(fit, threshold / 100)],
        f"The fewest that hold {threshold}% of the {whole_of(fit)}.",
    )
    table = table_of_checks("Rules", "rule", ["keep"], advice)
    components = Table("Components", fit.components, f"Shares are of the {whole_of(fit)}, before any rotation.")
    if fit.mode == "uncentred":
        return [table, components]
    return [table, Beside([[components], or_notice(lambda: _suitability(fit))], [3, 2])]


def _suitability(fit: PcaFit) -> list[Block]:
    test = retention.bartlett_sphericity(fit)
    figures = f"Bartlett's test: χ²({test.df:,}) = {fixed(test.statistic, 2)}, {p_phrase(test.p_value)}."
    return [Text(f"{figures} {_SPHERICITY[test.significant]}"), *or_notice(lambda: _adequacy(fit))]


def _adequacy(fit: PcaFit) -> list[Block]:
    found = retention.sampling_adequacy(fit)
    said = [f"Sampling adequacy is {found.grade}: KMO = {fixed(found.overall, 3)}."]
    if found.poor_variables:
        said.append(f"It is under {retention.MIN_ADEQUACY} for {listed(found.poor_variables)}.")
    return [Text(" ".join(said)), Table("Sampling adequacy", found.by_variable.to_frame(), brief=True)]


HOW_MANY = Tab("how-many", "How many", HowManyOptions, build=_blocks, draw=_draw)
