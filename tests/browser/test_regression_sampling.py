import re

from playwright.sync_api import expect

from tests.browser.driving import click

BARS = "() => document.querySelector('[aria-label=\"sampled slopes\"]').data.at(-1).y.reduce((a, b) => a + b)"


def test_samples_pile_up_and_most_intervals_cover(visit):
    page = visit("regression?tab=Try+it&try=sample&flat=1")
    click(page, "Draw another sample")
    expect(page.locator(".chalk-readouts")).to_contain_text("of 2")
    click(page, "All 100")
    expect(page.locator(".chalk-readouts")).to_contain_text(re.compile(r"9\d of 100"))
    assert page.evaluate(BARS) == 100
