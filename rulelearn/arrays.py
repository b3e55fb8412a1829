"""The array types used throughout, and two small aids."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

_OWN_STREAM = 1994


def sums_by(groups: Ints, weights: Floats, n_groups: int) -> Floats:
    """The total weight of each group."""
    return np.bincount(groups, weights, n_groups).astype(float, copy=False)


def private_rng(seed: int = 0) -> np.random.Generator:
    """Draws that cannot coincide with those of a user who simulates or shuffles with the same seed."""
    return np.random.default_rng([seed, _OWN_STREAM])
