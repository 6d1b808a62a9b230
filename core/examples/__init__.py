"""The bundled data: three teaching examples, and four real data sets from scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import pandas as pd

from ..problems import InputError, listed, quoted
from .teaching import sleep_quality, student_marks, teaching_evaluations


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    build: Callable[[], pd.DataFrame]


def _from_scikit_learn(name: str, target: str, **options: bool) -> pd.DataFrame:
    from sklearn import datasets  # noqa: PLC0415 - most of a second, which other data should not pay

    found = getattr(datasets, f"load_{name}")(as_frame=True, **options)
    frame: pd.DataFrame = found.data.astype(float)
    if "target_names" in found:
        frame[target] = pd.Categorical.from_codes(found.target, pd.Index(found.target_names))
    else:
        frame["sex"] = pd.Categorical(frame["sex"].astype(int).astype(str))
        frame[target] = found.target
    return frame


EXAMPLES = {
    "evaluations": Example(
        "Teaching evaluations (simulated)",
        "Simulated mean ratings of 20 instructors, from 1 to 4.",
        teaching_evaluations,
    ),
    "marks": Example(
        "Student marks",
        "Six students' marks in three subjects, from Boris Mirkin's data analysis course.",
        student_marks,
    ),
    "sleep": Example(
        "Sleep quality (simulated)", "Simulated grades of sleep for 600 adults, from good to very poor.", sleep_quality
    ),
    "diabetes": Example(
        "Diabetes",
        "Progression of diabetes in 442 patients (Efron, Hastie, Johnstone and Tibshirani 2004), via scikit-learn.",
        partial(_from_scikit_learn, "diabetes", "progression", scaled=False),
    ),
    "wine": Example(
        "Wine",
        "Chemistry of 178 wines of three cultivars (Forina and others, UCI), via scikit-learn.",
        partial(_from_scikit_learn, "wine", "cultivar"),
    ),
    "iris": Example(
        "Iris",
        "Measurements of 150 irises (Anderson 1935, Fisher 1936), via scikit-learn.",
        partial(_from_scikit_learn, "iris", "species"),
    ),
    "breast_cancer": Example(
        "Breast cancer",
        "Cell nuclei of 569 breast masses (Wolberg, Street and Mangasarian, UCI), via scikit-learn.",
        partial(_from_scikit_learn, "breast_cancer", "diagnosis"),
    ),
}


def load_example(name: str) -> pd.DataFrame:
    if name not in EXAMPLES:
        raise InputError(f"There is no example {quoted(name)}. Choose from {listed(EXAMPLES, len(EXAMPLES))}.")
    return _built(name).copy()


@cache
def _built(name: str) -> pd.DataFrame:
    return EXAMPLES[name].build()
