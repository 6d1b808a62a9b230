import io
import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from core.examples import load_example
from core.problems import InputError
from core.tables.steps import KeepLevels, RenameColumn, SetKind
from pages.document.blocks import Beside, Chart, Table, Text
from pages.document.cards import column_cards
from pages.document.charts.style import figure
from pages.document.formats import fixed, number, shortened, told_apart
from pages.document.html import blocks_html
from pages.sections.data.groups import cross_blocks
from pages.sections.data.outline import TABS
from pages.workspace.dataset import Dataset, read_source
from pages.workspace.state import File, TableWork
from tests.awkward import awkward_table
from tests.blanks import blanks
from tests.housing import houses
from tests.pages.test_reports import words_of
from tests.pages.visitor import Visitor


def downloaded(visitor):
    return pd.read_csv(io.BytesIO(visitor.tab("Table").download("table.csv")), encoding="utf-8-sig")


def test_findings_lead_to_their_pictures_and_remedies():
    visitor = Visitor().upload(houses())
    assert "or go straight to an analysis" not in visitor.text
    assert "“age” is 1987 in row 7, while the rest run from 0 to 109." in visitor.text
    assert "plot numeric 10 gaps" in visitor.text
    assert visitor.click("Plot").figures["Max"] == "1987"
    assert "Showing 1 of the 240 rows" in visitor.tab("Overview").click("Correct").text
    visitor.edit(0, "age", 37).click("Show all rows").tab("Overview")
    visitor.click("Set the second aside").click("Add its logarithm")
    assert "square feet label" in visitor.text
    assert not any(words in visitor.text for words in ("1987", "nearly copies", "long tail"))
    table = downloaded(visitor)
    assert table["age"][6] == 37
    np.testing.assert_allclose(table["log(plot)"], np.log(table["plot"]))


def test_a_cell_far_down_a_filtered_table_is_corrected_in_its_own_row():
    raw = houses(5_000)
    visitor = Visitor().upload(raw).add_step(KeepLevels("type", ("house",))).tab("Table").set("Start at row", 4_001)
    third = raw.index[(raw["type"] == "house") & (raw.index >= 4_000)][2]
    table = downloaded(visitor.edit(2, "price", 1.5))
    assert table["listing id"][table["price"] == 1.5].tolist() == [raw["listing id"][third]]
    assert set(table["type"]) == {"house"}


def test_a_wide_table_is_searched_and_paged():
    visitor = Visitor().upload(pd.DataFrame(np.random.default_rng(0).normal(size=(20, 300))).add_prefix("gene "))
    assert "gene 299" in visitor.set("Page, of 10", 10).text
    assert visitor.set("Find a column", "GENE 25").text.count("numeric") == 11
    assert "No column has" in visitor.set("Find a column", "?").text


def test_boxes_show_their_outliers_above_a_summary_by_group():
    raw = houses()
    visitor = Visitor().upload(raw).tab("Plot").set("Show", "groups").set("Groups", "type").set("Summarise", "age")
    assert any("L0006" in trace.get("hovertext", ()) for trace in visitor.traces)
    assert number(raw.groupby("type")["age"].mean()["house"]) in visitor.text


def test_a_cross_tabulation_has_its_test_and_percentages():
    sleep = load_example("sleep")
    counts = pd.crosstab(sleep["Stress"], sleep["Sleep quality"])
    visitor = Visitor("data", "example=sleep&tab=Plot&plot_x=Stress&plot_y=Sleep quality")
    assert visitor.figures["χ²"] == fixed(stats.chi2_contingency(counts).statistic, 2)
    assert "The two are linked" in visitor.text
    assert fixed(100 * counts.iloc[0, 0] / counts.iloc[:, 0].sum(), 1) in visitor.set("Percentages of", "columns").text


def test_correlations_leave_out_identifiers_and_can_be_ranked():
    raw = houses().assign(customer_id=np.random.default_rng(0).permutation(240) * 7)
    visitor = Visitor().upload(raw).tab("Correlations")
    assert "customer_id" not in visitor.text
    visitor.set("Method", "spearman").set("Columns", ["rooms", "price"])
    rho = stats.spearmanr(raw["rooms"], raw["price"]).statistic
    assert f"“price” falls as “rooms” rises (r = {fixed(rho, 2)})" in visitor.text


def test_every_view_of_the_plot_draws():
    visitor = Visitor("data", "example=iris&tab=Plot").set("Smoother", True)
    assert [trace["mode"] for trace in visitor.traces] == ["markers"] * 3 + ["lines"] * 3
    assert len(visitor.set("Show", "matrix").traces) == 4 + 6 * 3
    assert visitor.set("Show", "distribution").set("Column", "species").traces[0]["x"] == [50, 50, 50]


def test_a_range_filter_suits_its_column():
    raw = pd.DataFrame({"rate": [0.01, 0.04, 0.06, 0.09] * 3, "year": [2001, 2002, 2004, 2005] * 3})
    visitor = Visitor().upload(raw).tab("Filter")
    assert visitor.widget("From").step == pytest.approx(0.01)
    assert "is at most 2004" in visitor.set("Filter by", "year").set("To", 2004.0).text


@pytest.mark.parametrize("longest", [16, 28])
def test_long_names_keep_the_part_that_differs(longest):
    questions = [f"How satisfied are you with the {what}?" for what in ("food", "staff", "staff's manners")]
    assert told_apart([*questions, "age"], longest)[::3] == ["…food?", "age"]
    grids = [f"{stem} [{item}]" for stem in ("How satisfied are you with", "How important to you is") for item in "ABC"]
    for names in (questions, grids, [f"measurementOfTheLeftForearmTrial{n}" for n in range(12)]):
        short = told_apart(names, longest)
        assert len(set(short)) == len(names)
        assert max(map(len, short)) <= longest
    assert shortened("How satisfied were you " * 4 + "with the food?", 60).endswith("with the food?")


def test_questions_are_told_apart_in_the_grid_the_summary_and_an_axis():
    question = "How satisfied are you overall with the quality of the {} in your {} year at this fine university?"
    names = [question.format(what, year) for what in ("library", "labs") for year in ("first", "last")]
    visitor = Visitor().upload(pd.DataFrame(np.random.default_rng(0).normal(size=(20, 4)), columns=names))
    want = ["…library in your first…", "…library in your last…", "…labs in your first…"]
    config = json.loads(visitor.tab("Table").app.dataframe[0].proto.columns)
    assert [config[place]["label"] for place in "012"] == want
    assert visitor.tab("Columns").app.dataframe[0].value["column"].tolist()[:3] == want
    [scatter] = json.loads(visitor.tab("Plot").set("Across", names[1]).charts[-1]["content"])["panels"]
    across, up = (scatter["layout"][side]["title"]["text"].split("<br>") for side in ("xaxis", "yaxis"))
    assert "library in your last year" in " ".join(across)
    assert "labs in your last" in " ".join(up)
    assert len(across) == len(up) == 2
    assert max(map(len, up)) <= 24


def test_a_legend_names_its_column_and_a_matrix_names_each_of_its_own_once():
    visitor = Visitor("data", "example=iris").tab("Plot")

    def layout():
        return json.loads(visitor.charts[-1]["content"])["panels"][0]["layout"]

    assert layout()["legend"]["title"]["text"] == "species"
    visitor.set("Show", "matrix")
    assert layout()["legend"]["title"]["text"] == "species"
    names = [note["text"].replace("<br>", " ") for note in layout()["annotations"]]
    assert names == load_example("iris").columns[:4].tolist()
    assert not any(axis["title"]["text"] for name, axis in layout().items() if name.startswith("yaxis"))
    assert visitor.set("Show", "distribution").figures["Min"] == "4.3"


@pytest.mark.parametrize(("levels", "beside"), [("abc", True), ("abcd", False)])
def test_a_wide_cross_tabulation_has_the_whole_width(levels, beside):
    content = ("group,answer\n" + "".join(f"{g},{a}\n" for g in "xy" for a in levels * 5)).encode()
    work, files = TableWork("own", file=File("own.csv", "own")), {"own": content}
    stage = read_source(work, files)
    blocks = cross_blocks(Dataset(work=work, as_read=stage, stage=stage, files=files), "group", "answer", "rows")
    assert any(isinstance(block, Beside) for block in blocks) == beside


def test_a_projector_thickens_a_boxs_lines_and_keeps_its_width():
    [box] = figure([{"type": "box", "width": 0.6, "line": {"width": 2}}], 300).enlarged().to_dict()["data"]
    assert box["width"] == 0.6
    assert box["line"]["width"] > 2


def test_a_card_has_its_columns_description_as_a_tooltip():
    cards = column_cards(pd.DataFrame({"q1": [1.0, 2.0]}), ["q1"], {"q1": 'Was it "<b>"?'})
    assert 'title="q1: Was it &quot;&lt;b&gt;&quot;?"' in cards


def test_a_word_that_is_edited_away_is_no_longer_told_of():
    visitor = Visitor().upload("height,weight\n17o,70\n" + "".join(f"{160 + i},{50 + i}\n" for i in range(12)))
    assert "is read as text" in visitor.tab("Table").text
    assert "is read as text" not in visitor.edit(0, "height", "169").text
    assert "is read as text" in visitor.click("Reset the edits").text


def test_every_picture_of_an_awkward_table_is_drawn_or_has_a_reason():
    charts = 0
    for seed in range(25):
        work, files = TableWork("t", File("t.csv", "t")), {"t": awkward_table(seed).to_csv(index=False).encode()}
        with suppress(InputError):
            stage = read_source(work, files)
            for view in ("pair", "distribution", "matrix", "groups", "cross"):
                chosen = work.choosing("data", {"plot": view, "smoother": True, "method": "spearman"})
                data = Dataset(work=chosen, as_read=stage, stage=stage, files=files)
                blocks = [block for tab in TABS for block in tab.blocks("data", data)]
                assert not blanks(blocks_html([block for block in blocks if isinstance(block, Text | Table)])), seed
                charts += sum(isinstance(block, Chart) for block in blocks)
            assert not blanks(column_cards(data.frame, data.profile.names)), seed
    assert charts > 100


def test_the_report_has_the_findings_and_the_plot():
    report = Visitor().upload(houses()).download("report.html")
    assert all(words in report for words in ("1987 in row 7", "Pairs, strongest first", "Median"))


def test_a_preview_writes_each_of_its_columns_in_one_way():
    table = pd.DataFrame({"x": [33.0, 18, 20, 22, 24], "y": [1.5, 2, 4, 3, 5]})
    assert "1 16.50 33 2 9.000 18" in Visitor().upload(table).tab("Steps").set("Formula", "x / 2").text


def test_present_keeps_only_the_notices_that_leave_something_to_decide():
    visitor = Visitor().upload("Marks in May\n\nx,y\n1.5,2\n2.5,absent\n3.5,7\n4.5,3\n5.5,4\n6.5,1\n")
    assert "Skipped 1 line above the table" in visitor.text
    visitor.set("Present", True)
    assert "Skipped 1 line above the table" not in visitor.text
    assert "“y” is read as text" in visitor.text


def test_a_report_has_the_kept_plots_under_their_columns_present_names(survey):
    visitor = Visitor().upload(survey).tab("Plot").choose(plot="groups", plot_x="group", plot_y="y")
    visitor.click("Keep for the report").choose(plot="cross", plot_x="group", plot_y="grade")
    visitor.click("Keep for the report").go("pca")
    said = words_of(visitor.add_step(RenameColumn("y", "score")).download("report.html"))
    assert "By group: “group” and “score”" in said
    assert f"{survey.groupby('group')['y'].mean()['east']:.3f}" in said
    assert "Cross-tabulation: “group” and “grade”" in said
    said = words_of(visitor.add_step(SetKind(("score",), "label")).download("report.html"))
    assert "This plot can no longer be drawn" in said
    assert "Summary by group" not in said
