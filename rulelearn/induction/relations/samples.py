"""The examples on which extensions are counted: all of them, or a sample of many."""

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.induction.space import Goal

# A sample serves a draft while it is as good as this many draws from each of its sides.
ENOUGH_DRAWS = 100


class Sample:
    """`chances` has each example's chance of being among `rows`."""

    def __init__(self, chances: Floats, lots: Floats) -> None:
        self.rows = (lots < chances).nonzero()[0]
        self._chances = chances
        self._odds_against = 1 / chances.clip(1e-30) - 1
        self.is_whole = len(self.rows) == len(chances)

    def serves(self, goal: Goal) -> bool:
        if self.is_whole:
            return True
        variances = np.bincount(goal.is_positive, goal.weights**2 * self._odds_against.take(goal.rows), 2)
        return bool((ENOUGH_DRAWS * variances <= np.bincount(goal.is_positive, goal.weights, 2) ** 2).all())

    def weights(self, goal: Goal) -> Floats:
        """The weight that each row stands for, real for a positive and imaginary for a negative."""
        weights = np.zeros(len(self._chances), dtype=complex)
        weights[goal.rows] = goal.weights * np.where(goal.is_positive, 1, 1j)
        if self.is_whole:
            return weights
        total, drawn = weights.sum(), weights[self.rows] / self._chances[self.rows]
        estimate = drawn.sum()
        return drawn.real * (total.real / (estimate.real or 1)) + 1j * drawn.imag * (
            total.imag / (estimate.imag or 1)
        )


def chances_for(goal: Goal, n_rows: int, size: int) -> Floats:
    """Chances in proportion to weight, for about `size` of the goal's rows, half from each side."""
    chances = np.zeros(n_rows)
    for side in (goal.is_positive, ~goal.is_positive):
        weights = goal.weights[side]
        chances[goal.rows[side]] = (
            1 if len(weights) <= size / 2 else weights * (size / 2 / (weights.sum() or 1))
        )
    return chances.clip(max=1)
