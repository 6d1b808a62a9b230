import os

import pytest
from playwright.sync_api import expect

from tests.browser.driving import CHROMIUM, PATIENCE, chromium, serving, settle

expect.set_options(timeout=PATIENCE * 1_000 / 3)


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium: install it, or set CHALKSTAT_CHROMIUM to a Chrome or Chromium program.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def server(browser):
    with serving() as running:
        yield running


def new_window(browser):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE * 1_000)
    return context


@pytest.fixture(scope="package")
def window(browser):
    """Opening a window costs as much as a short test. A visitor belongs to a tab, so tests can share one."""
    with new_window(browser) as context:
        context.new_page()  # which keeps it open
        yield context


@pytest.fixture
def visit(browser, window, server):
    """Opens a page in a new tab, or a `fresh` browser. Any error, or any request to another address, fails the test."""
    windows, pages, faults, allowed = [window], [], [], ["data:", "blob:", "file:"]

    def open_page(path="", url=server.url, *, fresh=False):
        allowed.append(url)
        if fresh:
            windows.append(new_window(browser))
        page = windows[-1].new_page()
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith(tuple(allowed)) or faults.append(request.url))
        page.goto(f"{url}/{path}")
        if url.startswith("http"):
            settle(page)
        return page

    yield open_page
    for page in pages:
        if not page.is_closed():
            faults += page.get_by_test_id("stException").all_inner_texts()
            page.close()
    for fresh in windows[1:]:
        fresh.close()
    window.set_offline(False)
    assert not faults
