"""Names for the array types used throughout."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def sums_by(groups: Ints, weights: Floats, n_groups: int) -> Floats:
    """The total weight of each group."""
    return np.bincount(groups, weights, n_groups).astype(float, copy=False)
