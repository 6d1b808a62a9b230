"""The server's time for every tab, download and report, as the table grows."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from unittest.mock import patch

from streamlit.runtime.media_file_manager import MediaFileManager

from core.tables.export import to_csv
from tests.pages.visitor import TABS, Visitor

from .measuring import duration, heading, row, simulated, timed, with_peak

SIZES = (1_000, 100_000, 1_000_000)


def actions(content: bytes) -> Iterator[tuple[str, Callable[[], Any]]]:
    downloads: dict[str, Callable[[], Any]] = {}
    register = MediaFileManager.add_deferred

    def noting(manager: MediaFileManager, build: Any, *arguments: Any, file_name: str, **more: Any) -> str:
        downloads[file_name] = build
        return register(manager, build, *arguments, file_name=file_name, **more)

    with patch.object(MediaFileManager, "add_deferred", noting):
        visitor = Visitor()
        visitor.app.default_timeout = 900
        yield "Upload", partial(visitor.upload, content)
        for page, tabs in TABS.items():
            yield f"{page}: first screen", partial(visitor.go, page)
            if page == "regression":
                yield "regression: all 20 predictors", partial(visitor.set, "Predictors", [f"x{j}" for j in range(20)])
            for tab in tabs[1:]:
                yield f"{page}: {tab}", partial(visitor.tab, tab)
            reports = [downloads.pop(name) for name in list(downloads) if name.endswith(".html")]
            yield f"{page}: all downloads", lambda: [len(downloads.popitem()[1]()) for _ in list(downloads)]
            for report in reports:
                yield f"{page}: report", report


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
