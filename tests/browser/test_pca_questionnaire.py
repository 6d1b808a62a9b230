"""From a questionnaire in words to a regression on its named scales."""

from itertools import combinations

import statsmodels.api as sm
from playwright.sync_api import expect

from tests.browser.driving import click, go, pick, settle, upload
from tests.questionnaire import TRAITS, scale_means, simulated_questionnaire, simulated_ratings


def test_from_text_answers_to_scales_in_a_regression(visit):
    page, answers = visit(), simulated_questionnaire()
    upload(page, answers.to_csv(index=False).encode())
    go(page, "PCA")
    click(page, "Use the answers as 1 to 5")
    expect(page.locator(".chalk-readouts")).to_contain_text("3 of 12")
    click(page, "Scales", "tab")
    click(page, "Rotate with oblimin")
    for number in (1, 2, 3):
        reversed_row = (
            page.get_by_role("table", name=f"Items of RC{number}").get_by_role("row").filter(has_text="reverse")
        )
        item = reversed_row.get_by_role("rowheader").inner_text()
        trait = next(trait for trait, items in TRAITS.items() if items[0] == item)
        page.get_by_label(f"Name of RC{number}").fill(trait)
        page.keyboard.press("Enter")
        page.get_by_role("table", name=f"Items of {trait}").wait_for()
        settle(page)
        click(page, "Add its mean as a column")
        page.get_by_text(f"“{trait}” is now a column").wait_for()

    go(page, "Regression")
    page.get_by_test_id("stSidebar").get_by_role("button", name="Clear all").first.click()
    settle(page)
    for trait in ("Worry", "Drive"):
        page.get_by_role("combobox", name="Predictors").fill(trait)
        pick(page, "Predictors", trait)
    expected = sm.OLS(answers["Mark"], sm.add_constant(scale_means(simulated_ratings())[["Worry", "Drive"]])).fit()
    expect(page.get_by_test_id("stMetric").filter(has_text="R²").first).to_contain_text(f"{expected.rsquared:.3f}")


def test_the_scree_slider_follows_the_drag_and_names_do_not_overlap(visit):
    page = visit("pca?example=wine")
    slider = page.locator(".chalk-controls input")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=4)
    expect(page.locator(".chalk-readouts")).to_contain_text("1 of 13")
    page.mouse.up()
    page.wait_for_url("**keep=1*")
    expect(page.locator(".chalk-readouts")).to_contain_text("36.20%")
    click(page, "Variables", "tab")
    expect(page.get_by_role("spinbutton", name="Components to keep")).to_have_value("1")

    go(page, "Data")
    upload(page, sm.datasets.statecrime.load_pandas().data.drop("District of Columbia").to_csv().encode())
    go(page, "PCA")
    click(page, "Cases", "tab")
    names = page.locator(".annotation-text")
    expect(names).to_have_count(50 + 7)
    boxes = names.evaluate_all("names => names.map(name => name.getBoundingClientRect().toJSON())")
    # A line's box is a little higher than its letters.
    assert not [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a["left"] < b["right"] and b["left"] < a["right"] and abs(a["top"] - b["top"]) < 13
    ]
    page.set_viewport_size({"width": 390, "height": 800})
    expect(names.locator("visible=true")).to_have_count(7)
