"""The controls that show and overrule how a file was read."""

from pathlib import Path

from tests.pages.visitor import Visitor

INPUTS = Path(__file__).parents[1] / "inputs"


def uploaded(name):
    return Visitor().upload((INPUTS / name).read_bytes(), name)


def test_a_total_is_shown_restored_and_another_row_left_out():
    visitor = uploaded("totals_first.csv")
    assert "Read 12 rows" in visitor.text
    assert "Line 2, a total or an average Total · 7090" in visitor.text
    assert "Read 13 rows" in visitor.click("Restore").text
    assert "Line 4, left out by you Birch" in visitor.set("Leave out a row", 3).text
    assert visitor.widget("Leave out a row").value is None
    visitor.click("Read it automatically again")
    assert visitor.table.file.reading.arguments() == {}


def test_codes_for_all_columns_and_for_one():
    visitor = Visitor().upload("a,b\n-5,7\n-6,1\n7,3\n2,-5\n").set("Missing-value codes", "-5,-6")
    assert "“-5” in 2 cells, “-6” in 1 cell." in visitor.text
    assert "“7” in 1 cell" in visitor.set("For one column", "b").set("Its own codes", "7").text
    assert visitor.table.file.reading.column_codes == (("b", ("7",)),)


def test_an_answer_to_a_question_can_be_changed():
    visitor = uploaded("region_na.csv").click("A level").set("For one column", "region")
    assert visitor.widget("Never missing").value == "NA"
    assert "is “NA” a level" in visitor.set("Never missing", "").text


def test_each_of_two_tables_is_a_table_of_its_own():
    visitor = uploaded("several_tables.csv").click("Open table 2, “Sensor two anomalies”")
    assert "header in line 10" in visitor.text
    assert "header in line 2" in visitor.set("Table in the file", 1).text
    assert len(visitor.workspace.uploads) == 2


def test_an_spss_file_has_no_options_of_text():
    visitor = uploaded("labelled.sav")
    assert "Read 12 rows and 4 columns of SPSS data." in visitor.text
    assert "Encoding" not in [box.label for box in visitor.app.selectbox]


def test_pasted_cells_become_a_table():
    visitor = Visitor()
    assert not visitor.click("Use as a table").workspace.uploads
    visitor.app.text_area("pasted-cells").set_value("plot\theight\r\nA\t1,5\r\nB\t2,25\r\n")
    assert "Read 2 rows and 2 columns: UTF-8, tabs, decimal comma" in visitor.click("Use as a table").text
    assert visitor.table.file.name == "Pasted table 1.tsv"
