"""Rules for how many components to keep, and tests of whether PCA suits the data."""

from collections.abc import Callable

from core.pca import PcaFit, retention
from core.problems import listed
from pages.charts.pca import against_noise
from pages.charts.text import fixed, p_phrase
from pages.widgets.blocks import Beside, Block, Chart, Reading, Table, Text, attempt, table_of_checks

from .model import Pca, whole_of


def render(analysis: Pca) -> None:
    label = f"Share of the {whole_of(analysis.result)} to reach"
    analysis.show(rules, threshold=analysis.choices.whole("threshold", label, 50, 99, 80, format="%d%%", width=420))


def rules(analysis: Pca, threshold: int = 80) -> list[Block]:
    fit, plots = analysis.result, list[Block]()

    def parallel() -> Reading:
        found = retention.parallel_analysis(fit)
        plots.append(Chart("parallel analysis", against_noise(fit.eigenvalues, found.thresholds), "Parallel analysis"))
        return (
            [found.keep],
            f"Eigenvalues above those of noise, in {found.simulations} seeded simulations. Usually the best guide.",
        )

    advice: dict[str, Callable[[], Reading]] = {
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
        *attempt(lambda: _sphericity(fit)),
        *attempt(lambda: _adequacy(fit)),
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
