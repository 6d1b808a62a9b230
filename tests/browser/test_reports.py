import io
import re

import docx
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.awkward import HOSTILE, hostile_table
from tests.browser.driving import click, go, settle, upload

# The start of the third hostile name, as a chart may cut it short.
IN_A_CHART = re.compile(r"\$\\frac\{a\}\{b\}\$ ?%\{x")


def assert_nothing_ran(page):
    assert page.evaluate("window.hit") is None
    expect(page.locator("img[src$='x'], img[src$='x.png'], a[href*='example.org'], .katex-error")).to_have_count(0)


@pytest.mark.parametrize(("title", "in_chart"), [("Regression", False), ("PCA", True), ("Classification", True)])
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
    expect(report.get_by_text(re.compile("(all|in) 60 rows")).first).to_be_visible()
    expect(report.locator("pre")).to_contain_text(repr(HOSTILE[1]))
    for name in HOSTILE[:2]:
        expect(report.get_by_role("rowheader", name=name, exact=True).first).to_be_visible()
    expect(report.locator("[data-figure]:not(.js-plotly-plot)")).to_have_count(0)
    if in_chart:
        expect(report.locator(".js-plotly-plot text", has_text=IN_A_CHART).first).to_be_attached()


def test_a_report_prints_its_plane_and_all_of_a_wide_table(visit, tmp_path):
    page = visit("regression?example=diabetes")
    with page.expect_download() as saved:
        click(page, "Report")
    wide = saved.value.path().read_text("utf-8").replace(">Standardised<", f">{'W' * 60}<")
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


def word_file(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Word", exact=True).click()
    settle(page)
    return docx.Document(io.BytesIO(saved.value.path().read_bytes()))


def first_picture(document):
    return document.part.related_parts[document.element.xpath("//a:blip/@r:embed")[0]].blob


def test_word_has_the_screens_numbers_the_notes_and_the_plane_as_it_was_turned(visit):
    page = visit("regression")
    rows = page.get_by_role("table", name="Coefficients").locator("tr").all()
    on_screen = [row.locator("th, td").all_text_contents() for row in rows]
    before = word_file(page)
    assert on_screen in [[[cell.text for cell in row.cells] for row in table.rows] for table in before.tables]
    assert Image.open(io.BytesIO(first_picture(before))).width > 2_000

    scene = page.locator("canvas").first.bounding_box()
    page.mouse.move(scene["x"] + 200, scene["y"] + 200)
    page.mouse.down()
    page.mouse.move(scene["x"] + 350, scene["y"] + 220, steps=3)
    page.mouse.up()
    click(page, "Contents")
    page.get_by_role("textbox", name="Notes").fill("Typed just before the click.")
    after = word_file(page)
    assert after.paragraphs[2].text == "Typed just before the click."
    assert first_picture(after) != first_picture(before)
    expect(page.get_by_text("Saving the Word file")).to_have_count(0)


def test_without_webgl_word_has_a_flat_picture_of_the_plane(visit):
    page = visit("regression")
    page.evaluate("""() => {
        const usual = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
            return kind.includes("webgl") ? null : usual.call(this, kind, ...rest);
        };
    }""")
    pixels = np.array(Image.open(io.BytesIO(first_picture(word_file(page)))).convert("RGB"), int)
    is_blue = pixels[..., 2] - pixels[..., 0] > 30
    assert is_blue.mean() > 0.03


def pasted(page):
    page.evaluate("""() => document.addEventListener("paste", ({clipboardData: data}) => {
        window.pasted = {html: data.getData("text/html"), plain: data.getData("text/plain")};
    }, {once: true, capture: true})""")
    page.keyboard.press("ControlOrMeta+v")
    return page.wait_for_function("window.pasted").json_value()


def test_a_table_and_a_matrix_are_copied_without_the_clipboard_that_only_https_has(visit):
    page = visit()
    page.evaluate("delete Navigator.prototype.clipboard")
    rows = ["=1+1,<b>x</b>,y", "1.2,5.5,9.5", "3.1,4.1,5.5", "2.4,3.2,8", "4.3,1.7,4", "6.5,7.1,0.2", "5.2,2.6,1.5"]
    upload(page, "\n".join(rows).encode())
    go(page, "Regression")
    page.locator("div:has(> * > table[aria-label=Coefficients])").get_by_text("Copy").click()
    table = pasted(page)
    rows = [line.split("\t") for line in table["plain"].splitlines()]
    assert [row[0] for row in rows] == ["Term", "Intercept", "'=1+1", "<b>x</b>"]
    assert float(rows[2][1]) < 0
    assert re.search(r"<td[^>]*mso-number-format[^>]*>=1\+1</td>", table["html"])
    assert "&lt;b&gt;x&lt;/b&gt;</td>" in table["html"]

    click(page, "Matrices", "tab")
    click(page, "Copy as LaTeX")
    assert r"\begin{array}" in pasted(page)["plain"]


def test_a_buttons_hint_does_not_block_the_button_under_it(visit):
    page = visit("regression")
    page.get_by_role("button", name="Word", exact=True).locator("visible=true").first.hover()
    expect(page.get_by_role("tooltip")).to_be_visible()
    hint = page.get_by_role("tooltip").bounding_box()
    middle = [hint["x"] + hint["width"] / 2, hint["y"] + hint["height"] / 2]
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('[role=tooltip]') === null", middle)
