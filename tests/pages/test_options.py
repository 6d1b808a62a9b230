from urllib.parse import urlencode

import pytest

from tests.pages.visitor import Visitor


@pytest.mark.parametrize(
    ("page", "link", "label", "value"),
    [
        ("data", "example=iris&tab=Plot", "Across", "species"),
        ("data", "example=iris&tab=Plot", "Colour by", "petal width (cm)"),
        ("regression", "", "Present", True),
        ("regression", "", "Save charts as", "svg"),
        ("pca", "example=breast_cancer", "Except", ["mean area"]),
        ("pca", "example=breast_cancer", "Use all 30 columns", False),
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
