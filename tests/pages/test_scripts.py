"""Each page's script, run in another process under the installed name, gives the page's numbers."""

import pytest

from tests.awkward import HOSTILE, hostile_table
from tests.installed import run_python
from tests.pages.visitor import Visitor

SHOWN = {
    "regression": "print(f'{result.r_squared:.3f}')",
    "pca": "print(f'{result.components.share.iloc[0]:.2%}')",
    "classification": (
        "print(f'{result.scores.accuracy.iloc[0]:.1%} {result.scores.balanced_accuracy.iloc[0]:.1%} "
        "{result.scores.log_loss.iloc[0]:.3f}')"
    ),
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
