"""What a report holds, as HTML and as a Word document."""

import html
import io
import os
import re
import zipfile
from concurrent.futures import CancelledError

import docx
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from pages.controls.report_parts import PAGES, Source, build_report, tabs_of
from pages.document.analysis import Call
from pages.document.blocks import Chart, Formula, Table, Text
from pages.document.charts.style import figure
from pages.document.html import blocks_html, report_html
from pages.document.mathml import formula_pieces
from pages.document.paper import on_paper
from pages.document.report import Report, Section
from pages.document.word.equations import equation_lines
from pages.document.word.writer import report_docx
from pages.render import display
from pages.server import worker
from pages.workspace.dataset import Dataset, read_source
from pages.workspace.state import TableWork, Workspace
from tests.awkward import HOSTILE, awkward_table, hostile_table
from tests.blanks import blanks
from tests.pages.visitor import Visitor, plain


def words_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", re.search(r"<body>(.*?)<script>", page, re.S)[1])).split())


def headings(page):
    return [html.unescape(heading) for heading in re.findall(r"<h2>(.*?)</h2>", page)]


def with_contents(visitor):
    return visitor.run()


def tick(visitor, page, tab, wanted=True):
    next(box for box in with_contents(visitor).app.checkbox if f".{page}.{tab}." in box.key).set_value(wanted)
    return visitor.run()


def as_word(report):
    picture = io.BytesIO()
    Image.new("RGB", (4, 3)).save(picture, "PNG")
    return report_docx(report, [picture.getvalue()] * len(report.charts))


def report_of(*blocks, **about):
    return Report(**{"title": "T", "author": "", "date": "", "notes": ""} | about, sections=[Section("S", blocks)])


def report_from_data_page(choices, table=None, files=None):
    work = (table or TableWork("evaluations", example="evaluations")).choosing("report", choices)
    stage = read_source(work, files or {})
    data = Dataset(work=work, as_read=stage, stage=stage, files=files or {})
    return build_report(Source("data", data, Workspace(tables=(work,), current=table and work.id), []))


def test_the_usual_report_opens_with_findings_and_lists_only_changed_settings():
    page = Visitor("regression", "level=0.9").download("report.html")
    assert headings(page)[:3] == ["Findings", "Methods", "Estimates"]
    assert "Matrices" not in headings(page)
    assert "F(2, 17) = 69.08, p < 0.001, R² = 0.890" in words_of(page)
    assert "Confidence level: 90%." in words_of(page)
    assert "Interactions" not in words_of(page)


def test_ticks_and_words_are_work_that_undo_takes_back_and_no_link_has():
    visitor = tick(tick(Visitor("regression"), "regression", "matrices"), "pca", "variables")
    with_contents(visitor).set("Title", "<b>Homework</b> 3")
    page = visitor.download("report.html")
    assert "<h1>&lt;b&gt;Homework&lt;/b&gt; 3</h1>" in page
    assert {"Regression: Estimates", "Regression: Matrices", "Principal components: Variables"} <= set(headings(page))
    assert visitor.table.choices["report"]["sections.pca"] == ["variables"]
    assert "Homework" not in str(visitor.link)
    assert "Homework" not in visitor.click("Undo").download("report.html")


def test_a_report_is_the_same_whichever_pages_and_tabs_were_opened(survey):
    unopened = tick(Visitor().upload(survey).go("regression"), "pca", "variables")
    opened = tick(Visitor().upload(survey).go("pca").tab("Cases").go("regression").tab("Matrices"), "pca", "variables")
    assert unopened.download("report.html") == opened.download("report.html")


def test_a_page_that_cannot_be_fitted_says_why_and_leaves_the_rest():
    table = pd.DataFrame({"y": np.sqrt(np.arange(30)), "kind": list("abc") * 10})
    page = tick(Visitor().upload(table).go("regression"), "pca", "variables").download("report.html")
    assert "two numeric columns" in words_of(page)
    assert "Regression: Estimates" in headings(page)


def test_an_example_that_any_visitor_has_fitted_is_not_fitted_again(monkeypatch):
    Visitor("pca")
    visitor = tick(Visitor("regression"), "pca", "variables")
    monkeypatch.setattr(Call, "run", lambda *_: pytest.fail("It was fitted again."))
    assert "held 98.6% of the scatter" in words_of(visitor.download("report.html"))


def test_a_download_that_has_no_room_says_why(survey, monkeypatch):
    reruns = []
    monkeypatch.setattr(display, "rerun_from_afar", lambda: lambda: reruns.append(True))
    visitor = tick(Visitor().upload(survey).go("regression"), "pca", "variables")
    with monkeypatch.context() as full:
        full.setattr(worker.BUDGET, "limit", 0)
        full.setattr(worker, "SMALL_BYTES", 0)
        with pytest.raises(CancelledError):
            visitor.download("report.html")
    assert reruns
    assert "MB of memory, and the server has 0 MB free" in plain(visitor.run().app.toast[0].value)
    assert not visitor.run().app.toast


def test_a_block_of_an_unknown_kind_is_not_passed_over():
    with pytest.raises(AssertionError, match="unreachable"):
        display.show([object()])


def test_paper_holds_the_corner_of_a_brief_table_and_all_of_a_tall_chart():
    table = Table("Brief", pd.DataFrame(np.ones((50, 30))), statistics=False, brief=True)
    report = report_of(table, Chart("tall", figure([], 1_800)))
    document = docx.Document(io.BytesIO(as_word(report)))
    assert (len(document.tables[0].rows), len(document.tables[0].columns)) == (21, 9)
    assert "Showing the first 20 of 50 rows and 8 of 30 columns." in words_of(report_html(report))
    assert document.inline_shapes[0].width.mm == pytest.approx(166 / 2)


def test_noise_is_not_drafted_as_a_finding():
    table = pd.DataFrame(np.random.default_rng(1).normal(size=(80, 4)), columns=list("abcy"))
    words = words_of(Visitor().upload(table).go("regression").download("report.html"))
    assert "did not predict “y” better than chance" in words
    assert "went with" not in words


def test_every_section_of_every_page_reaches_both_writers():
    everything = {f"sections.{page}": [tab.id for tab in tabs_of(page)] for page in PAGES}
    report = report_from_data_page(everything)
    blocks = [block for section in report.sections for block in on_paper(section.blocks)]
    content = as_word(report)
    document, page = docx.Document(io.BytesIO(content)), report_html(report)

    assert len(document.inline_shapes) == page.count("<div data-figure") == len(report.charts) > 10
    captions = [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == "Caption"]
    for table in (block for block in blocks if isinstance(block, Table)):
        assert any(caption.endswith(table.title) for caption in captions)
    formulas = [block.tex for block in blocks if isinstance(block, Formula)]
    assert zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml").count(b"<m:oMath>") >= len(formulas) > 3
    for tex in formulas:
        unread = [text for piece in formula_pieces(tex) for text in piece.itertext() if re.search(r"[\\&]", text)]
        assert not unread, tex


def test_a_wide_product_of_matrices_breaks_between_them_and_keeps_every_number():
    rows = [[f"{row}{column}{{,}}345.67" for column in range(1, 7)] for row in range(1, 3)]
    body = r" \\ \hline ".join(" & ".join(row) for row in rows)
    matrix = rf"\left[\begin{{array}}{{r|rrrrr}} {body} \end{{array}}\right]"
    tex = rf"b = \underbrace{{{matrix}}}_{{(X'X)^{{-1}}}}\allowbreak{matrix} = {matrix}"
    numbers = [cell.replace("{,}", ",") for row in rows for cell in row]
    lines = equation_lines(tex)
    assert [re.findall(r">(\d+,[\d.]+)<", line) for line in lines] == [numbers] * 3
    assert all(line.count("<m:mr>") == 2 and '<m:begChr m:val="["/>' in line for line in lines)
    assert re.findall(r"<mn>(\d+,[\d.]+)</mn>", blocks_html([Formula(tex)])) == numbers * 3


def test_a_table_too_wide_for_the_page_continues_with_its_row_labels():
    frame = pd.DataFrame(np.arange(40).reshape(2, 20) + 0.5, ["a", "b"], [f"Column_{k}" for k in range(20)])
    tables = docx.Document(io.BytesIO(as_word(report_of(Table("Wide", frame, statistics=False, decimals=1))))).tables
    second_rows = [[cell.text for cell in table.rows[2].cells] for table in tables]
    assert len(tables) > 1
    assert {row[0] for row in second_rows} == {"b"}
    assert [float(cell) for row in second_rows for cell in row[1:]] == frame.loc["b"].tolist()


@pytest.mark.parametrize("text", [*HOSTILE, "bell\x07", "long" * 100])
def test_a_users_text_stays_text_in_word(text):
    table = Table(text, hostile_table().iloc[:1, :1].set_axis([text]), statistics=False)
    document = docx.Document(io.BytesIO(as_word(report_of(Text(text), table, title=text, author=text))))
    shown = text.replace("\x07", "\ufffd")
    assert document.paragraphs[0].text == document.tables[0].cell(1, 0).text == shown


def test_a_chart_that_the_browser_could_not_draw_is_owned_up_to():
    report = report_from_data_page({"sections.data": ["correlations"]})
    document = docx.Document(io.BytesIO(report_docx(report, [b""] * len(report.charts))))
    assert "The browser could not draw this chart." in [paragraph.text for paragraph in document.paragraphs]


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", "4"))))
def test_an_awkward_tables_report_has_results_or_reasons(seed):
    visitor = Visitor().upload(awkward_table(seed))
    if visitor.table.file is None:
        pytest.skip("The table was refused.")
    everything = {f"sections.{page}": [tab.id for tab in tabs_of(page)] for page in PAGES}
    report = report_from_data_page(everything, visitor.table, visitor.own.files)
    assert not blanks(report_html(report))
    assert len(docx.Document(io.BytesIO(as_word(report))).inline_shapes) == len(report.charts)
