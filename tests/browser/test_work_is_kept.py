"""A reload, a restart and a project file lose nothing, and another visitor sees none of it."""

import re

import pandas as pd
import pytest
import statsmodels.formula.api as smf
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.driving import choose_file, click, go, open_last_cell_of_first_row, pick, serving, settle, upload


def shown_r_squared(page):
    return expect(page.get_by_test_id("stMetricValue").first)


def test_work_outlives_a_reload_a_restart_and_a_change_of_browser(visit, survey):
    content = survey[["a", "b", "y"]].rename(columns={"b": "secret"}).to_csv(index=False).encode()
    expected = f"{smf.ols('a ~ b + y', survey).fit().rsquared:.3f}"
    with serving() as server:
        page, asked = visit("", server.url), []
        page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
        upload(page, content)
        go(page, "Regression")
        pick(page, "Response", "a")
        shown_r_squared(page).to_have_text(expected)
        page.reload()
        shown_r_squared(page).to_have_text(expected)
        assert (asked, page.url) == (["beforeunload"], f"{server.url}/regression")

        other = visit("regression", server.url)
        expect(other.get_by_role("combobox", name="Response")).to_have_value("Overall")
        assert not re.search("secret|table.csv", other.content())
        other.close()

    with serving(port=server.port):
        expect(page.get_by_text("The server no longer has")).to_be_visible()
        expect(page.get_by_test_id("stMetricValue")).to_have_count(0)
        choose_file(page, content)
        shown_r_squared(page).to_have_text(expected)
        settle(page)
        with page.expect_download() as saved:
            click(page, "Save project")
        page.wait_for_function("dispatchEvent(new Event('beforeunload', {cancelable: true}))")  # no longer guarded
        page.reload()
        settle(page)
        assert asked == ["beforeunload"]
        page.close()

    elsewhere = visit(fresh=True)
    upload(elsewhere, saved.value.path().read_bytes(), saved.value.suggested_filename)
    go(elsewhere, "Regression")
    shown_r_squared(elsewhere).to_have_text(expected)


def test_back_and_forward_move_between_pages_tabs_and_steps_and_undo_between_choices(visit):
    page = visit("pca")
    page.get_by_text("Covariance", exact=True).click()
    expect(page).to_have_url(re.compile("mode=covariance"))
    click(page, "Variables", "tab")
    go(page, "Regression")
    click(page, "Lesson")
    click(page, "Next")
    places = [
        page.get_by_role("heading", name=re.compile("^2 of")),
        page.get_by_role("heading", name=re.compile("^1 of")),
        page.get_by_role("tab", name="Estimates", selected=True),
        page.get_by_role("tab", name="Variables", selected=True),
        page.get_by_role("tab", name="How many", selected=True),
    ]
    for move, route in ((page.go_back, places[1:]), (page.go_forward, places[-2::-1])):
        for place in route:
            move()
            expect(place).to_be_visible()
            settle(page)
    go(page, "PCA")
    page.keyboard.press("Control+z")
    expect(page.get_by_role("radio", name="Uncentred")).to_be_checked()
    click(page, "Redo")
    expect(page.get_by_role("radio", name="Covariance")).to_be_checked()


def test_a_second_upload_keeps_the_first_and_the_cross_removes_only_its_own(visit):
    page = visit()
    for name in ("first.csv", "second.csv"):
        upload(page, f"{name[:3]},b\n1,2\n3,5\n4,4\n".encode(), name)
    picker = page.get_by_role("combobox", name="Data")
    expect(picker).to_have_value("second.csv")
    page.get_by_role("button", name=re.compile("second.csv")).last.click()
    expect(picker).to_have_value("first.csv")


def test_a_slider_shows_its_value_when_its_range_changes(visit):
    page = visit("regression?example=diabetes&predictors=bmi&predictors=bp&predictors=age&tab=Try+it&try=tilt")
    page.get_by_text("The picture").click()
    settle(page)
    pick(page, "Second axis", "age")
    sliders = page.get_by_test_id("stSlider").get_by_role("slider")
    assert [slider.input_value() for slider in sliders.all()] == ["20", "12", "20"]

    page = visit("pca?example=wine&keep=4")
    page.get_by_role("button", name=re.compile("Remove.* hue")).click()
    expect(page.get_by_text("4 of 12")).to_be_visible()
    expect(page.get_by_role("slider", name="Components to keep")).to_have_value("4")


def test_a_typed_case_downloads_at_once_and_outlives_a_new_predictor(visit):
    page = visit("regression?example=diabetes&predictors=bmi&tab=Predict")
    open_last_cell_of_first_row(page).fill("41")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download the cases with these results").click(delay=60)
    assert pd.read_csv(saved.value.path())["bmi"].tolist() == [41]
    pick(page, "Predictors", "age")
    with page.expect_download() as saved:
        click(page, "Download the cases with these results")
    assert pd.read_csv(saved.value.path()).loc[0, ["bmi", "age"]].tolist() == pytest.approx([41, 48.5])


def test_quick_undos_and_redos_are_not_taken_for_new_choices(visit):
    page = visit("pca?example=wine")
    for count, name in zip((12, 11, 10), ("hue", "ash", "proline"), strict=True):
        page.get_by_role("button", name=re.compile(f"Remove {name}")).click()
        expect(page.get_by_text(re.compile(rf"^\d+ of {count}$"))).to_be_visible()
    settle(page)
    start = page.url
    for key in ("Control+z", "Control+y"):
        for _ in range(3):
            page.keyboard.press(key)
            page.wait_for_timeout(60)
        settle(page)
        if key == "Control+z":  # with the focus still in the picker
            expect(page.get_by_text(re.compile(r"^\d+ of 13$"))).to_be_visible()
    expect(page).to_have_url(start)


def test_no_chart_is_sent_as_a_reference_that_the_browser_may_have_dropped(visit):
    page, sent = visit("regression"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda raw: sent.append(ForwardMsg.FromString(raw))))
    page.reload()
    settle(page)
    for tab in ("Effects", "Estimates", "Effects"):
        click(page, tab, "tab")
    assert sum(message.ByteSize() > 10_000 for message in sent) > 3
    assert not [message for message in sent if message.ref_hash]
