"""What the manual of a release showed keeps working."""

import re
from urllib.parse import parse_qs, urlencode

import pytest

from tests.installed import ROOT, run_python
from tests.pages.visitor import Visitor

TABS = {
    "data": ["Table", "Columns", "Filter", "Correlations", "Plot"],
    "regression": ["Estimates", "Matrices", "Try it", "Diagnostics", "Predict"],
    "pca": ["How many", "Variables", "Cases", "Talent × load", "Two formulations"],
    "classification": ["Compare", "At this round", "Models", "Predict"],
}
STEPS = {
    "regression": "A plane through the points; Least squares; The data as matrices; The normal equations; "
    "The centred form; Fitted values and residuals; Move a point",
    "pca": "Marks as talent × load; The first singular triplet; The data scatter splits; A score on the marks' scale; "
    "By tradition: the most variance; The two ways agree; What centring changes",
    "classification": "The cumulative logit; One round of LogitBoost; Weights; Too few rounds, and too many; "
    "What a line cannot follow; A fair verdict",
}
SEX = "example=diabetes&predictors=bmi&predictors=sex"
THREE = "example=diabetes&predictors=bmi&predictors=bp&predictors=age"
GAP = '{"edits":[[0,"hue",null]]}'
WINE, AT_ROUND = "example=wine&tab=", "tab=At+this+round"
# A page, the view, and the parameters that must each change it.
LINKS = [
    ("data", "example=iris&tab=Plot", "plot_x=species&plot_y=sepal+width+(cm)&colour="),
    ("regression", "", "response=Interest&predictors=Interest&interactions=Presentation*Interest&squares=Interest"),
    ("regression", "", 'logs=Interest&level=0.8&intercept=0&robust=1&origin=1&changes={"edits":[[0,"Overall",1]]}'),
    ("regression", f"{THREE}&axis_x=bmi&axis_y=bp", "hold.age=70"),
    ("regression", "", "predictors=&level=0.9&level=0.99"),
    ("regression", "example=iris", 'changes={"keep":{"species":["setosa","virginica"]}}'),
    ("regression", SEX, 'changes={"ranges":{"bmi":[20,30]}}&changes={"kinds":{"sex":"numeric"}}'),
    ("regression", SEX, 'changes={"levels":{"sex":["2","1"]}}'),
    ("regression", "tab=Predict", "cases=file"),
    ("regression", "tab=Try+it&try=sample", "try=edit"),
    ("regression", "tab=Matrices", "centred=1"),
    ("regression", "tab=Try+it&try=tilt", "tilt0=3&tilt1=3&tilt2=3"),
    ("regression", "tab=Diagnostics", "without=17"),
    ("pca", "", "mode=covariance&mode=correlation&divisor=n-1&keep=2"),
    ("pca", "example=wine", "columns=hue&mode=uncentred&divisor=n&present=1&pictures=svg"),
    ("pca", "example=breast_cancer", "all=0&except=mean+area"),
    ("pca", f"example=wine&changes={GAP}", "missing=mean"),
    ("pca", f"{WINE}Variables", "table=directions&table=contributions"),
    ("pca", f"{WINE}Cases&3d=1", "biplot_z=PC4"),
    ("pca", f"{WINE}How+many", "threshold=95"),
    ("pca", f"{WINE}Variables", "table=cos2&varimax=1&circle_x=PC3&circle_y=PC3"),
    ("pca", f"{WINE}Cases", "biplot_x=PC3&biplot_y=PC3&3d=1&colour=hue&cases=file"),
    ("pca", f"{WINE}Two+formulations", "cloud_x=hue&cloud_y=hue&angle=90"),
    ("classification", "rounds=20", "target=Noise&ordered=0&round=3&measure=log_loss&learner=line&rate=1&leaf=0"),
    ("classification", "rounds=20", "folds=3&seed=1&priors=equal&predictors=Age"),
    ("classification", "rounds=20", "rounds=10&measure=balanced_accuracy&learner=1&learner=3&learner=4"),
    ("classification", "rounds=20&target=Age", "grades=4&cut=0"),
    ("classification", f"rounds=20&{AT_ROUND}", "region_x=Noise"),
    (
        "classification",
        f"rounds=20&{AT_ROUND}&region_x=Age",
        "region_x=Noise&region_y=Noise&weights=1&hold.Stress=high",
    ),
    ("classification", "rounds=20&tab=Models", "model=Linear+discriminant&against=Stress"),
    ("classification", "rounds=20&tab=Predict", "predict_with=Linear+discriminant"),
    ("classification", "step=3", "weights_round=5"),
]


def test_the_python_examples_run(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "tests/released/api_0.1.0.md").read_text("utf-8"), re.DOTALL)
    assert run_python("\n".join(examples), tmp_path).endswith("cancelled\n")


@pytest.mark.parametrize(("page", "title"), [(page, title) for page, titles in TABS.items() for title in titles])
def test_a_tab_opens_by_its_title(page, title):
    (opened,) = (tab for tab in Visitor(page, f"tab={title}".replace(" ", "+")).app.tabs if tab.children)
    assert opened.label == title


@pytest.mark.parametrize(("page", "view", "parameters"), LINKS)
def test_each_link_parameter_matters(page, view, parameters):
    def shown(visitor):
        return visitor.text, visitor.charts, len(visitor.app.file_uploader)

    plain = Visitor(page, view)
    for parameter in parameters.split("&"):
        changed = Visitor(page, urlencode(parse_qs(view) | parse_qs(parameter, keep_blank_values=True), doseq=True))
        assert shown(changed) != shown(plain), parameter


def test_the_link_to_a_round_of_stumps():
    visitor = Visitor("classification", "example=sleep&learner=1&round=60&present=1")
    assert visitor.figures["Round"] == "60"
    assert visitor.widget("Present").value
    assert visitor.link["learner"] == ["1"]


def test_the_link_to_centred_matrices():
    visitor = Visitor("regression", "example=diabetes&predictors=bmi&predictors=bp&tab=Matrices&centred=1")
    assert visitor.widget("Predictors").value == ["bmi", "bp"]
    assert "152.1" in visitor.text  # centred, the constant is the mean progression


@pytest.mark.parametrize("page", STEPS)
def test_the_number_of_a_lessons_step_keeps_its_idea(page):
    for number, title in enumerate(STEPS[page].split("; "), 1):
        assert Visitor(page, f"step={number}").app.header[0].value.endswith(title)


@pytest.mark.parametrize("link", ["tab=Columns&column=species", "tab=Filter&filter=species"])
def test_a_link_chooses_the_column_to_change(link):
    app = Visitor("data", f"example=iris&{link}").app.main
    assert any(widget.value in ("species", ["species"]) for widget in (*app.selectbox, *app.multiselect))
