"""Each page's script, run in another process under the installed name, gives the page's numbers."""

import re
from itertools import filterfalse

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace

from core.classification import compare_classifiers
from core.examples import load_example
from core.tables.steps import AddFormula, KeepRange
from pages.document.analysis import Analysis, Call, SecondTable
from pages.document.script import reproducing_script
from pages.workspace.dataset import open_dataset
from pages.workspace.state import File, NewCases, TableWork
from tests.awkward import HOSTILE, hostile_table
from tests.installed import run_python
from tests.pages.visitor import Visitor

SHOWN = {
    "regression": "print(f'{result.r_squared:.3f}')",
    "pca": "print(f'{result.components.share.iloc[0]:.2%}')",
    "classification": "print(f'{result.scores.accuracy.iloc[0]:.1%} {result.scores.log_loss.iloc[0]:.3f}')",
}


def assert_script_matches(visitor, page, folder):
    printed = run_python(visitor.go(page).app.code[0].value + "\n" + SHOWN[page], folder).splitlines()[-1]
    assert printed in (visitor.text if page == "classification" else visitor.figures.values())


@pytest.mark.parametrize("page", SHOWN)
def test_an_upload_with_reading_options_kinds_filters_and_edits(page, tmp_path):
    frame, name = hostile_table(), "it's.csv"
    frame.iloc[3, 0] = 9999
    frame.to_csv(tmp_path / name, index=False, sep=";", decimal=",")
    visitor = Visitor().upload((tmp_path / name).read_bytes(), name).set("Missing-value codes", "9999")
    visitor.tab("Columns").set("Change a column", HOSTILE[4]).set("Kind", "ordered").set(
        "Order, from low to high", HOSTILE[:3]
    )
    visitor.tab("Filter").set("Filter by", HOSTILE[1]).set("From", -1.0)
    visitor.tab("Table").edit(0, HOSTILE[2], 9.0)
    assert "1 cell edited" in visitor.run().text
    assert_script_matches(visitor, page, tmp_path)


@pytest.mark.parametrize(
    ("page", "link"), [("regression", "interactions=Presentation*Interest"), ("pca", ""), ("classification", "seed=3")]
)
def test_an_example(page, link, tmp_path):
    assert_script_matches(Visitor(page, link), page, tmp_path)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("regression", ""),
        ("regression", "example=sleep&response=Sleep+quality"),
        ("pca", ""),
        ("pca", "example=diabetes&keep=3&rotation=oblimin"),
        ("classification", ""),
    ],
)
def test_the_script_prints_every_number_in_the_reports_tables(page, link, tmp_path):
    assert_prints_the_report(Visitor(page, link), tmp_path)


def test_the_script_prints_new_cases_and_the_sections_that_were_added(tmp_path):
    frame = load_example("diabetes")[["bmi", "bp", "s5"]].set_axis(HOSTILE[:3], axis=1)
    frame.to_csv(tmp_path / "table.csv", index=False)
    visitor = Visitor().upload(frame).add_step(KeepRange(HOSTILE[0], 20, None)).go("regression")
    ticks = {
        "sections.regression": ["predict", "matrices"],
        "sections.pca": ["variables"],
        "sections.data": ["columns"],
    }
    work = replace(visitor.table.choosing("report", ticks), cases=NewCases(typed=({HOSTILE[1]: 77.7}, {})))
    visitor.own.change("", visitor.own.workspace.with_table(work))
    printed = assert_prints_the_report(visitor.run(), tmp_path)
    assert all(words in printed for words in ("Predictions", "77.7", "Regression: Matrices", "PCA: Variables"))


def assert_prints_the_report(visitor, tmp_path):
    report = visitor.download("report.html")
    printed = run_python(visitor.app.code[0].value, tmp_path)
    assert "..." not in printed
    numbers = np.abs([float(found) for found in re.findall(r"\d+\.?\d*(?:e[-+]\d+)?", printed)])

    def is_printed(cell):
        digits = cell.replace(",", "").strip("−%")
        rounding = 0.5 * 10.0 ** -len(digits.partition(".")[2])
        scale = 100 if cell.endswith("%") else 1
        return (np.abs(scale * numbers - float(digits)) <= rounding + 1e-6 * scale).any()

    tables = re.findall(r'<table aria-label="(.*?)">(.*?)</table>', report)
    cells = {title: re.findall(r"<td[^>]*>(−?[\d,.]+%?)</td>", body) for title, body in tables}
    assert sum(map(len, cells.values())) > 30
    assert not {title: lacking for title, own in cells.items() if (lacking := [*filterfalse(is_printed, own)][:5])}
    return printed


@pytest.mark.parametrize("steps", [(), (AddFormula("twice", "2 * a"),)])
def test_a_second_file_is_the_test_set_after_the_same_steps(steps, tmp_path):
    random, files = np.random.default_rng(0), {}
    for name in ("train.csv", "test.csv"):
        a, b = random.normal(size=(2, 60))
        table = pd.DataFrame({"a": a, "b": b, "y": np.where(a + random.normal(size=60) > 0, "up", "down")})
        files[name] = table.to_csv(index=False).encode()
        (tmp_path / name).write_bytes(files[name])
    work = TableWork("own", file=File("train.csv", "train.csv"), steps=steps)
    data = open_dataset(work, files)
    predictors = ["twice" if steps else "a", "b"]
    test = SecondTable(File("test.csv", "test.csv"), ("y", *predictors))
    call = Call(compare_classifiers, {"target": "y", "predictors": predictors, "rounds": 2, "test": test})
    analysis = Analysis("classification", data, call, call.run(data))
    script = reproducing_script(analysis, ["result.scores.test_log_loss.sum()"], [])
    assert float(run_python(script, tmp_path)) == pytest.approx(analysis.result.scores.test_log_loss.sum())
