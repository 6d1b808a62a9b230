"""The PCA page, without a browser."""

import io
import json
import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.examples import load_example
from core.pca import fit_pca
from core.pca.rotation import rotate
from tests.pages.visitor import Visitor
from tests.questionnaire import TRAITS, scale_means, simulated_questionnaire, simulated_ratings

WINE = "example=wine"


def panels(visitor):
    return [panel for chart in visitor.charts if "content" in chart for panel in json.loads(chart["content"])["panels"]]


def shown_table(visitor, title):
    """The numbers of a table as they stand on the screen."""
    body = next(e.proto.body for e in visitor.app.html if f'aria-label="{title}"' in e.proto.body)
    rows = [re.findall(r"<td[^>]*>(.*?)</td>", row) for row in body.split("<tr")[2:]]
    return np.array([[float(cell.replace("−", "-").replace(",", "")) for cell in row] for row in rows])


def with_scales():
    visitor = Visitor().upload(simulated_questionnaire()).go("pca").click("Use the answers as 1 to 5")
    return visitor.tab("Scales").click("Rotate with oblimin")


@pytest.mark.parametrize(
    ("link", "label", "value"),
    [
        ("", "Matrix", "covariance"),
        ("", "Divisor", "n-1"),
        ("", "Components to keep", 3),
        (WINE, "Rotation", "oblimin"),
        (WINE, "Share of the variance to reach", 95),
        ("example=breast_cancer", "Except", ["mean area"]),
        (f"{WINE}&tab=Variables", "Table", "cos2"),
        (f"{WINE}&tab=Variables", "Sort", True),
        (f"{WINE}&tab=Variables", "Up", "PC3"),
        (f"{WINE}&tab=Variables", "Name of PC1", "Body"),
        (f"{WINE}&tab=Variables&columns=ash&columns=hue&columns=alcohol", "Supplementary", ["proline", "cultivar"]),
        (f"{WINE}&tab=Cases", "3D", True),
        (f"{WINE}&tab=Cases", "Colour by", "hue"),
        (f"{WINE}&tab=Cases", "Arrows", 0),
        (f"{WINE}&tab=Cases", "Ellipses", True),
        (f"{WINE}&tab=Residuals", "Components to keep", 2),
        ("tab=Two+formulations", "Angle of c", 90),
    ],
)
def test_an_option_changes_the_page(link, label, value):
    visitor = Visitor("pca", link)
    before = visitor.text, visitor.charts
    assert (visitor.set(label, value).text, visitor.charts) != before


def test_the_first_screen_gives_the_share_and_the_number_to_keep_once():
    visitor = Visitor("pca")
    assert list(visitor.figures.values()) == ["1 of 3", "98.63%", "6"]
    assert "98.6" not in visitor.text.split("Rules")[0]
    assert not any("text" in trace for trace in visitor.traces)
    assert not visitor.app.sidebar.number_input
    assert visitor.tab("Variables").app.sidebar.number_input[0].label == "Components to keep"


def test_an_upload_opens_on_parallel_analysis_and_noise_is_called_noise():
    visitor = Visitor().upload(simulated_ratings()).go("pca")
    assert visitor.widget("Components to keep").value == 3
    assert "only noise" not in visitor.text
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 8))).add_prefix("x")
    assert "only noise" in Visitor().upload(noise).go("pca").text


def test_the_map_the_scores_and_the_script_follow_the_rotation(capsys):
    wine = load_example("wine")
    scores = rotate(fit_pca(wine, list(wine)[:13]), 3, "oblimin").scores
    visitor = Visitor("pca", f"{WINE}&tab=Cases&keep=3&rotation=oblimin&colour=&biplot_y=PC3")
    assert "RC3" in panels(visitor)[0]["layout"]["yaxis"]["title"]["text"]
    assert_allclose(pd.read_csv(io.BytesIO(visitor.download("scores")))[list(scores)], scores)
    script = visitor.download("script.py").replace("chalkstat.", "")
    exec(script, names := {})
    assert_allclose(names["solution"].scores, scores)
    assert "Structure (rotation: oblimin)" in capsys.readouterr().out
    visitor.click("Add the scores as columns")
    assert visitor.table.steps[0].option == "oblimin"


def test_the_short_link_to_varimax():
    visitor = Visitor("pca", f"{WINE}&tab=Variables&varimax=1")
    assert "Varimax loadings" in visitor.text
    assert "Varimax loadings" not in visitor.set("Rotation", "none").text


def test_a_name_stays_with_its_items_and_a_scale_can_lose_one():
    visitor = with_scales()
    assert visitor.text.count("reverse ") == 3
    items = re.search(r"Items of RC3 (.*?) (?:Items of|$)", visitor.text + " ")[1]
    trait = next(trait for trait, names in TRAITS.items() if names[0] in items)
    visitor.set("Name of RC3", trait).set("Components to keep", 4).set("Rotation", "varimax")
    assert TRAITS[trait][0] in visitor.text.split(f"Items of {trait}")[1].split("Items of")[0]
    assert "makes no scale" in visitor.text
    assert "from 3 items" in visitor.set("Leave out of the scales", [TRAITS[trait][1]]).text


def test_a_scales_mean_becomes_a_column():
    visitor = with_scales().click("Add its mean as a column").tab("Cases")
    added = pd.read_csv(io.BytesIO(visitor.download("scores")))["RC1 mean"]
    assert any(np.allclose(added, mean) for _, mean in scale_means(simulated_ratings()).items())
    assert len(visitor.widget("Columns").value) == 12


def test_a_scales_column_is_updated_when_it_loses_an_item():
    visitor = with_scales().click("Add its mean as a column")
    items = re.search(r"Items of RC1 (.*?) Items of", visitor.text)[1]
    first, dropped, *rest = next(names for names in TRAITS.values() if names[0] in items)
    visitor.set("Leave out of the scales", [dropped]).click("Update its column").tab("Cases")
    ratings = simulated_ratings()
    added = pd.read_csv(io.BytesIO(visitor.download("scores")))["RC1 mean"]
    assert_allclose(added, (6 - ratings[first] + ratings[rest].sum(axis=1)) / 3)


def test_what_is_left_out_is_still_said_after_a_scale_is_added():
    visitor = with_scales().click("Add its mean as a column").go("regression")
    said = " ".join(caption.value for caption in visitor.app.sidebar.caption).replace("\\", "")
    assert "“Respondent” (identifying rows)" in said
    assert "(not chosen)" in said


def test_answers_in_an_unknown_order_are_asked_for():
    answers = ["nie", "selten", "manchmal", "oft", "immer"]
    visitor = Visitor().upload(simulated_ratings().map(lambda rating: answers[int(rating) - 1])).go("pca")
    assert visitor.widget("Use the answers as 1 to 5").disabled
    visitor.set("The answers, from low to high", answers).click("Use the answers as 1 to 5")
    assert "from 1 for “nie” to 5 for “immer”" in visitor.text


def test_fifty_cases_are_named_and_twelve_groups_told_apart():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(50, 4)) + random.normal(size=(50, 1))).add_prefix("x")
    frame.insert(
        0, "Place", [f"{a}{b}ingdon"[: 5 + i % 4] for i, (a, b) in enumerate(combinations("ABCDEFGHIJK", 2))][:50]
    )
    frame["Kind"] = np.resize(list("abcdefghijkl"), 50)
    (panel,) = panels(Visitor().upload(frame).go("pca").tab("Cases").set("Colour by", "Kind"))
    assert {label["text"] for label in panel["layout"]["annotations"]} >= set(frame["Place"])
    assert len({(t["marker"]["color"], t["marker"]["symbol"]) for t in panel["data"] if t.get("showlegend")}) == 12


def test_a_case_that_stands_apart_is_named():
    frame = simulated_ratings(100)
    frame.iloc[6] = [1, 5, 1, 5] * 3
    frame.iloc[6, [0, 4, 8]] = 5
    assert "Badly fitted: “Row 7”." in Visitor().upload(frame).go("pca").tab("Residuals").text


def test_the_displayed_matrices_multiply_out():
    visitor = Visitor("pca", "tab=Talent+load")
    rebuilt = shown_table(visitor, "Rank-1 reconstruction")
    visitor.set("Part", "factors")
    assert_allclose(shown_table(visitor, "Talent") @ shown_table(visitor, "Load").T, rebuilt, atol=0.0055)
    assert "1,183 1.37%" in visitor.set("Part", "error").text
    assert "“Student 3” and “Student 4” rank differently" in visitor.set("Part", "score").text
    visitor.tab("Two formulations")
    assert "peaks at 117.2" in visitor.text
    assert "all 3 columns, c reaches λ₁ = 124.845" in visitor.text
    visitor.set("Part", "matrices")
    centred = shown_table(visitor, "Centred data Y")
    assert_allclose(centred.T @ centred / 6, shown_table(visitor, "A = Y′Y/N"), atol=0.001)
    formula = visitor.app.latex[0].value
    A, c, product, again = (
        np.array([row.split("&") for row in body.split(r"\\")], float)
        for body in re.findall(r"\{r+\} (.*?) \\end", formula)
    )
    eigenvalue = float(re.search(r"= ([\d.]+)", formula)[1])
    assert_allclose([(A @ c).round(2), (eigenvalue * again).round(2)], [product, product])


@pytest.mark.parametrize(
    ("step", "words"),
    [(2, "μ = 291.391"), (5, "λ₁ = 124.845"), (8, "A = Y′Y/N"), (9, "stretches"), (10, "λ₂ = 113.76"), (11, "to 434.")],
)
def test_the_lessons_steps(step, words):
    assert words in Visitor("pca", f"step={step}").text


def test_a_scale_keeps_the_direction_of_its_column_until_it_is_turned():
    visitor, ratings = with_scales().click("Add its mean as a column"), simulated_ratings()
    items = re.search(r"Items of RC1 (.*?) Items of", visitor.text)[1]
    first, dropped, *rest = next(names for names in TRAITS.values() if names[0] in items)
    assert "runs the other way from the component" in visitor.click("Turn it round").text
    visitor.set("Leave out of the scales", [dropped]).click("Update its column")
    added = pd.read_csv(io.BytesIO(visitor.tab("Cases").download("scores")))["RC1 mean"]
    assert_allclose(added, 6 - (6 - ratings[first] + ratings[rest].sum(axis=1)) / 3)
    scored = ratings[rest].assign(first=6 - ratings[first])
    alpha = 1.5 * (1 - scored.var().sum() / scored.sum(axis=1).var())
    assert f"of 3 items, had Cronbach&#39;s α = {alpha:.2f}" in visitor.report().replace("&#x27;", "&#39;")


def test_a_stray_code_is_set_aside_before_a_scale_is_scored():
    ratings = simulated_ratings()
    typed = ratings.copy()
    typed.loc[0, [names[0] for names in TRAITS.values()]] = 9
    visitor = Visitor().upload(typed).go("pca").tab("Scales").click("Rotate with oblimin")
    assert "run from 1 to 5, but there is also “9”" in visitor.text
    assert not [button for button in visitor.app.button if "mean" in button.label]
    for _ in TRAITS:
        visitor.click("Count 9 as missing")
    added = pd.read_csv(io.BytesIO(visitor.click("Add its mean as a column").tab("Cases").download("scores")))
    assert any(np.allclose(added["RC1 mean"].tail(50), mean.tail(50)) for _, mean in scale_means(ratings).items())


def test_a_component_that_runs_against_its_turned_scale_is_called_reversed():
    visitor = with_scales().set("Name of RC1", "Calm").click("Add its mean as a column").click("Turn it round")
    assert "“Calm” is now a column" in visitor.text
    assert "Calm (reversed) held" in visitor.report()
    scores = pd.read_csv(io.BytesIO(visitor.tab("Cases").download("scores")))
    assert scores["Calm"].corr(scores.filter(like="Calm (reversed)").squeeze()) < -0.9
