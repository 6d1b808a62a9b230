"""A simulated table of house sales, with the slips that real ones have."""

import numpy as np
import pandas as pd


def houses(n_rows=240):
    random = np.random.default_rng(0)
    area, rooms = random.lognormal(4.5, 0.3, n_rows).round(), random.integers(2, 7, n_rows)
    age = random.integers(0, 110, n_rows)
    kind = random.choice(["flat", "apartment", "house", "barn"], n_rows, p=[0.35, 0.15, 0.48, 0.02])
    price = 90_000 + 4_000 * area / rooms + 50_000 * (kind == "house") - 30_000 * (age >= 30) + 45_000 * (age >= 80)
    frame = pd.DataFrame(
        {
            "listing id": [f"L{number:04}" for number in range(n_rows)],
            "floor area": area,
            "square feet": (area * 10.764).round(),
            "rooms": rooms,
            "age": age,
            "type": kind,
            "state": random.choice(["poor", "fair", "good"], n_rows),
            "plot": random.lognormal(5, 1.1, n_rows).round(),
            "price": (price + random.normal(0, 15_000, n_rows)).round(-2),
        }
    )
    frame.loc[6, "age"] = 1_987
    frame.loc[30:39, ["state", "plot"]] = np.nan
    return frame
