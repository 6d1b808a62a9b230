import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import click, go, upload

DRAWN = """() => {
  const traces = document.querySelector("[aria-label=rounds]")._fullData;
  return traces?.find(({ name }) => name === "LogitBoost")._length;
}"""


def test_a_long_fit_grows_on_the_screen_and_can_be_cancelled_or_stopped(visit):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 6)).round(3)).add_prefix("x")
    page = visit()
    upload(page, frame.to_csv(index=False).encode())
    go(page, "Classification")
    for section in ("Tuning", "Test set and folds"):
        page.get_by_text(section, exact=True).click()
    rounds, slider = (
        page.get_by_role("spinbutton", name="Rounds to fit"),
        page.get_by_role("slider", name="Round").first,
    )
    rounds.fill("2000")
    page.get_by_role("spinbutton", name="Folds").fill("20")
    page.keyboard.press("Enter")
    expect(page.get_by_text(re.compile(r"Working: round \d\d+ of 2,000"))).to_be_visible()
    expect(page.get_by_role("button", name="Report").first).to_be_disabled()
    click(page, "Cancel")
    page.get_by_role("button", name="Start again").click()

    # The slider goes as far as the rounds that are done, and stays where it is put while more arrive.
    best = page.get_by_role("button", name="Best so far")
    expect(best).to_be_visible()
    slider.press("End")
    assert 10 <= int(slider.input_value()) < 2_000
    slider.fill("3")
    drawn = page.wait_for_function(DRAWN).json_value()
    page.wait_for_function(f"({DRAWN})() > {drawn}")
    expect(slider).to_have_value("3")
    expect(page.locator(".chalk-readouts strong").first).to_have_text("3")

    click(page, "Stop here")
    expect(page.get_by_role("table", name="Models compared")).to_be_visible()
    assert drawn < int(rounds.input_value()) == int(slider.get_attribute("max")) < 2_000
    expect(slider).to_have_value("3")


def test_a_slow_tab_can_be_cancelled_or_left(visit):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(3_000, 1_200)).round(2)).add_prefix("x")
    page = visit()
    upload(page, frame.to_csv(index=False).encode())
    go(page, "PCA")
    page.get_by_role("tab", name="Two formulations").click()
    tab = page.get_by_role("tabpanel")
    tab.get_by_role("button", name="Cancel").click()
    tab.get_by_role("button", name="Start again").click()
    expect(tab.get_by_role("button", name="Cancel")).to_be_visible()
    page.get_by_role("tab", name="Variables").click()
    expect(page.get_by_role("table", name="Loadings")).to_be_visible()
