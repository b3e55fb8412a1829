"""FOIL's account: the examples that no clause covers yet."""

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.space import Goal

# An error is worth about log(0.88 / 0.12) nats, as to a model that is right on 88% of the examples.
NATS_PER_ERROR = 2.0
# Until the account is relaxed, a covered negative counts as this many errors.
CAUTION = 3.0


class Uncovered:
    """One class against the rest, among the examples of positive weight. The loss is the errors."""

    def __init__(self, is_positive: Bools, weights: Floats) -> None:
        self.entries: list[Entry] = []
        self._is_positive, self._weights = is_positive, weights
        self._times_covered = (weights == 0).astype(np.int32)
        self.open = weights > 0
        self._worth = weights * np.where(is_positive, NATS_PER_ERROR, -CAUTION * NATS_PER_ERROR)

    def goal(self, label: int) -> Goal:
        rows = self.open.nonzero()[0]
        return Goal(label, rows, self._is_positive.take(rows), self._weights.take(rows))

    def gain(self, entry: Entry) -> float:
        return float(self._worth.take((entry.cover & self.open).nonzero()[0]).sum())

    def stakes(self, entry: Entry, rows: Ints) -> Goal:
        rows = rows.compress(self.open.take(rows))
        return Goal(entry.label, rows, self._is_positive.take(rows), np.abs(self._worth.take(rows)))

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._times_covered += entry.cover
        self.open = self._times_covered == 0

    def remove(self, entry: Entry) -> None:
        self.entries.remove(entry)
        self._times_covered -= entry.cover
        self.open = self._times_covered == 0

    def support(self, entry: Entry) -> int:
        return int(np.count_nonzero(entry.cover & self.open))

    def relative_error(self) -> float:
        baseline = np.bincount(self._is_positive, self._weights, 2).min()
        return float(self._weights @ (self.open == self._is_positive) / baseline) if baseline else 0.0

    def relax(self) -> None:
        self._worth = self._weights * np.where(self._is_positive, NATS_PER_ERROR, -NATS_PER_ERROR)

    def settle(self, if_cheap: bool) -> None:
        """FOIL's clauses carry no weights."""
