import io
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from core.problems import InputError
from core.tables import AmbiguityError, read_table
from core.tables.reading import extents
from tests.typed_files import cells, notice


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return io.BytesIO(stream.getvalue())


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def ods(rows):
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="One">{rows}</table:table></office:spreadsheet>'
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>",
        )
    return io.BytesIO(stream.getvalue())


def ods_row(cell, rows=1, columns=1):
    cells = f'<table:table-cell table:number-columns-repeated="{columns}" {cell}/>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'


def test_stored_numbers_are_never_ambiguous_and_typed_ones_are_read():
    rows = [
        ["a", "b", "c", "d", 2020],
        [1.234, "2,5", datetime(2024, 3, 1), True, "x"],
        [0.1 + 0.7, 1.125, None, False, 7],
    ]
    assert read_table(xlsx(One=rows)).frame.fillna("").to_dict("list") == {
        "a": [1.234, 0.1 + 0.7],
        "b": [2.5, 1.125],
        "c": ["2024-03-01", ""],
        "d": ["TRUE", "FALSE"],
        "2020": ["x", "7"],
    }


def test_a_table_away_from_the_corner_keeps_its_row_numbers_and_long_codes():
    rows = [[], [], [None, None, "code", "x"], [None, None, 123456789012345, 1e-7], [None, None, "A7", 2.5]]
    table = read_table(xlsx(One=rows))
    assert table.reading.header_row == 3
    assert table.frame.to_dict("list") == {"code": ["123456789012345", "A7"], "x": [1e-7, 2.5]}


def test_an_excel_97_workbook():
    table = read_table(Path(__file__).with_name("excel_97.xls"))
    expected = {"name": ["a", "b", "c"], "ύψος": [1.5, "", 1234], "seen": ["2024-03-01", "2024-03-02", ""]}
    assert (table.reading.sheet, table.frame.astype(object).fillna("").to_dict("list")) == ("Ύψος", expected)


def test_the_first_sheet_with_a_table_opens_and_another_can_be_chosen():
    sheets = {"Cover": [["Read me"]], "Data": [["a", "b"], [1, 2]], "More": [["c", "d"], [3, 4]], "Blank": []}
    assert read_table(xlsx(**sheets)).reading.sheet == "Data"
    assert list(read_table(xlsx(**sheets), sheet="More").frame) == ["c", "d"]
    for sheet, words in {"Blank": "empty", "Other": "no sheet"}.items():
        with pytest.raises(InputError, match=words):
            read_table(xlsx(**sheets), sheet=sheet)


def test_a_last_row_of_empty_text_is_no_row():
    number, empty = 'office:value-type="float" office:value="1.5"', 'office:value-type="string" office:string-value=""'
    assert read_table(ods(ods_row(number, 3, 2) + ods_row(empty, 1, 2))).frame.shape == (3, 2)


def test_ods_with_the_blank_rows_that_libreoffice_appends():
    header, number = (
        'office:value-type="string" office:string-value="x"',
        'office:value-type="float" office:value="1.5"',
    )
    table = read_table(ods(ods_row(header) + ods_row(number, 3) + ods_row("", 1_048_000, 1_024)))
    assert table.frame["x"].tolist() == [1.5] * 3


def test_a_stated_extent_is_believed_only_of_a_sheet_that_could_fill_it(monkeypatch):
    book = openpyxl.Workbook()
    for row in (["a", "b"], [1.5, 2]):
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"
    assert read_table(saved(book)).frame.shape == (1, 2)
    monkeypatch.setattr(extents, "_LEAST_BYTES_A_CELL", 0)
    with pytest.raises(InputError, match="50 million cells"):
        read_table(saved(book))


def test_a_small_file_that_stands_for_too_many_cells_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    for file in (saved(book), ods(ods_row('office:value-type="float" office:value="1"', 1_000_000, 1_000))):
        with pytest.raises(InputError, match="50 million cells"):
            read_table(file)


DATA = [["plot", "height"], *([f"p{i}", i * i + 0.5] for i in range(8))]


@pytest.mark.parametrize(
    "cover",
    [
        [["Title", "Plant heights"], ["Author", "The lab"], ["Year", 2024], ["Licence", "Open"]],
        [["Contents", None], [1, "Heights"], [2, "Notes"]],
        [[f"Note {i}"] for i in range(20)],
        [],
    ],
)
def test_a_cover_sheet_does_not_hide_the_data(cover):
    reading = read_table(xlsx(Cover=cover, Data=DATA)).reading
    assert (reading.sheet, reading.sheets) == ("Data", ("Cover", "Data"))


def test_a_far_cell_on_another_sheet_hides_nothing():
    book = openpyxl.load_workbook(xlsx(Notes=[["x"]], Data=DATA))
    book["Notes"]["XFD1048576"] = 1
    number = 'office:value-type="float" office:value="1.5"'
    two_sheets = (
        ods_row(number, 1_000_000, 1_000) + '</table:table><table:table table:name="Data">' + ods_row(number, 3, 2)
    )
    for content, far in ((saved(book).read(), "Notes"), (ods(two_sheets).read(), "One")):
        assert read_table(io.BytesIO(content)).reading.sheet == "Data"
        with pytest.raises(AmbiguityError, match="50 million cells") as refused:
            read_table(io.BytesIO(content), sheet=far, header_row=7)
        assert refused.value.answers == {"Open “Data”": {"sheet": "Data", "header_row": None}}


def test_merged_cells_fill_downwards_and_head_their_columns():
    rows = [["Trial"], ["Block", "Dose", "2023", None, "2024"], [None, None, "wet", "dry", "wet", "dry"]]
    book = openpyxl.load_workbook(
        xlsx(One=[[], *rows, ["A", 5, 1, 2, 3, 4], [None, None, 8, 1, 2, 2], [None, 7, 0, 9, 4, 1]])
    )
    for merged in ("A2:F2", "A3:A4", "B3:B4", "C3:D3", "E3:F3", "A5:A6", "B5:B6"):
        book.active.merge_cells(merged)
    table = cells(saved(book).read())
    assert list(table) == ["Block", "Dose", "2023 wet", "2023 dry", "2024 wet", "2024 dry"]
    assert (table["Block"], table["Dose"]) == (["A", "A", None], [5, 5, 7])


def test_merged_cells_of_an_ods_file():
    def row(first, second):
        number = f'<table:table-cell office:value-type="float" office:value="{second}"/>'
        return f"<table:table-row>{first}{number}</table:table-row>"

    group = '<table:table-cell table:number-rows-spanned="2" office:value-type="string" office:string-value="A"/>'
    content = ods(row(group, 1.5) + row("<table:covered-table-cell/>", 4)).read()
    assert cells(content, header_row=0) == {"Column 1": ["A", "A"], "Column 2": [1.5, 4]}


@pytest.mark.parametrize(("style", "days"), [("[h]:mm:ss", 1.7e12), ("[mm]:ss", -3e9), ("[HH]:MM", 1e30)])
def test_a_duration_too_large_to_be_one_makes_the_durations_numbers(style, days):
    book = openpyxl.load_workbook(xlsx(One=[[], ["a", "b"], ["x", 0.5], [datetime(2020, 1, 2), days]]))
    book.active["B3"].number_format = book.active["B4"].number_format = style
    table = read_table(saved(book))
    assert table.frame.to_dict("list") == {"a": ["x", "2020-01-02"], "b": [0.5, days]}
    assert "Row 4 of “One” has a duration" in notice(table, "durations").text


def test_a_heading_between_names_that_are_merged_downwards():
    book = openpyxl.load_workbook(xlsx(One=[["id", "Pulse", None, "age"], [None, "rest", "run"], ["a", 61, 130, 25]]))
    book.active.append(["b", 72, 151, 33])
    for merged in ("A1:A2", "B1:C1", "D1:D2"):
        book.active.merge_cells(merged)
    assert list(read_table(saved(book)).frame) == ["id", "Pulse rest", "Pulse run", "age"]


def test_stored_numbers_among_limits_flags_and_codes():
    rows = [["lead", "rate"], [0.5, 1.5], ["<0.01", "2.5 p"], ["<0.01", -9], [0.25, ":"]]
    assert cells(xlsx(One=rows).read(), missing_codes=[-9]) == {
        "lead": ["0.5", "<0.01", "<0.01", "0.25"],
        "rate": [1.5, 2.5, None, None],
    }
