"""What the manual of a release showed keeps working."""

import re

import pytest

from tests.installed import ROOT, run_python
from tests.pages.visitor import Visitor

TABS = {
    "data": ["Table", "Columns", "Filter", "Correlations", "Plot"],
    "regression": ["Estimates", "Matrices", "Try it", "Diagnostics", "Predict"],
    "pca": ["How many", "Variables", "Cases", "Talent × load", "Two formulations"],
    "classification": ["Compare", "At this round", "Models", "Predict"],
}
THREE = "example=diabetes&predictors=bmi&predictors=bp&predictors=age"
WINE, AT_ROUND = "example=wine&tab=", "tab=At+this+round"
# A page, the view, and the parameters that must each change it.
LINKS = [
    ("data", "example=iris&tab=Plot", "plot_x=species&plot_y=sepal+width+(cm)&colour="),
    ("regression", "", "response=Interest&predictors=Interest&interactions=Presentation*Interest&squares=Interest"),
    ("regression", "", 'logs=Interest&level=0.8&intercept=0&robust=1&origin=1&changes={"edits":[[0,"Overall",1]]}'),
    ("regression", f"{THREE}&axis_x=bmi&axis_y=bp", "hold.age=70"),
    ("regression", "tab=Matrices", "centred=1"),
    ("regression", "tab=Try+it&try=tilt", "tilt0=3&tilt1=3&tilt2=3"),
    ("regression", "tab=Diagnostics", "without=17"),
    ("pca", "", "mode=covariance&divisor=n-1&keep=2"),
    ("pca", f"{WINE}How+many", "threshold=95"),
    ("pca", f"{WINE}Variables", "table=cos2&varimax=1&circle_x=PC3&circle_y=PC3"),
    ("pca", f"{WINE}Cases", "biplot_x=PC3&biplot_y=PC3&3d=1&colour=hue&cases=file"),
    ("pca", f"{WINE}Two+formulations", "cloud_x=hue&cloud_y=hue&angle=90"),
    ("classification", "rounds=20", "target=Noise&ordered=0&round=3&measure=log_loss&learner=line&rate=1&leaf=0"),
    ("classification", "rounds=20", "folds=3&seed=1&priors=equal&predictors=Age"),
    ("classification", "rounds=20&target=Age", "grades=4&cut=0"),
    ("classification", f"rounds=20&{AT_ROUND}", "region_x=Noise&region_y=Noise&weights=1&hold.Stress=high"),
    ("classification", "rounds=20&tab=Models", "model=Linear+discriminant&against=Stress"),
    ("classification", "rounds=20&tab=Predict", "predict_with=Linear+discriminant"),
    ("classification", "step=3", "weights_round=5"),
]


def test_the_python_examples_run(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "tests/released/api_0.1.0.md").read_text("utf-8"), re.DOTALL)
    assert "LogitBoost" in run_python("\n".join(examples), tmp_path)


@pytest.mark.parametrize(("page", "title"), [(page, title) for page, titles in TABS.items() for title in titles])
def test_a_tab_opens_by_its_title(page, title):
    (opened,) = (tab for tab in Visitor(page, f"tab={title}".replace(" ", "+")).app.tabs if tab.children)
    assert opened.label == title


@pytest.mark.parametrize(("page", "view", "parameters"), LINKS)
def test_each_link_parameter_matters(page, view, parameters):
    plain = Visitor(page, view)
    for parameter in parameters.split("&"):
        changed = Visitor(page, f"{view}&{parameter}")
        assert (changed.text, changed.charts) != (plain.text, plain.charts), parameter


@pytest.mark.parametrize("link", ["tab=Columns&column=species", "tab=Filter&filter=species"])
def test_a_link_chooses_the_column_to_change(link):
    app = Visitor("data", f"example=iris&{link}").app.main
    assert any(widget.value in ("species", ["species"]) for widget in (*app.selectbox, *app.multiselect))
