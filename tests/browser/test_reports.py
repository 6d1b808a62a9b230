import re

import pytest
from playwright.sync_api import expect

from tests.awkward import HOSTILE, hostile_table
from tests.browser.driving import click, go, upload

# The third hostile name. Long ones are wrapped at their spaces.
IN_A_TICK = r"\$\\frac\{a\}\{b\}\$ ?%\{x\} ?:"


def assert_nothing_ran(page):
    assert page.evaluate("window.hit") is None
    expect(page.locator("img[src$='x'], img[src$='x.png'], a[href*='example.org'], .katex-error")).to_have_count(0)


@pytest.mark.parametrize(
    ("title", "in_chart"), [("Regression", None), ("PCA", IN_A_TICK), ("Classification", IN_A_TICK)]
)
def test_hostile_text_is_literal_on_the_page_and_in_a_report_that_opens_offline(visit, tmp_path, title, in_chart):
    page = visit()
    upload(page, hostile_table().to_csv(index=False).encode(), "<i>a<i>.csv")
    go(page, title)
    for tab in reversed(page.get_by_role("tab").all_inner_texts()):
        click(page, tab, "tab")
        assert_nothing_ran(page)
    with page.expect_download() as saved:
        click(page, "Report")
    saved.value.save_as(tmp_path / "report.html")
    report = visit("report.html", tmp_path.as_uri())
    report.context.set_offline(True)
    report.reload()

    assert_nothing_ran(report)
    expect(report.locator("h1")).to_contain_text("<i>a<i>.csv")
    expect(report.get_by_text("Used 60 of 60 rows.")).to_be_visible()
    expect(report.locator("pre")).to_contain_text(repr(HOSTILE[1]))
    for name in HOSTILE[:2]:
        expect(report.get_by_role("rowheader", name=name, exact=True).first).to_be_visible()
    expect(report.locator("[data-figure]:not(.js-plotly-plot)")).to_have_count(0)
    for shown in (page, report) if in_chart else ():
        expect(shown.locator(".ytick text", has_text=re.compile(in_chart)).first).to_be_attached()


def test_a_report_prints_its_plane_and_all_of_a_wide_table(visit, tmp_path):
    page = visit("regression?example=diabetes")
    with page.expect_download() as saved:
        click(page, "Report")
    wide = saved.value.path().read_text("utf-8").replace(">Standardised<", f">{'W' * 30}<")
    (tmp_path / "report.html").write_text(wide, "utf-8")
    report = visit("report.html", tmp_path.as_uri())
    table = report.get_by_role("table", name="Coefficients")
    assert table.bounding_box()["width"] > 700
    report.emulate_media(media="print")
    assert table.bounding_box()["width"] <= 681
    expect(report.locator("img[src^='data:image/png']")).to_be_visible()
    expect(report.locator("canvas").first).to_be_hidden()


def test_a_table_downloads_as_csv_and_latex(visit):
    page = visit("regression")
    for button, start in {"CSV": '\ufeff"Term","Estimate"', "LaTeX": r"\begin{tabular}"}.items():
        with page.expect_download() as saved:
            click(page, button)
        assert saved.value.path().read_text("utf-8").startswith(start)
