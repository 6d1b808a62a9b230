"""What must hold for any table."""

import os
from contextlib import suppress

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.classification import compare_classifiers, inspection, proportional_odds, summaries
from core.pca import fit_pca, formulations, retention, rotation, talent
from core.problems import InputError
from core.regression import diagnostics, fit_regression, matrices, surface
from core.tables import export, prepare_table
from core.tables.profile import profile_table
from core.tables.summaries import summarise_columns
from tests.awkward import awkward_table

SEEDS = range(int(os.environ.get("FUZZ_EXAMPLES", "150")))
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


def each(*uses):
    for use in uses:
        with suppress(InputError):
            use()


@pytest.mark.parametrize("seed", SEEDS)
def test_regression_on_an_awkward_table(seed):
    frame = awkward_table(seed)
    response, *predictors = frame
    options = [{}, {"intercept": False}, {"robust": True}, {"interactions": [(predictors[0], predictors[-1])]}][
        seed % 4
    ]
    try:
        fit = fit_regression(frame, response, predictors, **options)
    except InputError:
        return
    assert 0 <= fit.r_squared <= 1
    assert np.isfinite(fit.coefficients["estimate"]).sum() == fit.rank
    assert fit.rows["leverage"].sum() == pytest.approx(fit.rank)
    assert not any(np.isinf(table).any(axis=None) for table in (fit.coefficients, fit.rows, fit.anova, fit.term_tests))
    assert fit.predict(frame)["fit"].count() >= fit.n_rows
    checks = [
        diagnostics.variance_inflation,
        diagnostics.breusch_pagan,
        diagnostics.durbin_watson,
        diagnostics.shapiro_wilk,
        diagnostics.curvature,
    ]
    each(*(lambda check=check: check(fit) for check in checks))
    each(
        lambda: fit.standardised,
        lambda: matrices.normal_equations(fit, centred=True),
        lambda: surface.view_fit(fit, predictors[:1]),
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_pca_on_an_awkward_table(seed):
    frame = awkward_table(seed).select_dtypes("number")
    mode = ["correlation", "covariance", "uncentred"][seed % 3]
    try:
        fit = fit_pca(frame, list(frame), mode=mode, missing=["drop", "mean"][seed % 2])
    except InputError:
        return
    assert np.isfinite(fit.scores).all(axis=None)
    assert np.isfinite(fit.loadings).all(axis=None)
    model = talent.talent_model(fit, 1)
    assert_allclose(model.scatter_split["sum_sq"].iloc[:2].sum(), (model.observed**2).sum(axis=None), rtol=1e-6)
    uses = [
        retention.parallel_analysis,
        retention.kaiser_meyer_olkin,
        retention.bartlett_sphericity,
        talent.scale_scores,
        formulations.two_formulations,
    ]
    each(
        *(lambda use=use: use(fit) for use in uses),
        lambda: rotation.varimax(fit, fit.rank),
        lambda: fit.transform(frame),
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_classification_on_an_awkward_table(seed):
    frame = awkward_table(seed)
    target, *predictors = frame
    options = {"weak_learner": ["tree", "line"][seed % 2], "grades": 3 if frame[target].dtype == float else None}
    try:
        result = compare_classifiers(frame, target, predictors, rounds=3, max_depth=2, **options)
    except InputError:
        return
    assert np.isfinite(result.scores).all(axis=None)
    assert np.isfinite(result.curve).all(axis=None)
    assert np.isfinite(result.verdict.lead.margin)
    for model in result.models:
        assert_allclose(result.predict(frame, model).dropna().iloc[:, 1:-1].sum(axis=1), 1)
    uses = [
        summaries.summarise_logit,
        summaries.summarise_discriminant,
        proportional_odds.brant_test,
        proportional_odds.free_slopes_test,
    ]
    each(*(lambda use=use: use(result) for use in uses))
    each(
        *(
            lambda use=use: use(result, 3)
            for use in (inspection.roc_curves, inspection.weak_learners, inspection.weighted_points)
        )
    )


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_preparing_an_awkward_table(seed):
    frame = prepare_table(awkward_table(seed))
    profile = profile_table(frame)
    assert {profile.response(), profile.target()} <= {*profile.usable, None}
    assert (summarise_columns(frame)["missing"] == frame.isna().sum()).all()
    assert export.to_csv(frame).count(b"\n") == len(frame) + 1
