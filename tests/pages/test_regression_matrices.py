"""The matrices on the page multiply out, as a student with a calculator would find."""

import re

import numpy as np
import pytest

from tests.pages.visitor import Visitor


def as_number(tex):
    return float(re.sub(r"\{\\times\}10\^\{(-?\d+)\}", r"e\1", tex))


def matrices(formula):
    bodies = re.findall(r"\\begin\{array\}\{[r|]+\}(.*?)\\end\{array\}", formula.replace(r"\hline", ""))
    return [np.array([list(map(as_number, row.split("&"))) for row in body.split(r"\\")]) for body in bodies]


def assert_agree(by_hand, shown):
    """To within half of the fourth digit."""
    unit = 10 ** (np.floor(np.log10(np.abs(shown) + 1e-300)) - 3)
    assert (np.abs(by_hand - shown) <= 0.500001 * unit + 1e-14).all()


@pytest.mark.parametrize(
    "link",
    [
        "",
        "centred=1",
        "squares=Interest&squares=Presentation",
        "example=diabetes&predictors=bmi&predictors=s5&weights=age",
    ],
)
def test_the_normal_equations(link):
    shown = " ".join(each.value for each in Visitor("regression", f"tab=Matrices&{link}").app.latex[1:])
    xtx, xty, inverse, same_xty, b, covariance = matrices(shown)
    assert_agree(inverse @ same_xty, b)
    assert_agree(np.linalg.solve(xtx, xty), b)
    sse, df, variance = map(as_number, re.search(r"\\frac\{(.*?)\}\{(\d+)\} = (\S+)", shown).groups())
    assert_agree(np.array(sse / df), np.array(variance))
    assert_agree(variance * inverse, covariance)


def test_a_logits_information():
    visitor = Visitor("regression", "tab=Matrices&example=diabetes&response=sex&predictors=bmi&predictors=bp")
    information, covariance = matrices(visitor.app.latex[-1].value)
    assert_agree(np.linalg.inv(information), covariance)
