"""The server's time for every tab, download and report, as the table grows."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from core.tables.export import to_csv
from tests.pages.visitor import Visitor

from .measuring import duration, heading, row, simulated, timed, with_peak
from .tabs import TABS

SIZES = (1_000, 100_000, 1_000_000)


def actions(content: bytes) -> Iterator[tuple[str, Callable[[], Any]]]:
    visitor = Visitor()
    visitor.app.default_timeout = 900
    yield "Upload", partial(visitor.upload, content)
    for page, tabs in TABS.items():
        yield f"{page}: first screen", partial(visitor.go, page)
        downloads = dict(visitor.downloads)
        if page == "regression":
            yield "regression: all 20 predictors", partial(visitor.set, "Predictors", [f"x{j}" for j in range(20)])
        for tab in [tab for tab in tabs[1:] if tab in visitor.tabs]:
            yield f"{page}: {tab}", partial(visitor.tab, tab)
            downloads |= visitor.downloads
        tables = [build for name, build in downloads.items() if name.endswith(".csv")]
        yield f"{page}: all downloads", lambda tables=tables: [len(build()) for build in tables]
        if page != "data":
            yield f"{page}: report", partial(visitor.download, "report.html")
    yield "Save project", partial(visitor.download, ".chalkstat")


def main() -> None:
    logging.disable(logging.WARNING)
    results: dict[str, list[tuple[float, float]]] = {}
    for n_rows in (200, *SIZES):  # the first run only loads the libraries
        for name, action in actions(to_csv(simulated(n_rows, 20).round(3))):
            results.setdefault(name, []).append(with_peak(partial(timed, action)))
    heading("Action", *(f"{n:,} rows" for n in SIZES), "Growth", "Peak ÷ table")
    for name, (_, *measured) in results.items():
        (middle, _), (largest, peak) = measured[-2:]
        table = SIZES[-1] * 21 * 8 / 1e6
        row(name, *(duration(seconds) for seconds, _ in measured), f"{largest / middle:.1f}×", f"{peak / table:.1f}")
