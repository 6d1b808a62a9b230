import os

import pytest
from playwright.sync_api import expect

from tests.browser.driving import CHROMIUM, chromium, serving, settle

expect.set_options(timeout=30_000)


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


@pytest.fixture
def visit(browser, server):
    """Opens a page in a new tab, or a `fresh` browser. Any error, or any request to another address, fails the test."""
    contexts, faults, allowed = [], [], ["data:", "blob:", "file:"]

    def new_context():
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(int(os.environ.get("CHALKSTAT_TEST_TIMEOUT", "90")) * 1_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda request: request.url.startswith(tuple(allowed)) or faults.append(request.url))
        contexts.append(context)

    def open_page(path="", url=server.url, *, fresh=False):
        allowed.append(url)
        if fresh or not contexts:
            new_context()
        page = contexts[-1].new_page()
        page.goto(f"{url}/{path}")
        if url.startswith("http"):
            settle(page)
        return page

    yield open_page
    for context in contexts:
        faults += [text for page in context.pages for text in page.get_by_test_id("stException").all_inner_texts()]
        context.close()
    assert not faults
