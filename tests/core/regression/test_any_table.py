"""What must hold for a fit to any table."""

from collections import Counter
from contextlib import suppress
from functools import partial

import numpy as np
import pytest

from core.models import improvements, odds, proportional_odds, verdict
from core.models.nested import line_up_models
from core.problems import InputError
from core.regression import diagnostics, fit_regression, logit_views, matrices, new_errors, readings, surface
from core.regression import partial as one_term
from tests.awkward import awkward_table

N_TABLES = 120


def fittable(seed):
    """An awkward table of at least 8 rows, a response that varies, and options that suit it."""
    frame = next(table for table in map(awkward_table, range(50 * seed, 50 * seed + 50)) if len(table) >= 8)
    random, n = np.random.default_rng(seed), len(frame)
    frame = frame.loc[
        :, [name for name in frame if frame[name].count() > n / 2 and str(frame[name].iloc[0])[:2] != "id"]
    ]
    predictors = list(frame)[: n // 6]
    y = np.exp(random.normal(size=n))
    frame = frame.assign(y=y, weight=random.uniform(1, 3, n), person=np.arange(n) // 2)
    options = {"interactions": [(predictors[0], predictors[-1])]} if seed % 3 == 0 and len(predictors) > 1 else {}
    if seed % 2:
        frame["y"] = np.digitize(y, [1] if seed % 4 == 1 else [0.6, 1.5])
        frame["y"] = frame["y"].astype("category").cat.as_ordered() if seed % 8 == 3 else frame["y"].astype(str)
        return frame, predictors, options | ({"groups": "person"} if seed % 5 == 0 else {})
    extras = [
        {},
        {"intercept": False},
        {"robust": True},
        {"weights": "weight"},
        {"groups": "person"},
        {"log_response": True},
        {},
    ]
    return frame, predictors, options | extras[seed % 7]


def uses(fit, frame):
    every = np.arange(fit.n_rows)
    yield from (partial(verdict.effect_size, fit, name) for name in verdict.strongest_first(fit))
    yield from (
        partial(use, fit)
        for use in (verdict.judge, improvements.bends, improvements.better_as_categories, readings.check_overlap)
    )
    yield lambda: improvements.candidate_columns(fit, frame, ["weight"])
    yield lambda: line_up_models([fit_regression(frame, "y", []), fit]).preference
    yield lambda: new_errors.errors_on_new_rows(fit, frame)
    yield lambda: diagnostics.most_influential(fit, 3)
    if axes := surface.opening_axes(fit):
        yield lambda: surface.view_fit(fit, axes, to_origin=True)
    if fit.kind == "least squares":
        checks = [readings.check_bend, readings.check_spread, readings.check_normality, readings.check_serial]
        yield from (
            partial(use, fit) for use in (*checks, readings.logarithm_may_help, one_term.dfbetas, one_term.correlations)
        )
        yield lambda: (
            fit.standardised,
            one_term.added_variables(fit, every),
            matrices.normal_equations(fit, centred=True),
        )
    else:
        views = [logit_views.calibration, odds.readable_odds, logit_views.newton_steps]
        yield from (
            partial(use, fit) for use in (*views, proportional_odds.brant_test, proportional_odds.free_slopes_test)
        )


def test_a_fit_to_an_awkward_table_is_sound_or_refused_in_words():
    kinds = Counter()
    for seed in range(N_TABLES):
        frame, predictors, options = fittable(seed)
        try:
            fit = fit_regression(frame, "y", predictors, **options)
        except InputError:
            continue
        kinds[fit.kind] += 1
        assert 0 <= fit.r_squared <= 1, seed
        tables = (fit.coefficients, fit.rows.select_dtypes("number"), fit.term_tests.astype(float))
        assert not any(np.isinf(table).any(axis=None) for table in tables), seed
        assert fit.predict(frame).iloc[:, 0].count() >= fit.n_rows, seed
        if fit.kind == "least squares":
            assert np.isfinite(fit.coefficients["estimate"]).sum() == fit.rank, seed
            assert fit.rows["leverage"].sum() == pytest.approx(fit.rank), seed
        else:
            assert fit.log_likelihood >= fit.null_log_likelihood - 1e-9, seed
        for use in uses(fit, frame):
            with suppress(InputError):
                use()
    assert kinds.total() >= 0.75 * N_TABLES
    assert min(kinds[kind] for kind in ("least squares", "logistic", "cumulative", "multinomial")) >= 8
