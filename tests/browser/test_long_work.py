import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.driving import click, go, settle, upload


def test_a_long_fit_can_be_cancelled_started_again_and_replaced(visit):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30_000, 6)).round(3)).add_prefix("x")
    page = visit()
    upload(page, frame.to_csv(index=False).encode())
    go(page, "Classification")
    for section in ("Tuning", "Test set and folds"):
        page.get_by_text(section, exact=True).click()
    rounds = page.get_by_role("spinbutton", name="Rounds to fit")
    page.get_by_role("spinbutton", name="Folds").fill("20")
    rounds.focus()
    settle(page)
    rounds.fill("2000")
    rounds.press("Enter")
    expect(page.get_by_text(re.compile(r"Working: \d+%"))).to_be_visible()
    expect(page.get_by_role("button", name="Report").first).to_be_disabled()
    click(page, "Cancel")
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    rounds.fill("3")
    rounds.press("Enter")
    expect(page.get_by_role("slider", name="Round").first).to_have_attribute("max", "3")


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
