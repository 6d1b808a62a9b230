import re
from importlib import import_module

import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect

from core.examples import load_example
from tests.browser.driving import click, edit_last_cell_of_first_row, pick, serving, settle

CAMERA = "plot => plot._fullLayout.scene._scene.getCamera().eye"


def test_the_keyboard_play_and_the_best_round(visit):
    page = visit("classification?round=5")
    slider = page.get_by_role("slider", name="Round").first
    for _ in range(3):
        slider.press("ArrowRight")
    expect(page).to_have_url(re.compile("round=8"))
    page.get_by_role("button", name="Play").click()
    expect(slider).not_to_have_value("8")
    click(page, "Pause")
    best = page.get_by_role("button", name="Best round")
    best.click()
    expect(page).to_have_url(re.compile(f"round={best.inner_text().split()[-1]}"))


def test_an_edit_keeps_the_camera_and_its_link_opens_on_a_cold_server(visit):
    page = visit("regression?step=7")
    plot = page.locator(".chalk-panels > div")
    plot.locator("canvas").first.wait_for()
    settle(page)
    start, box = plot.evaluate(CAMERA), plot.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 230, steps=5)
    page.mouse.move(box["x"] - 30, box["y"] + 230, steps=5)  # released outside the chart
    page.wait_for_timeout(300)
    page.mouse.up()
    settle(page)
    turned = plot.evaluate(CAMERA)
    assert turned != pytest.approx(start, abs=0.1)

    edit_last_cell_of_first_row(page, "1")
    frame = load_example("evaluations")
    frame.loc[0, "Overall"] = 1
    slope = f"{smf.ols('Overall ~ Presentation + Interest', frame).fit().params['Interest']:.4f}·Interest"
    expect(page.locator(".chalk-equation")).to_contain_text(slope)
    settle(page)
    assert plot.evaluate(CAMERA) == pytest.approx(turned, abs=1e-6)

    with serving() as cold:
        reopened = visit(page.url.split("/", 3)[3], cold.url)
        expect(reopened.locator(".chalk-equation")).to_contain_text(slope)
        expect(reopened.get_by_role("heading", name="7 of")).to_be_visible()
        reopened.close()
    click(page, "Reset the edits")
    expect(page.locator(".chalk-equation")).not_to_contain_text(slope)


@pytest.mark.parametrize("name", ["regression", "pca", "classification"])
def test_a_lesson_from_start_to_end_by_clicker_while_presenting(visit, name):
    steps = len(import_module(f"pages.sections.{name}.lesson").STEPS)
    page = visit(name)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    click(page, "Lesson")
    for step in range(1, steps + 1):
        expect(page.get_by_role("heading", name=f"{step} of {steps}")).to_be_visible()
        settle(page)
        expect(page.locator(".katex").first).to_be_visible()
        expect(page.locator(".katex-error, [data-testid=stAlert], .chalk-notice")).to_have_count(0)
        page.keyboard.press(["PageDown", "ArrowRight"][step % 2])
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    page.keyboard.press("PageUp")
    expect(page).to_have_url(re.compile(f"step={steps - 1}"))


def test_a_slider_keeps_the_arrows_to_itself(visit):
    page = visit("classification?step=4&round=5")
    page.get_by_role("slider", name="Round").first.press("ArrowRight")
    expect(page).to_have_url(re.compile("round=6.*step=4"))


def test_the_model_can_be_changed_while_presenting(visit):
    page = visit("regression?present=1")
    click(page, "Model")
    pick(page, "Response", "Interest")
    expect(page).to_have_url(re.compile("response=Interest"))


@pytest.mark.parametrize(("name", "suffix", "start"), [("regression", "png", b"\x89PNG"), ("pca", "svg", b"<svg")])
def test_a_chart_saves_as_a_picture(visit, name, suffix, start):
    page = visit(f"{name}?pictures={suffix}")
    plot = page.locator(".js-plotly-plot").first
    plot.hover()
    with page.expect_download() as saved:
        plot.get_by_role("button", name=re.compile("Download plot")).click()
    assert saved.value.path().read_bytes().startswith(start)
