"""The project file."""

import io
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import statsmodels.formula.api as smf

from pages.workspace import project
from tests.pages.visitor import Visitor

SAMPLES = Path(__file__).parents[1] / "projects"


def rezipped(content, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            if (changed := change(name, source.read(name))) is not None:
                copy.writestr(name, changed)
    return stream.getvalue()


def with_manifest(content, **changes):
    return rezipped(content, lambda name, data: json.dumps(json.loads(data) | changes) if ".json" in name else data)


@pytest.fixture(scope="module")
def sample():
    return (SAMPLES / "format_1.chalkstat").read_bytes()


def test_the_sample_of_format_1_opens_whole(sample):
    """Simulated flats, with a missing code, an edit, a filter, a formula, an order, three models and new cases."""
    with zipfile.ZipFile(io.BytesIO(sample)) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("simulated flats.csv"))
        flats = pd.read_csv(archive.open(name), sep=";", decimal=",", na_values=["555"])
    flats.loc[2, "area"] = 64
    flats = flats.query("price >= 150").assign(room_size=lambda table: table["area"] / table["rooms"])
    theirs = smf.ols("price ~ room_size + area * district", flats).fit()

    visitor = Visitor().upload(sample, "flats.chalkstat")
    assert "no longer fits" not in visitor.text
    assert visitor.go("regression").figures["R²"] == f"{theirs.rsquared:.3f}"
    case = pd.DataFrame({"room_size": [20], "area": [80], "district": ["north"]})
    assert f"{theirs.predict(case)[0]:.1f}" in visitor.tab("Predict").text
    assert "“new flats.csv”" in visitor.set("New cases", "file").text
    assert visitor.go("pca").widget("Matrix").value == "covariance"
    assert "poor < fair < good" in visitor.go("classification").tab("Models").text
    assert visitor.widget("Seed").value == 4


def test_a_project_holds_the_original_file_and_json(survey):
    content = survey.to_csv(index=False, sep=";").encode("utf-16")
    with zipfile.ZipFile(io.BytesIO(Visitor().upload(content, "../a:b.csv").download(".chalkstat"))) as archive:
        manifest, file = archive.namelist()
        assert json.loads(archive.read(manifest))["version"] == 1
        assert archive.read(file) == content
        assert file.endswith("/_a_b.csv")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: content[:200] + bytes(50) + content[250:], "damaged"),
        (lambda content: rezipped(content, lambda name, data: data if ".json" in name else None), "damaged"),
        (lambda content: rezipped(content, lambda name, data: data if ".json" in name else data + b"1"), "changed"),
        (lambda content: with_manifest(content, workspace={"tables": [{"id": "x"}]}), "damaged"),
        (lambda content: with_manifest(content, workspace={"current": "gone"}), "damaged"),
        (lambda content: with_manifest(content, version=2, workspace="anything"), "newer Chalkstat"),
        (lambda content: with_manifest(content, padding=" " * project.MAX_MANIFEST_BYTES), "over the limit"),
    ],
)
def test_a_bad_project_is_refused_and_changes_nothing(sample, survey, spoil, words):
    visitor = Visitor().upload(survey)
    before = visitor.workspace
    assert words in visitor.upload(spoil(sample), "flats.chalkstat").text
    assert visitor.workspace == before


def test_files_past_the_limit_are_refused_before_they_are_unpacked(sample, monkeypatch):
    monkeypatch.setattr(project, "MAX_FILES_BYTES", 100)
    assert "over the limit" in Visitor().upload(sample, "flats.chalkstat").text


def test_work_is_unsaved_until_it_is_saved_and_an_example_never_is(survey):
    visitor = Visitor("regression").set("Response", "Interest")
    assert not visitor.own.has_unsaved_work
    visitor.go("data").upload(survey).go("pca").set("Matrix", "covariance")
    assert visitor.own.has_unsaved_work
    assert not Visitor().upload(visitor.download(".chalkstat"), "saved.chalkstat").own.has_unsaved_work


def test_a_project_says_that_it_replaced_later_work_and_undo_brings_that_back(survey):
    visitor = Visitor().upload(survey).go("regression").set("Predictors", ["a"])
    saved = project.save_project(visitor.own.workspace, visitor.own.files)
    assert "replaced" not in visitor.go("data").upload(saved, "first.chalkstat").text
    visitor.go("regression").set("Predictors", ["b"]).go("data").upload(saved, "again.chalkstat")
    assert "It replaced other work on “table.csv”" in visitor.text
    assert visitor.click("Undo").go("regression").widget("Predictors").value == ["b"]
