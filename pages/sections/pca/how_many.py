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
        *_rules(analysis, options.threshold),
        *_components(analysis),
    ]


def _draw(page: Page, analysis: Pca, form: Form[HowManyOptions]) -> None:
    overview.draw(page, analysis, form)
    page.show(_rules, analysis, form.values.threshold)
    form.draw_folded("Change the threshold, or type a number to keep", "threshold", "keep")
    page.show(_components, analysis)


def _rules(analysis: Pca, threshold: int) -> list[Block]:
    fit = analysis.result

    def by_parallel_analysis() -> CheckResult:
        found = retention.parallel_analysis(fit)
        said = f"Eigenvalues above those of noise, in {found.simulations} seeded simulations. Usually the best guide."
        return [found.keep], said

    def by_kaiser() -> CheckResult:
        return [retention.kaiser_rule(fit)], "Eigenvalues above 1. It tends to keep too many."

    def by_share() -> CheckResult:
        keep = retention.share_rule(fit, threshold / 100)
        return [keep], f"The fewest that hold {threshold}% of the {whole_of(fit)}."

    rules: dict[str, Callable[[], CheckResult]] = {}
    if fit.mode == "correlation":
        rules = {"Parallel analysis": by_parallel_analysis, "Kaiser's rule": by_kaiser}
    rules["Threshold"] = by_share
    return [table_of_checks("Rules", "rule", ["keep"], rules)]


def _components(analysis: Pca) -> list[Block]:
    fit = analysis.result
    matrix = "Uncentred data" if fit.mode == "uncentred" else f"{fit.mode.capitalize()} matrix"
    divisor = "N" if fit.divisor == fit.n_rows else "N − 1"
    said = f"{matrix}, divisor {divisor} = {fit.divisor:,}. Shares are of the {whole_of(fit)}, before any rotation."
    table = Table("Components", fit.components, said, brief=True)
    if fit.mode == "uncentred":
        return [table]
    return [Beside([[table], or_notice(lambda: _suitability(fit))], [3, 2])]


def _suitability(fit: PcaFit) -> list[Block]:
    test = retention.bartlett_sphericity(fit)
    figures = f"Bartlett's test: χ²({test.df:,}) = {fixed(test.statistic, 2)}, {p_phrase(test.p_value)}."
    return [Text(f"{figures} {_SPHERICITY[test.significant]}"), *or_notice(lambda: _adequacy(fit))]


def _adequacy(fit: PcaFit) -> list[Block]:
    found = retention.sampling_adequacy(fit)
    said = [f"Sampling adequacy is {found.grade}: KMO = {fixed(found.overall, 3)}."]
    if found.poor_variables:
        said.append(f"It is under {retention.MIN_ADEQUACY} for {listed(found.poor_variables)}.")
    lowest_first = found.by_variable.sort_values(kind="stable").to_frame()
    return [Text(" ".join(said)), Table("Sampling adequacy, lowest first", lowest_first, brief=True)]


HOW_MANY = Tab("how-many", "How many", HowManyOptions, build=_blocks, draw=_draw)
