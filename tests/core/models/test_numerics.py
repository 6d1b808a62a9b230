import numpy as np
from numpy.testing import assert_allclose
from statsmodels.nonparametric.smoothers_lowess import lowess

from core.numerics.smoothing import smooth
from core.numerics.threads import map_on_threads, thread_count, thread_limit


def test_the_smoother_matches_statsmodels_and_skips_gaps(survey):
    x, y = survey["a"].to_numpy(), np.sin(survey["a"]).to_numpy() + survey["c"].to_numpy()
    places, heights = smooth(np.append(x, [np.nan, 1]), np.append(y, [1, np.inf]))
    assert_allclose(heights, lowess(y, x, it=0, xvals=places), atol=1e-7)


def test_the_smoother_on_tied_or_too_few_values():
    x = np.repeat([0.0, 1.0], [90, 10])
    assert_allclose(smooth(x, 3 * x + np.tile([-1, 1], 50)), [[0, 1], [0, 3]], atol=1e-6)
    assert len(smooth(x[:50], x[:50])[0]) == len(smooth(x[86:93], x[86:93])[0]) == 0


def test_a_thread_limit_holds_inside_and_pools_do_not_nest():
    usual = thread_count()
    with thread_limit(3), thread_limit(None):
        assert (thread_count(), thread_count(2)) == (3, 2)
        assert map_on_threads(lambda _: thread_count(), range(3)) == [1, 1, 1]
    assert thread_count() == usual
