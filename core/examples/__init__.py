"""The bundled data: three teaching examples, and four real data sets from scikit-learn."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import pandas as pd

from ..numerics.lazy import lazy
from ..problems import InputError, listed, quoted
from .teaching import sleep_quality, student_marks, teaching_evaluations

Choices = dict[str, Any]


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    build: Callable[[], pd.DataFrame]
    # Declared, and not chosen by rule, so that a link on a slide always shows the same.
    regression: Choices
    pca: Choices
    classification: Choices

    @lazy
    def _columns(self) -> tuple[list[str], list[str]]:
        """Those that are numeric, and all that a model can use."""
        frame = _built(self.build)
        return [*frame.select_dtypes("number").columns], [*frame.select_dtypes(["number", "category"]).columns]

    @property
    def opening(self) -> dict[str, Choices]:
        """Each page's keyword arguments. PCA's `keep`, the number of components, is the page's and not the fit's."""
        numeric, usable = self._columns
        predictors = [name for name in usable if name != self.classification["target"]]
        return {
            "regression": {**deepcopy(self.regression), "groups": None},
            "pca": {"columns": list(numeric), **self.pca},
            "classification": {"predictors": predictors, "groups": None, **self.classification},
        }


def _from_scikit_learn(name: str, target: str, **options: bool) -> pd.DataFrame:
    from sklearn import datasets  # noqa: PLC0415 - most of a second, which other data should not pay

    found = getattr(datasets, f"load_{name}")(as_frame=True, **options)
    frame: pd.DataFrame = found.data.astype(float)
    if "target_names" in found:
        frame[target] = pd.Categorical.from_codes(found.target, pd.Index(found.target_names))
    else:  # the diabetes data, whose target is a quantity
        frame["sex"] = pd.Categorical(frame["sex"].astype(int).astype(str))
        frame[target] = found.target
    return frame


EXAMPLES = {
    "evaluations": Example(
        title="Teaching evaluations (simulated)",
        about="Simulated mean ratings of 20 instructors, from 1 to 4.",
        build=teaching_evaluations,
        regression={"response": "Overall", "predictors": ["Presentation", "Interest"]},
        pca={"keep": 2},
        classification={"target": "Overall", "grades": 3},
    ),
    "marks": Example(
        title="Student marks",
        about="Six students' marks in three subjects, from Boris Mirkin's data analysis course.",
        build=student_marks,
        regression={"response": "Computational intelligence", "predictors": ["Software engineering", "OO programming"]},
        pca={"mode": "uncentred", "divisor": "n", "keep": 1},
        classification={"target": "Computational intelligence"},
    ),
    "sleep": Example(
        title="Sleep quality (simulated)",
        about="Simulated grades of sleep for 600 adults, from good to very poor.",
        build=sleep_quality,
        regression={"response": "Exercise (hours)", "predictors": ["Age", "Hours of sleep"]},
        pca={"keep": 4},
        # Trees small enough to read aloud, and steps bold enough to overfit within 200 rounds.
        classification={"target": "Sleep quality", "max_depth": 2, "learning_rate": 0.3},
    ),
    "diabetes": Example(
        title="Diabetes",
        about="Progression of diabetes in 442 patients (Efron, Hastie, Johnstone and Tibshirani 2004), "
        "via scikit-learn.",
        build=partial(_from_scikit_learn, "diabetes", "progression", scaled=False),
        regression={"response": "progression", "predictors": ["bmi", "s5"]},
        pca={"keep": 5},
        classification={"target": "sex"},
    ),
    "wine": Example(
        title="Wine",
        about="Chemistry of 178 wines of three cultivars (Forina and others, UCI), via scikit-learn.",
        build=partial(_from_scikit_learn, "wine", "cultivar"),
        regression={"response": "proline", "predictors": ["alcohol", "total_phenols"]},
        pca={"keep": 5},
        classification={"target": "cultivar"},
    ),
    "iris": Example(
        title="Iris",
        about="Measurements of 150 irises (Anderson 1935, Fisher 1936), via scikit-learn.",
        build=partial(_from_scikit_learn, "iris", "species"),
        regression={"response": "petal width (cm)", "predictors": ["sepal length (cm)", "petal length (cm)"]},
        pca={"keep": 2},
        classification={"target": "species"},
    ),
    "breast_cancer": Example(
        title="Breast cancer",
        about="Cell nuclei of 569 breast masses (Wolberg, Street and Mangasarian, UCI), via scikit-learn.",
        build=partial(_from_scikit_learn, "breast_cancer", "diagnosis"),
        regression={
            "response": "worst fractal dimension",
            "predictors": ["mean fractal dimension", "worst compactness"],
        },
        pca={"keep": 5},
        classification={"target": "diagnosis"},
    ),
}


def load_example(name: str) -> pd.DataFrame:
    if name not in EXAMPLES:
        raise InputError(f"There is no example {quoted(name)}. Choose from {listed(EXAMPLES, len(EXAMPLES))}.")
    return _built(EXAMPLES[name].build).copy()


@cache
def _built(build: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    return build()
