"""The R scripts, run in R on the tables that go with them, agree with `core` to six digits."""

import json
import os
import subprocess
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from core.classification import compare_classifiers
from core.classification.rivals import logit_names
from core.classification.summaries import summarise_discriminant, summarise_logit
from core.pca import fit_pca
from core.pca.reliability import cronbach, propose_scales
from core.pca.rotation import rotate
from core.regression import fit_regression
from pages.document.analysis import Analysis, Call
from pages.document.r_code import r_script
from pages.document.r_code.syntax import r_names
from tests.awkward import HOSTILE
from tests.programs import program

X, Z, Y, KIND, GRADE = HOSTILE
YES, FIRM, WEIGHT, YEAR, SIZE, CODE, SAME = "if", "2nd `firm`\nstop()", "Вес, кг", "d", "a b", "a_b", "NA"
LEVELS = ["=1+1", 'NA"\\', "é\r\n\u202e"]
PLAIN = [X, Z, CODE]
TERMS = {"interactions": [(X, CODE), (Z, X)], "squares": [X], "logs": [Z]}
ITEMS = [X, Z, Y, WEIGHT, SIZE, GRADE]

REGRESSIONS = {
    "plain": {"response": Y, "predictors": [*PLAIN, KIND, GRADE], "level": 0.9},
    "terms": {"response": Y, "predictors": PLAIN, **TERMS},
    "factors interact": {"response": Y, "predictors": [KIND, CODE], "interactions": [(CODE, KIND)]},
    "cube of a year": {"response": Y, "predictors": [YEAR, X], "powers": {YEAR: 3}},
    "no intercept": {"response": Y, "predictors": PLAIN, "intercept": False},
    "no predictor": {"response": Y, "predictors": []},
    "set aside": {"response": Y, "predictors": [X, SAME, "twice", "one"]},
    "logged response": {"response": Z, "predictors": [X, Y], "log_response": True},
    "weights": {"response": Y, "predictors": PLAIN, "weights": WEIGHT},
    "robust": {"response": Y, "predictors": PLAIN, "weights": WEIGHT, "robust": True},
    "groups": {"response": Y, "predictors": PLAIN, "groups": FIRM, "weights": WEIGHT},
    "rows left out": {"response": Y, "predictors": PLAIN, "without": [1010, 1020]},
    "logistic": {"response": YES, "predictors": PLAIN, "positive": "F", **TERMS},
    "logistic groups": {"response": YES, "predictors": PLAIN, "groups": FIRM},
    "cumulative": {"response": GRADE, "predictors": PLAIN, **TERMS},
    "cumulative groups": {"response": GRADE, "predictors": PLAIN, "groups": FIRM},
    "multinomial": {"response": KIND, "predictors": PLAIN, "level": 0.99},
    "multinomial on unlike scales": {"response": KIND, "predictors": [YEAR, "grams", X, "twice"], "squares": ["grams"]},
    "multinomial groups": {"response": KIND, "predictors": PLAIN, "groups": FIRM},
}
COMPONENTS = {
    "correlation": ({"columns": [*ITEMS, "one"]}, "none"),
    "covariance by N": ({"columns": ITEMS, "mode": "covariance", "divisor": "n", "missing": "mean"}, "none"),
    "uncentred": ({"columns": ITEMS, "mode": "uncentred", "divisor": "n"}, "none"),
    "varimax": ({"columns": ITEMS, "divisor": "n"}, "varimax"),
    "oblimin": ({"columns": ITEMS}, "oblimin"),
}
COMPARISONS = {
    "two classes": {"target": YES, "positive": "F", "priors": "equal", **TERMS},
    "test share": {"target": KIND, "test": 0.25},
    "ordered, with groups": {"target": GRADE, "groups": FIRM},
    "grades": {"target": Y, "grades": 3},
    "classes in an assumed order": {"target": SIZE},
    "numbered classes": {"target": SIZE, "ordered": False},
}

# Runs each script as R's console would, and takes its figures from the objects that it leaves.
HARNESS = r"""
figures <- function(e) with(e, {
  if (inherits(fit, "prcomp")) {
    shown <- if (exists("rotated")) rotated$loadings else loadings
    return(list(eigenvalue = eigenvalue, loadings = abs(unclass(shown))))
  }
  estimate <- if (inherits(fit, "multinom")) b else coef(fit)
  std_error <- if (exists("tests")) tests[, 2] else sqrt(diag(vcov(fit)))
  c(
    list(estimate = estimate, std_error = std_error, aic = AIC(fit)),
    if (exists("tests")) list(p_value = tests[, 4]),
    if (exists("linear")) list(axes = abs(linear$scaling), singular_value = linear$svd)
  )
})
for (folder in list.dirs(recursive = FALSE)) {
  setwd(folder)
  e <- new.env()
  lines <- tryCatch({
    capture.output(source("script.R", local = e, print.eval = TRUE, encoding = "UTF-8"), file = "printed.txt")
    found <- figures(e)
    sprintf('"%s": [%s]', names(found), sapply(found, function(x) toString(sprintf("%.17g", x[!is.na(x)]))))
  }, error = function(error) sprintf('"error": %s', deparse(conditionMessage(error), 500L)[1]))
  writeLines(c("{", toString(lines), "}"), "figures.json")
  setwd("..")
}
"""


def simulated_table():
    random, n = np.random.default_rng(4), 240
    x, noise, other = random.normal(size=(3, n))
    z = np.exp(0.4 * other + 0.2 * x)
    columns = {
        X: np.where(np.arange(n) == 7, np.nan, x),
        Z: np.where(np.arange(n) == 9, np.inf, z),
        Y: 2 + x - z + noise,
        KIND: np.array(LEVELS)[np.digitize(x + 1.5 * random.normal(size=n), [-0.6, 0.6])],
        GRADE: pd.Categorical.from_codes(
            np.digitize(x - other + random.logistic(size=n), [-1, 1]) + 1, ["never", "low", "mid", "high"], ordered=True
        ),
        YES: np.where(x + random.logistic(size=n) > 0, "T", "F"),
        FIRM: [None if row % 50 == 0 else f"firm {row // 6}" for row in range(n)],
        WEIGHT: random.integers(0, 9, n) / 2,
        YEAR: random.integers(1990, 2020, n),
        SIZE: np.digitize(other + random.normal(size=n), [-0.6, 0.6]) * 2.5,
        CODE: pd.Categorical(random.choice(["02", "1.0", "01"], n), ["02", "1.0", "01"]),
        SAME: "same",
        "one": 1.0,
    }
    frame = pd.DataFrame(columns, range(1000, 1000 + n))
    return frame.assign(twice=2 * frame[X], grams=4_000 + 800 * other)


@pytest.fixture(scope="module")
def in_r(tmp_path_factory):
    """For each case, the result from `core`, and R's figures and output. One R process runs them all."""
    rscript = program("Rscript")
    data, root, results = SimpleNamespace(frame=simulated_table()), tmp_path_factory.mktemp("r"), {}
    cases = [(name, "regression", Call(fit_regression, own), {}) for name, own in REGRESSIONS.items()]
    cases += [
        (name, "pca", Call(fit_pca, own), {"keep": 2, "rotation": how}) for name, (own, how) in COMPONENTS.items()
    ]
    cases += [
        (name, "classification", Call(compare_classifiers, {"predictors": PLAIN, "rounds": 1, **own}), {})
        for name, own in COMPARISONS.items()
    ]
    for name, page, call, view in cases:
        results[name] = call.run(data)
        script = r_script(Analysis(page, data, call, results[name]), view)
        (root / name).mkdir()
        (root / name / "script.R").write_text(script.code, "utf-8")
        (root / name / script.table.file_name).write_bytes(script.table.csv(data.frame))
    (root / "harness.R").write_text(HARNESS, "utf-8")
    subprocess.run([rscript, "--vanilla", "harness.R"], cwd=root, env=os.environ | {"LC_ALL": "C.UTF-8"}, check=True)

    def outcome(name):
        figures = json.loads((root / name / "figures.json").read_text("utf-8"))
        assert "error" not in figures, (root / name / "script.R").read_text("utf-8")
        return results[name], figures, (root / name / "printed.txt").read_text("utf-8")

    return outcome


def assert_same(ours, theirs):
    """R orders an interaction's levels in its own way, so both sides are sorted."""
    ours = np.ravel(ours)
    ours = np.sort(ours[~np.isnan(ours)])
    np.testing.assert_allclose(np.sort(theirs), ours, rtol=1e-6, atol=1e-7 * np.median(np.abs(ours)))


def assert_same_model(fit, figures):
    table = fit.coefficients if fit.kind == "least squares" else fit.parameter_table
    assert_same(table["estimate"], figures["estimate"])
    assert_same(table["std_error"], figures["std_error"])
    assert_same(fit.aic, figures["aic"])
    if fit.groups or getattr(fit, "robust", False):
        assert_same(table["p_value"], figures["p_value"])


@pytest.mark.parametrize("name", REGRESSIONS)
def test_a_regression(in_r, name):
    fit, figures, _ = in_r(name)
    assert_same_model(fit, figures)


@pytest.mark.parametrize("name", ["plain", "factors interact", "robust", "multinomial"])
def test_the_printed_tests_by_term_are_the_screens(in_r, name):
    fit, _, printed = in_r(name)
    numbers = [float(word) for word in printed.split() if word.replace(".", "", 1).isdigit()]
    for statistic in fit.term_tests["statistic"]:
        assert np.isclose(numbers, statistic, rtol=0, atol=6e-4).any()


@pytest.mark.parametrize("name", COMPONENTS)
def test_principal_components(in_r, name):
    fit, figures, _ = in_r(name)
    assert_same(fit.eigenvalues, figures["eigenvalue"])
    assert_same(rotate(fit, 2, COMPONENTS[name][1]).loadings.abs(), figures["loadings"])


def test_the_scales_alphas(in_r):
    fit, _, printed = in_r("oblimin")
    scales = propose_scales(rotate(fit, 2, "oblimin"))
    assert any(scale.reverse for scale in scales)
    alphas = [cronbach(simulated_table(), scale.items, reverse=scale.reverse).alpha for scale in scales]
    assert_same(alphas, [float(line.removeprefix("[1]")) for line in printed.splitlines()[-2:]])


@pytest.mark.parametrize("name", COMPARISONS)
def test_a_comparisons_classical_models(in_r, name):
    result, figures, printed = in_r(name)
    assert_same_model(summarise_logit(result, model=logit_names(result.task)[-1]), figures)
    summary = summarise_discriminant(result)
    assert_same(summary.axes.abs(), figures["axes"])
    assert_same(summary.strengths["singular_value"], figures["singular_value"])
    assert f"{summary.strengths['canonical_correlation'].iloc[0]:.7f}"[:7] in printed


def test_names_stay_readable_and_distinct():
    names = ["Study hours", "Study_hours", "Рост, см", "2nd", "", "if", "x²"]
    assert list(r_names(names).values()) == ["Study_hours", "Study_hours_2", "Рост_см", "X2nd", "X", "if_2", "x"]
