"""Every tab and lesson step, for each kind of model."""

import pytest

from tests.blanks import blanks
from tests.pages.visitor import Visitor


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("example=iris&response=species&predictors=", "every row gets the same prediction"),
        ("example=iris&response=species", "Infinite estimates are left blank"),
        ("example=sleep&response=Sleep+quality&predictors=Stress&predictors=Age", "The parallel lines"),
        ("example=sleep&response=Shift+work&predictors=Stress&groups=Age", "Errors are clustered"),
        (
            "example=sleep&response=Age&predictors=Stress&predictors=Noise&interactions=Stress*Noise&log_response=1",
            "ln(Age)",
        ),
    ],
)
def test_every_tab_has_results(link, words):
    visitor = Visitor("regression", link)
    assert words in visitor.text
    for tab in visitor.tabs:
        assert not visitor.tab(tab).app.error, tab
        assert not blanks(visitor.html), tab


def test_a_click_in_the_lesson_draws_a_sample():
    visitor = Visitor("regression", "step=8")
    assert "gradient" in visitor.text
    assert "Scale-location" in visitor.click("Next").text
    assert visitor.click("Next").click("Draw another sample").link["sample"] == ["2"]


def test_the_lesson_says_how_to_go_on_when_my_table_has_a_logit():
    visitor = Visitor("regression", "example=iris&response=species").click("Lesson").set("My table", True)
    assert "leave the lesson and choose a numeric response" in visitor.text
    assert "Next" in [button.label for button in visitor.click("Next").app.button]
