import numpy as np
from numpy.typing import ArrayLike

MAX_DIGITS = 15


def shared_digits(ours: ArrayLike, theirs: ArrayLike, smallest: float = 0) -> float:
    """The significant digits that the worst pair shares. No value counts as less than `smallest` of the largest."""
    ours, theirs = np.asarray(ours, float), np.asarray(theirs, float)
    if ours.shape != theirs.shape:
        raise ValueError(f"Our shape is {ours.shape}, and theirs is {theirs.shape}.")
    sizes = np.maximum(np.abs(theirs), smallest * np.abs(theirs).max())
    return float(-np.log10(np.maximum(np.max(np.abs(ours - theirs) / sizes), 10.0**-MAX_DIGITS)))
