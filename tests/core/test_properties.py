"""What must hold for any table."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.classification import compare_classifiers
from core.pca import fit_pca
from core.regression import fit_regression

CHANGES = {
    "row order": lambda frame, names: (frame.sample(frac=1, random_state=0), names),
    "column order": lambda frame, names: (frame.iloc[:, ::-1], names[::-1]),
    "units": lambda frame, names: (frame.assign(a=frame["a"] * 1e9, b=frame["b"] / 1e6 + 1e-3), names),
    "names": lambda frame, names: (
        frame.rename(columns={"a": "Intercept", "b": "I(a) + `"}),
        ["Intercept", "I(a) + `", "c"],
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_results_ignore_what_should_not_matter(survey, change):
    def results(frame, names):
        boosted = compare_classifiers(frame, "grade", names, rounds=5, max_depth=2)
        found = [
            fit_regression(frame, "y", names).rows,
            fit_pca(frame, names).scores,
            *(boosted.predict(frame, model, 5).iloc[:, 1:4] for model in boosted.models),
        ]
        return np.hstack([table.sort_index() for table in found])

    assert_allclose(results(*CHANGES[change](survey, ["a", "b", "c"])), results(survey, ["a", "b", "c"]), atol=1e-7)
