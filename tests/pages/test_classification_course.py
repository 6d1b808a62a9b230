"""What a course's exercises ask of the Classification page, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.miscmodels.ordinal_model import OrderedModel

from tests.pages.visitor import Visitor


def test_well_known_classes_are_ordered_by_one_button_and_get_a_pseudo_r_squared():
    random = np.random.default_rng(0)
    x = random.normal(size=200).round(3)
    grade = pd.Series(pd.cut(x + random.logistic(size=200), [-99, -1, 1, 99], labels=["Low", "Medium", "High"]))
    visitor = Visitor().upload(pd.DataFrame({"x": x, "grade": grade})).go("classification")
    visitor.click("Use Low < Medium < High").tab("Models")
    assert "The order is Low < Medium < High." in visitor.text
    expected = OrderedModel(grade, x, distr="logit").fit(method="bfgs", disp=False).prsquared
    assert float(visitor.figures["McFadden's R²"]) == pytest.approx(expected, abs=5e-4)


def test_the_test_rows_that_a_model_gets_right_are_counted():
    frame = sm.datasets.anes96.load_pandas().data[["selfLR", "age", "vote"]]
    frame["set"] = np.where(np.arange(len(frame)) % 4, "train", "test")
    train, test = (frame[frame["set"] == part] for part in ("train", "test"))
    fit = sm.formula.logit("vote ~ selfLR + age", train).fit(disp=False)
    right = int(((fit.predict(test) > 0.5) == test["vote"]).sum())
    visitor = Visitor().upload(frame).go("classification").set("Test set", "column").tab("At this round")
    visitor.set("Model", "Logistic regression").set("Rows", "test")
    assert f"Of the 236 test rows, the logistic regression gets {right} right: {right / 236:.1%}." in visitor.text
