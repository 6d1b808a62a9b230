import os

import pytest

from core.examples import EXAMPLES
from tests.awkward import awkward_table, hostile_table
from tests.blanks import blank_columns, blanks
from tests.pages.visitor import PAGES, Visitor


def every_tab(visitor):
    for page in PAGES:
        visitor.go(page)
        yield page
        for tab in visitor.tabs:
            visitor.tab(tab)
            yield f"{page}: {tab}"


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_tab_of_every_example(example):
    visitor = Visitor().set("Data", example)
    for where in every_tab(visitor):
        too_few_rows = example == "marks" and where.startswith("classification")
        assert too_few_rows or not visitor.app.error, where
        assert not blanks(visitor.html) + blank_columns(visitor.html), where


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", "12"))))
def test_every_tab_of_an_awkward_table_shows_results_or_a_reason(seed):
    visitor = Visitor().upload(awkward_table(seed))
    for where in every_tab(visitor):
        assert visitor.app.tabs or visitor.app.error, where
        assert not blanks(visitor.html), where


def test_hostile_names_never_become_markup():
    visitor = Visitor().upload(hostile_table())
    for where in every_tab(visitor):
        assert not visitor.app.error, where
        assert not any("<img" in element.proto.body for element in visitor.app.html), where


@pytest.mark.parametrize(
    ("content", "page", "words"),
    [
        ("", "data", "is empty"),
        ("a,b\np,s\nq,t\nr,u\n", "regression", "no column of numbers or classes"),
        ("a,b\nx,y\nx,z\nw,y\n", "pca", "two numeric columns"),
    ],
)
def test_unusable_data_get_a_plain_message(content, page, words):
    assert words in Visitor().upload(content).go(page).text


def test_a_one_class_target_gets_a_plain_message(survey):
    assert (
        "only one class" in Visitor().upload(survey.assign(same="yes")).go("classification").set("Target", "same").text
    )
