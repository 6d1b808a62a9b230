"""Rules for how many components to keep, and tests of whether PCA suits the data."""

from collections.abc import Callable
from dataclasses import dataclass

from core.pca import PcaFit, retention
from core.problems import listed
from pages.controls.forms import Form
from pages.controls.page import Page
from pages.controls.tabs import Tab
from pages.document.blocks import (
    Beside,
    Block,
    Chart,
    CheckResult,
    Table,
    Text,
    notice_blocks,
    or_notice,
    table_of_checks,
)
from pages.document.charts.pca import against_noise
from pages.document.formats import fixed, p_phrase
from pages.workspace.options import Whole, option

from . import overview
from .sidebar import KeepOptions, Pca, whole_of


@dataclass(frozen=True)
class HowManyOptions(KeepOptions):
    threshold: int = option(
        lambda analysis, _: Whole(f"Share of the {whole_of(analysis.result)} to reach", 50, 99, 80, unit="%")
    )


def _blocks(analysis: Pca, options: HowManyOptions) -> list[Block]:
    return [
        *overview.headline(analysis, options.keep),
        *overview.reading(analysis, options.keep),
        *notice_blocks(analysis.result.notices),
        *rules(analysis, options.threshold),
    ]


def _draw(page: Page, analysis: Pca, form: Form[HowManyOptions]) -> None:
    overview.draw(page, analysis, form)
    form.draw("threshold", width=420)
    page.show(rules, analysis, form.values.threshold)


def rules(analysis: Pca, threshold: int = 80) -> list[Block]:
    fit, plots = analysis.result, list[Block]()

    def parallel() -> CheckResult:
        found = retention.parallel_analysis(fit)
        plots.append(Chart("parallel analysis", against_noise(fit.eigenvalues, found.thresholds), "Parallel analysis"))
        return (
            [found.keep],
            f"Eigenvalues above those of noise, in {found.simulations} seeded simulations. Usually the best guide.",
        )

    advice: dict[str, Callable[[], CheckResult]] = {
        "Parallel analysis": parallel,
        "Kaiser's rule": lambda: ([retention.kaiser_rule(fit)], "Eigenvalues above 1. It tends to keep too many."),
        "Threshold": lambda: (
            [retention.share_rule(fit, threshold / 100)],
            f"The fewest that hold {threshold}% of the {whole_of(fit)}.",
        ),
    }
    table = table_of_checks("Rules", "rule", ["keep"], advice)
    components = Table("Components", fit.components, f"Shares are of the {whole_of(fit)}.")
    return [
        table,
        Beside([[components], plots]) if plots else components,
        *or_notice(lambda: _sphericity(fit)),
        *or_notice(lambda: _adequacy(fit)),
    ]


def _sphericity(fit: PcaFit) -> list[Block]:
    test = retention.bartlett_sphericity(fit)
    said = (
        "the columns are correlated, so there is something to summarise"
        if test.significant
        else "the columns may be uncorrelated, and the components mere noise"
    )
    return [Text(f"Bartlett's test: χ²({test.df:,}) = {fixed(test.statistic, 2)}, {p_phrase(test.p_value)}: {said}.")]


def _adequacy(fit: PcaFit) -> list[Block]:
    overall, by_variable = retention.kaiser_meyer_olkin(fit)
    grade = "good" if overall >= 0.8 else "fair" if overall >= 0.6 else "weak" if overall >= 0.5 else "poor"
    poor = by_variable.index[by_variable < 0.5 - 1e-9]
    return [
        Text(
            f"Sampling adequacy is {grade}: KMO = {fixed(overall, 3)}."
            + f" It is under 0.5 for {listed(poor)}." * (len(poor) > 0)
        ),
        Beside([[Table("Sampling adequacy", by_variable.to_frame())], []]),
    ]


HOW_MANY = Tab("how-many", "How many", HowManyOptions, build=_blocks, draw=_draw)
