"""Every tab, and each kind of control, in Chromium as the table grows. Each is timed the first time it is used."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Locator, Page

from core.tables.export import to_csv
from tests.browser.driving import chromium, click, serving, settle

from .browser import FRAME, answer_time, await_chart, drag_times, new_page
from .measuring import duration, heading, row, simulated
from .scaling import SIZES

Timings = Iterator[tuple[str, float]]


def tabs(page: Page, name: str) -> Timings:
    first, *others = page.get_by_role("tab").all_inner_texts()
    for title in others:
        yield f"{name}: {title}", answer_time(page, page.get_by_role("tab", name=title, exact=True).click)
    click(page, first, "tab")


def option(page: Page, label: str, choice: str) -> Locator:
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(choice)  # a long list shows only some of its options
    return page.get_by_role("option", name=choice, exact=True)


def opening(page: Page, title: str) -> float:
    """When it began."""
    link = page.get_by_test_id("stTopNavLink").filter(has_text=title)
    link.hover()
    start = time.perf_counter()
    link.click()
    return start


def data(page: Page, path: Path) -> Timings:
    start = time.perf_counter()
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("tabpanel").get_by_text("x11", exact=True).first.wait_for()
    yield "Upload to the overview", time.perf_counter() - start
    settle(page)
    yield from tabs(page, "Data")


def regression(page: Page) -> Timings:
    start, sidebar = opening(page, "Regression"), page.get_by_test_id("stSidebar")
    await_chart(page, "regression")
    yield "Regression: first chart", time.perf_counter() - start
    settle(page)
    yield from tabs(page, "Regression")
    sidebar.get_by_text("Terms and options").click()
    yield "A list: one more term", answer_time(page, option(page, "Add the square of", "x0").click)
    page.keyboard.press("Escape")
    yield "A button: Undo", answer_time(page, page.get_by_role("button", name="Undo").click)
    yield "A switch: robust errors", answer_time(page, sidebar.get_by_text("Robust", exact=False).first.click)
    yield "A menu: another response", answer_time(page, option(page, "Response", "x1").click)


def pca(page: Page) -> Timings:
    start = opening(page, "PCA")
    await_chart(page, "pca")
    yield "PCA: first chart", time.perf_counter() - start
    settle(page)
    yield from tabs(page, "PCA")
    yield "A radio button: covariance", answer_time(page, page.get_by_text("Covariance", exact=True).click)
    click(page, "Variables", "tab")  # the first tab has a slider in place of the number
    yield "A number: one more component", answer_time(page, page.get_by_test_id("stNumberInputStepUp").first.click)


def classification(page: Page) -> Timings:
    start = opening(page, "Classification")
    await_chart(page, "classification")
    yield "Classification: first piece of the curve", time.perf_counter() - start
    page.get_by_role("table", name="Models compared").wait_for()
    page.evaluate(FRAME)
    yield "Classification: the verdict", time.perf_counter() - start
    settle(page)
    yield "A slider: the round, while dragged", max(drag_times(page))
    yield from tabs(page, "Classification")


def main() -> None:
    results: dict[str, list[float]] = {}
    with chromium() as browser, serving() as server, tempfile.TemporaryDirectory() as folder:
        for n_rows in (300, *SIZES):  # the first run only loads the libraries
            path = Path(folder) / "table.csv"
            path.write_bytes(to_csv(simulated(n_rows, 20).drop(columns="y").round(3)))
            with new_page(browser) as page:
                page.set_default_timeout(300_000)
                page.goto(server.url)
                settle(page)
                for timings in (data(page, path), regression(page), pca(page), classification(page)):
                    for action, seconds in timings:
                        results.setdefault(action, []).append(seconds)
    heading("Action", *(f"{n:,} rows" for n in SIZES))
    for action, (_, *seconds) in results.items():
        row(action, *map(duration, seconds))
