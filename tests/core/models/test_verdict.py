import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from core.examples import load_example
from core.models.verdict import Verdict, effect_size, judge, judge_interactions, round_step, significant_only_alone
from core.regression import fit_regression


def noise(seed, n_rows=120, n_columns=10, n_groups=None):
    random, own = np.random.default_rng(seed), np.arange(n_rows) % (n_groups or n_rows)
    cells = random.normal(size=(n_rows, n_columns + 1))[own] + random.normal(size=(n_rows, n_columns + 1)) / 3
    return pd.DataFrame(cells, columns=[*(f"x{j}" for j in range(n_columns)), "y"]).assign(person=own)


def with_t_statistics(*wanted):
    """100 rows of orthonormal predictors whose t statistics are exactly these."""
    basis = np.linalg.qr(np.c_[np.ones(100), np.random.default_rng(0).normal(size=(100, len(wanted) + 1))])[0][:, 1:]
    frame = pd.DataFrame(basis[:, :-1]).add_prefix("x")
    return fit_regression(frame.assign(y=basis @ [*wanted, np.sqrt(99 - len(wanted))]), "y", list(frame))


@pytest.mark.parametrize(("classes", "n_groups"), [(False, None), (True, None), (False, 40), (True, 40)])
def test_noise_seldom_names_a_predictor(classes, n_groups):
    named = 0
    for seed in range(100):
        frame = noise(seed, 200, 6, n_groups)
        frame["y"] = frame["y"] > 0 if classes else frame["y"]
        named += bool(judge(fit_regression(frame, "y", list(frame)[:6], groups=n_groups and "person")).clear)
    assert named <= 8


@pytest.mark.parametrize(
    ("statistics", "verdict"),
    [
        ((1.98,), Verdict("chance")),  # t on 98 degrees of freedom passes 5% at 1.9845
        ((1.99,), Verdict("clear", ("x0",))),
        ((3.0, *[0] * 9), Verdict("chance")),
        ((2.27, 2.2), Verdict("shared")),  # Holm's first step is at 2.277
        ((2.28, 1.9), Verdict("clear", ("x0",))),
        ((2.0, -60, 90), Verdict("clear", ("x2", "x1", "x0"))),
    ],
)
def test_the_verdicts_boundaries(statistics, verdict):
    assert judge(with_t_statistics(*statistics)) == verdict


def test_verdicts_without_a_test(survey):
    assert judge(fit_regression(survey, "y", [])).finding == "no_predictors"
    assert judge(fit_regression(survey.assign(y=survey["a"]), "y", ["a"])).finding == "perfect"
    assert judge(fit_regression(survey, "y", ["a", "b", "c"], groups="group")).finding == "untestable"


def test_a_u_shape_is_named_for_its_predictor_and_its_turn(survey):
    survey["y"] = (survey["a"] - 5) ** 2 + survey["c"]
    fit = fit_regression(survey, "y", ["a", "b"], squares=["a"])
    size = effect_size(fit, "a")
    assert (judge(fit).clear, size.shape) == (("a",), "trough")
    assert_allclose(size.end, 5, atol=0.3)
    survey["y"] = (survey["a"] + 5) ** 2 + survey["c"]
    assert effect_size(fit_regression(survey, "y", ["a"], squares=["a"]), "a").shape == "range"


def test_sizes_are_in_round_steps_of_the_users_units(survey):
    survey["income"] = survey["a"] * 10_000
    fit = fit_regression(survey, "y", ["income", "b", "group"], logs=["b"])
    theirs = smf.ols("y ~ income + np.log(b) + group", survey).fit().params
    income, b, group = (effect_size(fit, name) for name in fit.inputs.names)
    assert [size.shape for size in (income, b, group)] == ["slope", "ratio", "levels"]
    assert_allclose([income.end - income.start, income.change], [10_000, theirs["income"] * 10_000])
    assert_allclose(b.change, theirs["np.log(b)"] * np.log(1.1))
    assert_allclose(group.change, np.ptp([0, *theirs.filter(like="group")]))
    assert group.end == "east"


def test_a_logits_size_runs_between_the_quartiles_or_the_ends(survey):
    survey["top"], survey["flag"] = (survey["grade"] == "high") * 1, (survey["c"] > 1) * 1
    fit = fit_regression(survey.astype({"top": bool}), "top", ["a", "flag"])
    theirs, size = smf.logit("top ~ a + flag", survey).fit(disp=0), effect_size(fit, "a")
    assert_allclose([size.start, size.end], survey["a"].quantile([0.25, 0.75], interpolation="nearest"))
    assert_allclose(size.after, theirs.predict(survey.assign(a=size.end)).mean())
    assert (effect_size(fit, "flag").start, effect_size(fit, "flag").end) == (0, 1)


def test_an_unknown_average_has_no_size(survey):
    survey["side"] = (survey["c"] > 0) & (survey["group"] == "east")
    survey["dose"] = survey["a"].where(survey["group"] == "east", 0.0)
    fit = fit_regression(
        survey, "y", ["group", "side", "dose"], interactions=[("group", "side"), ("group", "dose")], squares=["dose"]
    )
    assert [effect_size(fit, name) for name in ("group", "side", "dose")] == [None] * 3


@pytest.mark.parametrize(
    ("spread", "whole", "step"),
    [(0.29, False, 0.1), (0.3, False, 1), (0.1, True, 1), (49, False, 1), (50, True, 100), (0.004, False, 0.001)],
)
def test_round_steps(spread, whole, step):
    assert round_step(spread, whole=whole) == pytest.approx(step)


def test_a_level_of_few_rows_does_not_make_the_headline():
    means, sizes = {"north": 0.0, "south": 1.0, "islet": 1.6}, [200, 200, 4]
    region = pd.Series(np.repeat(list(means), sizes))
    frame = pd.DataFrame({"region": region, "y": region.map(means) + np.resize([-1, 1], len(region))})
    size = effect_size(fit_regression(frame, "y", ["region"]), "region")
    assert (size.start, size.end, size.change) == ("north", "south", pytest.approx(1))


def test_a_probability_between_separated_classes_is_not_quoted():
    """Any of many planes parts setosa from the rest, and each gives it another probability in the gap."""
    iris = load_example("iris")
    assert effect_size(fit_regression(iris, "species", list(iris.columns[:4])), "petal length (cm)") is None
    assert effect_size(fit_regression(iris, "species", ["sepal width (cm)"]), "sepal width (cm)").outcome == "setosa"


def test_a_predictor_that_passes_only_its_own_test_is_told_from_those_that_fail_it():
    # On 95 degrees of freedom t = 2.2 has p = 0.03, and Holm's method triples that.
    assert significant_only_alone(with_t_statistics(8, 2.2, 1, 0.5)) == ["x1"]


def test_interactions_have_the_f_tests_of_dropping_them(survey):
    survey = survey.assign(y=survey["y"] + survey["a"] * (survey["group"] == "north"))
    fit = fit_regression(survey, "y", ["group", "a", "c"], interactions=[("a", "c"), ("group", "a")])
    whole = smf.ols("y ~ group * a + a * c", survey).fit()
    p = [whole.compare_f_test(smf.ols(f"y ~ {rest}", survey).fit())[1] for rest in ("group + a * c", "group * a + c")]
    real, idle = judge_interactions(fit)
    assert (real.names, real.clear, idle.clear) == (("a", "group"), True, False)
    assert_allclose([real.p_adjusted, idle.p_adjusted], [2 * p[0], p[1]])


@pytest.mark.parametrize("classes", [False, True])
def test_effects_that_add_up_are_seldom_said_to_interact(classes):
    verdicts = []
    for seed in range(100):
        frame = noise(seed, 200, 3)
        y = frame["y"] + frame["x0"] - frame["x1"]
        frame["y"] = y > 0 if classes else y
        fit = fit_regression(frame, "y", ["x0", "x1", "x2"], interactions=[("x0", "x1"), ("x0", "x2"), ("x1", "x2")])
        verdicts.append([found.clear for found in judge_interactions(fit)])
    assert np.shape(verdicts) == (100, 3)
    assert np.any(verdicts, axis=1).sum() <= 10
