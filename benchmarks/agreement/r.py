"""The classical models, against R on R's own tables."""

import json
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from benchmarks.measuring import row
from core.classification import compare_classifiers
from core.classification.summaries import summarise_discriminant
from core.pca import fit_pca
from core.regression import diagnostics, fit_regression

from .digits import shared_digits

Results = dict[str, ArrayLike]

# A residual or a score that is all but zero has few digits of its own.
SMALLEST = 1e-3


@cache
def run_r() -> dict[str, Any]:
    return json.loads(subprocess.check_output(["Rscript", Path(__file__).with_name("results.R")]))


def as_frame(table: dict[str, Any]) -> pd.DataFrame:
    kinds = {name: pd.CategoricalDtype(table["levels"][name], name in table["ordered"]) for name in table["levels"]}
    return pd.DataFrame(table["columns"]).astype(kinds)


def least_squares(frame: pd.DataFrame, response: str, predictors: list[str]) -> Results:
    fit = fit_regression(frame, response, predictors)
    return {
        "estimates": fit.coefficients["estimate"],
        "errors": fit.coefficients["std_error"],
        "p_values": fit.coefficients["p_value"],
        "intervals": fit.coefficients[["ci_low", "ci_high"]],
        "r_squared": fit.r_squared,
        "aic": fit.aic,
        "term_tests": fit.term_tests["statistic"],
        "robust_errors": fit_regression(frame, response, predictors, robust=True).coefficients["std_error"],
        "inflation": diagnostics.variance_inflation(fit)[1]["gvif"],
        "leverage": fit.rows["leverage"],
        "cooks_distance": fit.rows["cooks_distance"],
        "studentised": fit.rows["studentised_residual"],
        "predictions": fit.predict(frame.dropna())[["fit", "pi_low", "pi_high"]],
    }


def logit(frame: pd.DataFrame, response: str, predictors: list[str]) -> Results:
    fit = fit_regression(frame, response, predictors)
    return {"estimates": fit.parameter_table["estimate"], "errors": fit.parameter_table["std_error"], "aic": fit.aic}


def components(frame: pd.DataFrame, _response: None, columns: list[str]) -> Results:
    fit = fit_pca(frame, columns)
    return {
        "eigenvalues": fit.components["eigenvalue"],
        "directions": fit.directions,
        "scores": fit.scores,
        "covariance_eigenvalues": fit_pca(frame, columns, mode="covariance").components["eigenvalue"],
        "singular_values": fit_pca(frame, columns, mode="uncentred").components["singular_value"],
    }


def discriminant(frame: pd.DataFrame, target: str, predictors: list[str]) -> Results:
    result = compare_classifiers(frame, target, predictors, rounds=1)
    return {
        "axes": summarise_discriminant(result).axes.abs(),
        "probabilities": result.predict(frame, "Linear discriminant").iloc[:, 1:-1],
    }


OURS = {"lm": least_squares, "glm": logit, "ordinal::clm": logit, "prcomp, svd": components, "MASS::lda": discriminant}


def compare() -> None:
    for case in run_r()["cases"]:
        ours = OURS[case["method"]](as_frame(case["table"]), case["response"], case["predictors"])
        digits = pd.Series(
            {name: shared_digits(ours[name], theirs, SMALLEST) for name, theirs in case["results"].items()}
        )
        worst = f"{digits.min(skipna=False):.1f} digits, in {digits.idxmin()}"
        row(f"R {run_r()['version']} `{case['method']}`", case["name"], worst)
