"""Default class weights for a relation, whose false tuples multiply with every thing that is added."""

import numpy as np

from rulelearn.arrays import Floats, Ints

MOST_TO_ONE = 100
# A clause must still be right about one time in six.
LEAST_WEIGHT = 0.2


def default_class_weights(y: Ints) -> Floats:
    """Of two classes, the larger is weighed down towards MOST_TO_ONE times the smaller."""
    counts = np.bincount(y)
    if len(counts) != 2:
        return np.ones(len(counts))
    return np.clip(MOST_TO_ONE * counts.min() / counts, LEAST_WEIGHT, 1)
