import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# For the workers and servers that start from here: idle BLAS threads would spin on a core that another test needs.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")


@pytest.fixture
def survey():
    """Simulated: numeric and categorical predictors, a numeric response and an ordered one."""
    random, n = np.random.default_rng(7), 160
    frame = pd.DataFrame({"a": random.normal(5, 2, n), "b": random.uniform(1, 9, n), "c": random.normal(size=n)})
    frame["b"] += 0.3 * frame["a"]
    frame["group"] = pd.Categorical(random.choice(["north", "east", "south"], n), ["south", "north", "east"])
    signal = 0.8 * frame["a"] - 0.4 * frame["b"] + (frame["group"] == "east")
    frame["y"] = 2 + signal + random.normal(size=n) * frame["b"] / 5
    frame["grade"] = pd.qcut(signal + random.logistic(size=n), 3, labels=["low", "mid", "high"])
    return frame
