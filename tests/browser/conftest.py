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
    """Opens a page in a new session. Any error, or any request to another address, fails the test."""
    context, faults, allowed = (
        browser.new_context(viewport={"width": 1366, "height": 768}),
        [],
        ["data:", "blob:", "file:"],
    )
    context.set_default_timeout(90_000)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("request", lambda request: request.url.startswith(tuple(allowed)) or faults.append(request.url))

    def open_page(path="", url=server.url):
        allowed.append(url)
        page = context.new_page()
        page.goto(f"{url}/{path}")
        if url.startswith("http"):
            settle(page)
        return page

    yield open_page
    faults += [text for page in context.pages for text in page.get_by_test_id("stException").all_inner_texts()]
    context.close()
    assert not faults
