"""Each slider repaints while it is held, and the other tabs follow once it is let go."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import click

LAST_TRACES = "count => document.querySelector('.chalk-panels > div').data.slice(-count).map((trace) => [...trace.y])"
MATRIX = ".chalk-panels .heatmap-label text"


def hold_at(page, name, share):
    box = page.locator(".chalk-controls").get_by_role("slider", name=name).bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2, steps=4)
    page.wait_for_timeout(500)


def test_the_matrix_and_every_shape_follow_the_rounds(visit):
    page = visit("classification?round=1")
    page.wait_for_selector(MATRIX)
    hold_at(page, "Round", 0.6)
    at, accuracy, *_ = page.locator(".chalk-readouts strong").all_inner_texts()
    counts = [int(cell) for cell in page.locator(MATRIX).all_text_contents()]
    assert (int(at) > 100, sum(counts), accuracy) == (True, 600, f"{sum(counts[::5]) / 600:.1%}")
    page.mouse.up()
    expect(page).to_have_url(re.compile(f"round={at}"))

    click(page, "Shapes", "tab")
    expect(page.locator(".chalk-position")).to_have_text(f"Round {at}")
    late = page.evaluate(LAST_TRACES, 7)
    hold_at(page, "Round", 0.02)
    assert all(early != before for early, before in zip(page.evaluate(LAST_TRACES, 7), late, strict=True))


def test_recall_and_the_matrix_follow_the_cutoff_and_predict_uses_it(visit):
    page = visit("classification?example=breast_cancer&tab=At+this+round&rounds=20")
    page.wait_for_selector(MATRIX)
    hold_at(page, "Cut-off", 0.85)
    cutoff, recall, *_ = page.locator(".chalk-readouts strong").all_inner_texts()
    found, missed, *_ = (int(cell) for cell in page.locator(MATRIX).all_text_contents())
    assert (found + missed, recall) == (212, f"{found / 212:.1%}")
    page.mouse.up()
    expect(page).to_have_url(re.compile("cutoff=0.9"))
    click(page, "Predict", "tab")
    expect(page.get_by_text(f"with a cut-off of {cutoff}")).to_be_visible()


@pytest.mark.parametrize("pause", [0, 80, 140])  # the slider reports 150 ms after it is let go
def test_leaving_a_tab_as_its_slider_is_let_go_keeps_the_round(visit, pause):
    page = visit("classification?round=50")
    trees = page.get_by_role("tab", name="Trees")
    page.get_by_role("slider", name="Round").first.focus()
    trees.hover()
    page.keyboard.press("Home")
    page.wait_for_timeout(pause)
    page.mouse.down()
    page.wait_for_timeout(60)  # as short as a person's click
    page.mouse.up()
    expect(page.get_by_text("Round 1 adds this").first).to_be_visible()
