"""What must hold for any table that can be decomposed, and that the others are refused in words."""

from collections import Counter

import numpy as np
from numpy.testing import assert_allclose

from core.pca import fit_pca, formulations, misfit, reliability, retention, rotation, talent
from core.problems import InputError
from tests.awkward import awkward_table


def check_talent(fit, _):
    model = talent.talent_model(fit, 1)
    assert_allclose(model.scatter_split["sum_sq"].iloc[:2].sum(), (model.observed**2).sum(axis=None), rtol=1e-6)


def check_new_rows(fit, frame):
    finite = frame.replace(np.inf, np.nan)
    assert_allclose(fit.transform(finite).iloc[fit.rows], fit.scores, atol=1e-6 * fit.singular_values[0])


def check_keep(fit, _):
    assert 1 <= retention.suggested_keep(fit) <= fit.rank


def check_adequacy(fit, _):
    assert 0 <= retention.sampling_adequacy(fit).overall <= 1
    assert 0 <= retention.bartlett_sphericity(fit).p_value <= 1


def check_rotations(fit, _):
    for method in ("varimax", "oblimin"):
        found = rotation.rotate(fit, 2, method)
        assert_allclose(found.variance["share"].sum(), fit.components["cumulative"].iloc[1])
        assert np.isfinite(found.scores).all(axis=None)
        assert len(reliability.propose_scales(found)) == 2


def check_misfit(fit, _):
    assert np.isfinite(misfit.case_distances(fit, 1).table.astype(float)).all(axis=None)
    assert 0 <= misfit.residual_correlations(fit, 1).root_mean_square <= 1


def check_formulations(fit, _):
    first = formulations.two_formulations(fit).values.iloc[0]
    assert_allclose(first["square_over_n"], first["eigenvalue"])


def check_alpha(fit, frame):
    assert not reliability.cronbach(frame, fit.data.names).alpha > 1 + 1e-9


CHECKS = [check for name, check in globals().items() if name.startswith("check_")]


def test_awkward_tables():
    tables = (awkward_table(seed).select_dtypes(["number", "category"]) for seed in range(1_000))
    frames = [frame for frame in tables if frame.shape[1] >= 3 and len(frame) >= 5][:120]
    passed = Counter()
    for case, frame in enumerate(frames):
        mode = ["correlation", "covariance", "uncentred"][case % 3]
        try:
            fit = fit_pca(frame, list(frame), mode=mode, missing=["drop", "mean"][case % 2])
        except InputError:
            continue
        assert np.isfinite(fit.scores).all(axis=None)
        assert np.isfinite(fit.loadings).all(axis=None)
        passed["fit"] += 1
        for check in CHECKS:
            try:
                check(fit, frame)
            except InputError:
                continue
            passed[check] += 1
    assert passed["fit"] > len(frames) / 2
    assert min(passed[check] for check in CHECKS) >= 20, passed
