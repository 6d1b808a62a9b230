"""What a visitor waits for, in Chromium."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from core.tables.export import to_csv
from tests.browser.driving import IDLE, chromium, click, go, serving, settle, upload

from .measuring import duration, heading, row, simulated, timed

CHARTS = {"regression": ".chalk-live canvas", "pca": ".barlayer .point", "classification": ".heatmap-label"}
TITLES = {"regression": "Regression", "pca": "PCA", "classification": "Classification"}
FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
DRAG = f"""async () => {{
  const input = document.querySelector(".chalk-controls input"), times = [];
  for (let round = 5; round < 200; round += 10) {{
    const start = performance.now();
    input.value = Math.ceil((round * input.max) / 200);
    input.dispatchEvent(new Event("input"));
    await ({FRAME})();
    times.push(performance.now() - start);
  }}
  return times;
}}"""
# From the next press to the frame after the page's last change. A slow frame is a 3D scene still being drawn.
WATCH = f"""() => {{
  window.answered = null;
  addEventListener("pointerdown", async () => {{
    const start = performance.now(), main = document.querySelector("[data-testid=stMain]");
    let changed = false, painted = start;
    const watcher = new MutationObserver((found) => {{
      // Inside a grid's canvas is only its copy for screen readers, which follows 300 ms later.
      changed ||= found.some((change) => !change.target.closest?.("canvas"));
    }});
    watcher.observe(main, {{ subtree: true, childList: true, characterData: true }});
    while (changed || performance.now() - painted < 700 || !document.querySelector('{IDLE}')) {{
      const due = changed, asked = performance.now();
      changed = false;
      await ({FRAME})();
      if (due || performance.now() - asked > 100) painted = performance.now();
    }}
    watcher.disconnect();
    window.answered = painted - start;
  }}, {{ once: true, capture: true }});
}}"""
WATCH_EFFECTS = f"""() => addEventListener("pointerdown", async () => {{
  const start = performance.now(), charts = () => [...document.querySelectorAll("[class*=st-key-live-effect]")];
  const waiting = (chart) => chart.getBoundingClientRect().top < innerHeight && !chart.querySelector(".main-svg");
  while (charts().length < 10 || charts().some(waiting)) await ({FRAME})();
  await ({FRAME})();
  window.onScreen = performance.now() - start;
}}, {{ once: true, capture: true }})"""
FOLDS = {"regression": "The picture", "pca": "Options", "classification": "Class order"}
CONTROLS = {
    "regression": ["Extend to the origin"] * 3,
    "pca": ["Covariance", "Correlation", "Uncentred"],
    "classification": ["The classes are ordered"] * 3,
}


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(60_000)
    return page


def first_chart(page: Page, url: str, name: str) -> None:
    page.goto(f"{url}/{name}", wait_until="commit")
    await_chart(page, name)


def await_chart(page: Page, name: str) -> None:
    page.wait_for_function("chart => document.querySelector(chart)", arg=CHARTS[name])
    page.evaluate(FRAME)


def report(action: str, seconds: list[float]) -> None:
    row(action, duration(statistics.median(seconds)), duration(max(seconds)))


def answer_time(page: Page, act: Callable[[], None]) -> float:
    page.evaluate(WATCH)
    act()
    return page.wait_for_function("window.answered !== null && [window.answered]").json_value()[0] / 1e3


def launches(browser: Browser) -> None:
    def launch(name: str, **environment: str) -> float:
        with new_page(browser) as page:
            start = time.perf_counter()
            with serving(PYTHONDONTWRITEBYTECODE="", **environment) as server:
                first_chart(page, server.url, name)
                return time.perf_counter() - start

    with tempfile.TemporaryDirectory() as cache:
        report("Very first launch to the accuracy curve, compiling", [launch("classification", NUMBA_CACHE_DIR=cache)])
        for name in CHARTS:
            report(f"Launch to first chart: {name}", [launch(name, NUMBA_CACHE_DIR=cache) for _ in range(3)])


def examples(browser: Browser, url: str) -> None:
    for name in CHARTS:
        with new_page(browser) as page:
            first_chart(page, url, name)
            settle(page)
            report(
                f"First chart on a running server: {name}",
                [timed(partial(first_chart, page, url, name)) for _ in range(5)],
            )
            settle(page)
            tabs: dict[str, list[float]] = {}
            first, *others = page.get_by_role("tab").all_inner_texts()
            for tab in [*others, first] * 3:
                tabs.setdefault(tab, []).append(answer_time(page, page.get_by_role("tab", name=tab, exact=True).click))
            for tab, seconds in tabs.items():
                report(f"Tab: {name}, {tab}", seconds)
            page.get_by_test_id("stSidebar").get_by_text(FOLDS[name], exact=True).first.click()
            settle(page)
            controls = [page.get_by_test_id("stSidebar").get_by_text(label, exact=True) for label in CONTROLS[name] * 2]
            report(f"A sidebar control: {name}", [answer_time(page, control.click) for control in controls])
            if name == "classification":
                report("Rounds slider to repaint", drag_times(page))


def uploads(browser: Browser, url: str) -> None:
    frame = simulated(100_000, 20).round(4)
    two_classes = simulated(100_000, 20, 2).drop(columns="y").round(4)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        path.write_bytes(to_csv(frame))
        overviews = []
        for name in CHARTS:
            seconds, later = [], {}
            for _ in range(3):
                with new_page(browser) as page:
                    page.goto(url)
                    settle(page)
                    start = time.perf_counter()
                    page.locator("input[type=file]").set_input_files(path)
                    page.get_by_text("Read 100,000 rows").wait_for()
                    overviews.append(timed(page.get_by_role("tabpanel").get_by_text("x11", exact=True).first.wait_for))
                    page.get_by_test_id("stTopNavLink").filter(has_text=TITLES[name]).click()
                    await_chart(page, name)
                    seconds.append(time.perf_counter() - start)
                    settle(page)
                    for action, times in on_the_large_table(page, name).items():
                        later.setdefault(action, []).extend(times)
            report(f"Upload of 100,000 × 20 to first chart: {name}", seconds)
            for action, times in later.items():
                report(f"{action}, 100,000 rows", times)
        report("Overview, after reading 100,000 × 20", overviews)
    with new_page(browser) as page:
        page.goto(url)
        upload(page, to_csv(two_classes))
        go(page, "Classification")
        click(page, "At this round", "tab")
        page.wait_for_selector(".chalk-controls input")
        report("Cut-off slider to repaint, 100,000 rows", drag_times(page))


def on_the_large_table(page: Page, name: str) -> dict[str, list[float]]:
    if name == "regression":
        page.evaluate(WATCH_EFFECTS)
        whole = answer_time(page, page.get_by_role("tab", name="Effects").click)
        on_screen = page.evaluate("window.onScreen") / 1e3
        return {"Effects, the charts on the screen": [on_screen], "Effects, all ten charts": [whole]}
    if name == "pca":
        return {}
    rounds = drag_times(page)
    click(page, "Shapes", "tab")
    page.wait_for_selector(".chalk-controls input")
    return {"Rounds slider to repaint": rounds, "Shapes to repaint": drag_times(page)}


def drag_times(page: Page) -> list[float]:
    page.wait_for_timeout(1_000)
    return [ms / 1e3 for ms in page.evaluate(DRAG)]


def main() -> None:
    heading("Action", "Median", "Slowest")
    with chromium() as browser:
        launches(browser)
        with serving() as server:
            examples(browser, server.url)
            uploads(browser, server.url)
