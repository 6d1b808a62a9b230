"""The tutorial, step by step. Its figures are those of R's lm, anova, lmtest::bptest and sandwich::vcovHC."""

import re

from tests.installed import ROOT
from tests.pages.test_reports import words_of
from tests.pages.visitor import Visitor

TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
STEPS = re.split(r"\n## .*\n", TUTORIAL)
DEPTH = "Culmen Depth (mm)"


def assert_step(step, shown, figures):
    """The step quotes these figures and no others, and all are shown."""
    assert re.findall(r"−?\b\d+(?:\.\d+)?", STEPS[step]) == figures.split()
    assert set(figures.split()) <= set(re.findall(r"−?\d+(?:\.\d+)?", shown))


def seen(visitor):
    return " ".join([visitor.text, *visitor.figures.values()])


def test_the_tutorial_gives_its_figures():
    content = (ROOT / "docs" / "penguins_raw.csv").read_bytes()
    visitor = Visitor().upload(content, "penguins_raw.csv")
    assert_step(1, visitor.text, "344 17")
    visitor.tab("Steps")
    for level in sorted(set(re.findall(r"\w+ .enguin \(.*?\)", content.decode()))):
        visitor.set("Add a step", "merge").set("Columns", ["Species"]).set("Levels", [level])
        visitor.set("New name", level.split()[0]).click("Add the step")

    visitor.go("regression").set("Response", "Body Mass (g)")
    assert visitor.widget("Rows that belong together").value == "Individual ID"
    visitor.set("Rows that belong together", "").set("Predictors", [DEPTH])
    assert_step(2, seen(visitor), "192 0.223")

    visitor.tab("Compare").click("Keep this model").set("Predictors", [DEPTH, "Species"])
    assert_step(3, visitor.text, "0.798 479.85 −191.6 256.6")
    assert "Species: Gentoo 2239" in visitor.text.replace("– ", "")

    assert "errors alternate" in visitor.tab("Diagnostics").text
    checks = visitor.set("Predictors", [DEPTH, "Species", "Sex"]).text
    assert_step(4, checks + seen(visitor.tab("Estimates")), "11 344 0.858 0.018")

    report = words_of(visitor.tab("Diagnostics").click("Use robust errors (HC3)").download("report.html"))
    assert_step(5, report, "102.0 95 62.83 141.3 0.001")
    assert re.search(r"^> (.*)", STEPS[5], re.MULTILINE)[1] in report
    assert "The residuals bent" in report
