"""FOIL's account: the examples that no clause covers yet."""

from math import log

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.space import Goal

CAP = 0.5
SMOOTH = 0.5


class Uncovered:
    """One class against the rest, among the examples of positive weight."""

    def __init__(self, is_positive: Bools, weights: Floats) -> None:
        self.entries: list[Entry] = []
        self._is_positive, self._weights = is_positive, weights
        self._by_side = np.stack([weights * is_positive, weights * ~is_positive])
        self._times_covered = (weights == 0).astype(np.int32)
        self._recount()

    def goal(self, label: int) -> Goal:
        rows = self.open.nonzero()[0]
        return Goal(label, rows, self._is_positive.take(rows), self._weights.take(rows))

    def gain(self, entry: Entry) -> float:
        """The log likelihood ratio of splitting the uncovered examples, if the clause is mostly right."""
        positive, negative = self._newly_covered(entry.cover)
        if positive <= negative:
            return 0.0
        rest = _loss(self._positive - positive, self._negative - negative, CAP)
        return _loss(self._positive, self._negative, CAP) - rest - _loss(positive, negative, 1)

    def stakes(self, entry: Entry, rows: Ints) -> Goal:
        positive, negative = self._newly_covered(entry.cover)
        inside = _share(positive, negative, 1)
        outside = _share(self._positive - positive, self._negative - negative, CAP)
        rows = rows[self.open.take(rows)]
        is_positive = self._is_positive.take(rows)
        stakes = np.where(is_positive, log(inside / outside), log((1 - outside) / (1 - inside)))
        return Goal(entry.label, rows, is_positive, np.abs(stakes) * self._weights.take(rows))

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._times_covered += entry.cover
        self._recount()

    def remove(self, entry: Entry) -> None:
        self.entries.remove(entry)
        self._times_covered -= entry.cover
        self._recount()

    def settle(self) -> None:
        """FOIL's clauses carry no weights."""

    def _recount(self) -> None:
        self.open = self._times_covered == 0
        self._positive, self._negative = self._newly_covered(self.open)

    def _newly_covered(self, cover: Bools) -> list[float]:
        return self._by_side.take((cover & self.open).nonzero()[0], axis=1).sum(axis=1).tolist()


def _share(positive: float, negative: float, at_most: float) -> float:
    return min((positive + SMOOTH) / (positive + negative + 2 * SMOOTH), at_most)


def _loss(positive: float, negative: float, at_most: float) -> float:
    """Log loss of one probability for all. Uncovered examples are called negative, so theirs is capped."""
    share = _share(positive, negative, at_most)
    return -positive * log(share) - negative * log(1 - share)
