from urllib.parse import urlencode

import pytest

from tests.pages.visitor import Visitor

THREE = "example=diabetes&predictors=bmi&predictors=bp&predictors=age"
WINE = "example=wine"


@pytest.mark.parametrize(
    ("page", "link", "label", "value"),
    [
        ("data", "example=iris&tab=Plot", "Across", "species"),
        ("data", "example=iris&tab=Plot", "Colour by", "petal width (cm)"),
        ("data", "example=sleep&tab=Plot&plot_x=Noise", "Up", "Stress"),
        ("regression", "", "Response", "Interest"),
        ("regression", "", "Predictors", ["Interest"]),
        ("regression", "", "Interactions", [("Presentation", "Interest")]),
        ("regression", "", "Add the square of", ["Interest"]),
        ("regression", "", "Take the logarithm of", ["Interest"]),
        ("regression", "", "Confidence level", 0.99),
        ("regression", "", "Intercept", False),
        ("regression", "", "Robust errors (HC3)", True),
        ("regression", "", "Extend to the origin", True),
        ("regression", "", "Present", True),
        ("regression", "", "Save charts as", "svg"),
        ("regression", "example=iris", "Predictors", ["species"]),
        ("regression", THREE, "First axis", "age"),
        ("regression", THREE, "Hold age at", 70.0),
        ("regression", "tab=Matrices", "Centred form", True),
        ("regression", "tab=Try+it&try=tilt", "Raise it by", 5),
        ("regression", "tab=Diagnostics", "Refit without these rows", [17]),
        ("pca", "", "Matrix", "covariance"),
        ("pca", "", "Divisor", "n-1"),
        ("pca", "", "Components to keep", 3),
        ("pca", WINE, "Components to keep", 1),
        ("pca", WINE, "Share of the variance to reach", 95),
        ("pca", "example=breast_cancer", "Except", ["mean area"]),
        ("pca", "example=breast_cancer", "Use all 30 columns", False),
        ("pca", f"{WINE}&tab=Variables", "Table", "cos2"),
        ("pca", f"{WINE}&tab=Variables", "Varimax", True),
        ("pca", f"{WINE}&tab=Variables", "Up", "PC3"),
        ("pca", f"{WINE}&tab=Cases", "3D", True),
        ("pca", f"{WINE}&tab=Cases", "Colour by", "hue"),
        ("pca", "tab=Two+formulations", "Angle of c", 90),
        ("classification", "", "Target", "Noise"),
        ("classification", "", "The classes are ordered", False),
        ("classification", "", "Plot", "log_loss"),
        ("classification", "", "Rounds to fit", 1),
        ("classification", "tab=At+this+round", "Weak learner", "line"),
        ("classification", "", "Learning rate", 1.0),
        ("classification", "", "Smallest leaf", 0),
        ("classification", "", "Folds", 3),
        ("classification", "", "Seed", 1),
        ("classification", "", "Discriminants' priors", "equal"),
        ("classification", "target=Age", "Grades", 4),
        ("classification", "tab=At+this+round", "Size by weight", True),
        ("classification", "tab=At+this+round", "Up", "Noise"),
        ("classification", "tab=At+this+round", "Hold Stress at", "high"),
        ("classification", "tab=Models", "Model", "Linear discriminant"),
        ("classification", "tab=Models", "Class probabilities against", "Stress"),
        ("classification", "tab=Predict", "Predict with", "Cumulative logit"),
    ],
)
def test_an_option_changes_the_page_and_its_link_reopens_the_same(page, link, label, value):
    visitor = Visitor(page, link)
    before = visitor.text, visitor.charts
    visitor.set(label, value)
    assert not visitor.app.error
    assert (visitor.text, visitor.charts) != before
    reopened = Visitor(page, urlencode(visitor.link, doseq=True))
    assert (reopened.text, reopened.charts) == (visitor.text, visitor.charts)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("regression", "example=gone&response=Nope&predictors=Nope&level=7&intercept=maybe&tab=9&step=99"),
        ("regression", "changes={broken"),
        ("regression", 'changes={"edits":[[99,"Overall",1]]}'),
        ("regression", 'changes={"edits":[[0,"Overall",[1]]],"kinds":3}'),
        ("regression", 'changes={"edits":[[0,"Instructor","\\ud800"]]}'),
        ("pca", "keep=1e99&mode=&divisor=x&step=nan"),
        ("classification", "round=-4&rounds=99999&folds=1.5&rate=x&seed=inf"),
    ],
)
def test_a_mangled_link_opens_the_default_view(page, link):
    assert Visitor(page, link).text == Visitor(page).text
