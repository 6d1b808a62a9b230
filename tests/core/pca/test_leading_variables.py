import numpy as np
import pandas as pd

from core.pca import fit_pca
from core.pca.rotation import rotate


def test_a_weak_scale_has_its_share_of_the_leading_variables():
    random = np.random.default_rng(0)
    traits = random.normal(size=(2_000, 3)).repeat([20, 10, 6], axis=1) * np.repeat([3, 2, 1], [20, 10, 6])
    frame = pd.DataFrame(traits + random.normal(size=traits.shape)).add_prefix("q")
    solution = rotate(fit_pca(frame, list(frame)), 3, "varimax")
    assert np.histogram(solution.leading_variables(solution.names, 9), [0, 20, 30, 36])[0].tolist() == [3, 3, 3]
