"""The examples on which extensions are counted: all of them, or a sample of many."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from rulelearn.arrays import Floats, Ints, private_rng
from rulelearn.induction.space import Goal

# A sample serves a draft while it is as good as this many draws from each of its sides.
ENOUGH_DRAWS = 30
LEAST_ROWS, MOST_ROWS = 300, 3000
# A sample is smaller where each example has many facts, so that a literal makes about this many bindings.
BINDINGS = 15_000
_KEPT = 12

T = TypeVar("T")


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


class Samples(Generic[T]):
    """Recent samples, each with what `study` found out about its rows."""

    def __init__(self, n_rows: int, fan_out: float, study: Callable[[Ints], T]) -> None:
        self._study, self._lots = study, private_rng().random(n_rows)
        self._takes_all = n_rows <= MOST_ROWS and n_rows * fan_out <= 4 * BINDINGS
        self._size = int(np.clip(BINDINGS / fan_out, LEAST_ROWS, MOST_ROWS / 2))
        self._recent: list[tuple[Sample, T]] = []

    def serving(self, goal: Goal, whole: Goal) -> tuple[Sample, T]:
        """A sample that stands for the goal's examples. A new one is drawn to serve the wider goal too."""
        found = next((pair for pair in self._recent if pair[0].serves(goal)), None)
        if found is None:
            sample = Sample(np.maximum(self._chances(goal), self._chances(whole)), self._lots)
            found = sample, self._study(sample.rows)
        self._recent = [found, *(pair for pair in self._recent if pair is not found)][:_KEPT]
        return found

    def forget_draws(self) -> None:
        if not self._takes_all:
            self._recent = []

    def _chances(self, goal: Goal) -> Floats:
        """In proportion to weight, and half of the sample from each side."""
        chances = np.full(len(self._lots), float(self._takes_all))
        for side in (goal.is_positive, ~goal.is_positive):
            weights, half = goal.weights[side], self._size / 2
            chances[goal.rows[side]] += 1 if len(weights) <= half else weights * (half / (weights.sum() or 1))
        return chances.clip(max=1)
