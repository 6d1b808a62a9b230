"""Seeded tables that are hard to analyse, and names that are hard to show."""

import numpy as np
import pandas as pd

HOSTILE = [
    "![i](http://localhost:9/x.png) **b**",
    "<img src=x onerror=window.hit=1>",
    r"$\frac{a}{b}$ %{x} :red[c]",
    "it's \"q\" ''' </script>",
    "=1+1 www.example.org _index",
]


def awkward_table(seed):
    random = np.random.default_rng(seed)
    n = int(random.choice([1, 2, 3, 5, 8, 30, 70]))
    base = random.normal(size=n)
    makers = [
        lambda: random.normal(size=n),
        lambda: random.normal(size=n),
        lambda: base,
        lambda: 2 * base + 1,
        lambda: np.full(n, 0.1),
        lambda: np.zeros(n),
        lambda: np.where(random.random(n) < 0.8, np.nan, base),
        lambda: np.where(random.random(n) < 0.2, np.inf, random.normal(size=n)),
        lambda: np.full(n, np.nan),
        lambda: random.normal(size=n) * 10.0 ** random.choice([-200, -30, 30, 200]),
        lambda: random.normal(size=n) + 1e9,
        lambda: random.integers(0, 3, n),
        lambda: (np.arange(n) == 0) * 1.0,
        lambda: pd.array([None if v > 1 else int(3 * v) for v in base], "Int64"),
        lambda: pd.array([None if v > 1 else v > 0 for v in base], "boolean"),
        lambda: random.choice(["x", "y", "z"], n),
        lambda: np.where(base > 0, "up", "down"),
        lambda: [f"id{i}" for i in range(n)],
        lambda: np.array([[1, "one", None, 2.5][i] for i in random.integers(0, 4, n)], object),
        lambda: pd.Categorical(random.choice(["lo", "mid", "hi"], n), ["lo", "mid", "hi", "never"], ordered=True),
    ]
    picks = random.choice(len(makers), random.integers(2, 7))
    frame = pd.DataFrame({f"v{j}": makers[pick]() for j, pick in enumerate(picks)})
    return frame.set_axis([0] * n) if random.random() < 0.3 else frame


def hostile_table():
    """Three numeric columns, a label and a target, with hostile names and levels."""
    random, n = np.random.default_rng(0), 60
    a, b = random.normal(size=(2, n))
    columns = [
        a.round(2),
        b.round(2),
        (a + b + random.normal(size=n)).round(2),
        [f"{HOSTILE[i % 5]} {i}" for i in range(n)],
        np.array(HOSTILE[:3])[np.digitize(a + random.normal(size=n), [-0.5, 0.5])],
    ]
    return pd.DataFrame(dict(zip(HOSTILE, columns, strict=True)))
