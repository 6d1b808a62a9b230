"""Each option changes the page, and its link opens the same."""

from urllib.parse import urlencode

import pytest

from tests.pages.visitor import Visitor

THREE = "example=diabetes&predictors=bmi&predictors=bp&predictors=age"
SEX = "example=diabetes&response=sex&predictors=bmi&predictors=bp"


@pytest.mark.parametrize(
    ("link", "label", "value"),
    [
        ("", "Response", "Interest"),
        ("", "Predictors", []),
        ("", "Interactions", [("Presentation", "Interest")]),
        ("", "Add the square of", ["Interest"]),
        ("", "Add powers up to", [("Interest", "4")]),
        ("", "Take the logarithm of", ["Interest"]),
        ("", "Logarithm of the response", True),
        ("", "Weights", "Interest"),
        ("", "Confidence level", 0.99),
        ("", "Intercept", False),
        ("", "Robust errors (HC3)", True),
        ("", "Extend to the origin", True),
        ("", "Draw in 2D", True),
        (THREE, "First axis", "age"),
        (THREE, "Hold age at", 70.0),
        (SEX, "The probability of", "2"),
        (f"{THREE}&predictors=sex", "Second axis", "sex"),
        ("tab=Effects", "Effect of", "Interest"),
        ("tab=Effects", "Partial residuals", False),
        ("tab=Matrices", "Centred form", True),
        ("tab=Try+it&try=tilt", "Raise it by", 5),
        ("tab=Try+it", "Experiment", "sample"),
        ("tab=Diagnostics", "Diagnostics of", "terms"),
        ("tab=Diagnostics", "Refit without these rows", [17]),
    ],
)
def test_an_option_changes_the_page_and_its_link_reopens_the_same(link, label, value):
    visitor = Visitor("regression", link)
    before = visitor.text, visitor.charts
    visitor.set(label, value)
    assert not visitor.app.error
    assert (visitor.text, visitor.charts) != before
    reopened = Visitor("regression", urlencode(visitor.link, doseq=True))
    assert (reopened.text, reopened.charts) == (visitor.text, visitor.charts)
