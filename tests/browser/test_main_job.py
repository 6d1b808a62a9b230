import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from playwright.sync_api import expect
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeRegressor

from tests.browser.driving import click, go, pick, settle, upload


def test_an_upload_through_all_three_pages(visit, server):
    X, y = load_iris(return_X_y=True)
    iris = pd.DataFrame(X, columns=["sl", "sw", "pl", "pw"]).assign(species=np.array(["secret_a", "b", "c"])[y])
    page = visit()
    upload(page, iris.to_csv(index=False).encode())

    go(page, "Regression")
    theirs = smf.ols("pw ~ sl + sw + pl + species", iris).fit()
    expect(page.get_by_test_id("stMetricValue").first).to_have_text(f"{theirs.rsquared:.3f}")
    expect(page.get_by_role("table", name="Coefficients")).to_contain_text(f"{theirs.params['pl']:.4f}")
    expect(page.locator(".chalk-live canvas").first).to_be_visible()

    go(page, "PCA")
    expect(page.locator(".chalk-readouts strong").nth(1)).to_have_text(
        f"{PCA().fit(scale(X)).explained_variance_ratio_[0]:.2%}"
    )
    expect(page.locator(".barlayer .point")).to_have_count(4)

    go(page, "Classification")
    page.get_by_role("slider", name="Round").first.press("Home")
    # Round 1 fits a tree with equal weights to each class's indicator; a leaf needs over a tenth of the rows.
    trees = [DecisionTreeRegressor(max_depth=3, min_samples_leaf=16).fit(X, y == k).predict(X) for k in range(3)]
    expect(page.locator(".chalk-readouts strong").nth(2)).to_have_text(f"{(np.argmax(trees, axis=0) == y).mean():.1%}")
    click(page, "Trees", "tab")
    expect(page.get_by_role("slider", name="Round").first).to_have_value("1")

    assert "?" not in page.url
    assert not [path for path in server.folder.rglob("*") if path.is_file() and b"secret_a" in path.read_bytes()]


def test_a_survey_from_a_semicolon_file_to_scored_cases(visit, survey):
    names = {"a": "Ώρες", "b": "Ηλικία", "grade": "Βαθμός"}
    grades = {"low": "χαμηλός", "mid": "μέτριος", "high": "υψηλός"}
    frame = survey[list(names)].round(2).assign(grade=survey["grade"].map(grades)).rename(columns=names)
    frame.iloc[::10, 0] = np.nan
    page = visit()
    upload(page, frame.to_csv(index=False, sep=";", decimal=",").encode("cp1253"))
    go(page, "Classification")
    for grade in grades.values():
        pick(page, "Class order", grade)
    click(page, "Models", "tab")
    expect(page.get_by_text("The order is χαμηλός < μέτριος < υψηλός")).to_be_visible()
    expect(page.get_by_text("No sign that the slopes differ").first).to_be_visible()

    click(page, "Predict", "tab")
    page.get_by_text("Upload a second file").click()
    settle(page)
    upload(page, "Ηλικία;Ώρες\n2,5;9,5\n10,5;0,5\n".encode())
    with page.expect_download() as saved:
        click(page, "Download the cases with these results")
    assert pd.read_csv(saved.value.path())["predicted"].tolist() == ["υψηλός", "χαμηλός"]
