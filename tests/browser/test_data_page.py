import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from playwright.sync_api import expect

from tests.browser.driving import choose_file, click, go, pick, settle, upload
from tests.housing import houses


def type_in(page, label, text):
    page.get_by_role("textbox", name=label, exact=True).fill(text)


def add_step(page, described):
    click(page, "Add the step")
    expect(page.get_by_text(described)).to_be_visible()


def test_a_messy_table_through_a_ratio_a_merge_and_bands_to_predictions_for_a_raw_file(visit):
    page, sold = visit(), houses()
    upload(page, b"Sales in 2024\n\n" + sold.to_csv(index=False, sep=";", decimal=",").encode())
    click(page, "Leave out")
    click(page, "Steps", "tab")
    page.get_by_role("textbox", name="Formula").press_sequentially("`floor area` / rooms", delay=20)
    expect(page.get_by_role("table", name="Preview")).to_contain_text("23.25")
    type_in(page, "Name", "room size")
    add_step(page, "2. Add “room size” = `floor area` / rooms")
    pick(page, "Add a step", "Merge or rename levels")
    pick(page, "Columns", "type")
    for level in ("flat", "apartment"):
        pick(page, "Levels", level)
    add_step(page, "3. Merge “flat” and “apartment” into “flat”")
    pick(page, "Add a step", "Cut numbers into bands")
    pick(page, "Column", "age")
    type_in(page, "Cut at", "30; 80")
    add_step(page, "4. Add “age band”")

    go(page, "Regression")
    page.get_by_test_id("stSidebar").get_by_role("button", name="Clear all").first.click()
    settle(page)
    for name in ("room size", "type", "age band"):
        pick(page, "Predictors", name)
    click(page, "Predict", "tab")
    page.get_by_text("Upload a second file").click()
    settle(page)
    choose_file(page, b"type;age;rooms;floor area\napartment;30;3;70,5\nhouse;95;5;1.200\nflat;5;two;50\n", "new.csv")
    with page.expect_download() as saved:
        click(page, "Download the cases with these results")

    def by_hand(table):
        band = pd.cut(table["age"], [0, 30, 80, np.inf], right=False)
        return table.assign(size=table["floor area"] / table["rooms"], band=band).replace("apartment", "flat")

    new = pd.DataFrame({"type": ["apartment", "house"], "age": [30, 95], "rooms": [3, 5], "floor area": [70.5, 1200]})
    want = smf.ols("price ~ size + type + band", by_hand(sold.drop(6))).fit().predict(by_hand(new))
    got = pd.read_csv(saved.value.path())
    np.testing.assert_allclose(got["fit"], [*want, np.nan])
    assert "“two” in “rooms” is not a usable number" in got["note"][2]


def test_points_are_selected_and_left_out(visit):
    page = visit("?example=iris&tab=Plot&plot_x=petal length (cm)&plot_y=petal width (cm)")
    page.wait_for_selector(".js-plotly-plot .point")
    area = page.locator(".nsewdrag").bounding_box()
    page.mouse.move(area["x"] + 0.26 * area["width"], area["y"] + 0.5 * area["height"])
    page.mouse.down()
    page.mouse.move(area["x"] + 1, area["y"] + area["height"] - 1, steps=5)
    page.mouse.up()
    expect(page.get_by_text("50 rows selected")).to_be_visible()
    page.set_viewport_size({"width": 1366, "height": 500})
    expect(page.get_by_role("button", name="Leave these out")).to_be_in_viewport()
    click(page, "Leave these out")
    expect(page.get_by_text("keeping 100 of 150 rows")).to_be_visible()
    expect(page.locator(".js-plotly-plot .scatterlayer .point")).to_have_count(100)
    expect(page.get_by_text("rows selected")).to_have_count(0)
