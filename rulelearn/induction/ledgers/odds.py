"""What HYDRA's and the scorecard's accounts share: the odds of each class on each example."""

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.space import Goal


class Odds:
    """A class's probability is its share of the odds. `_odds` is classes by examples."""

    def __init__(self, y: Ints, weights: Floats, n_classes: int, least_negative: float = 0.0) -> None:
        self.entries: list[Entry] = []
        self._y, self._weights, self._least_negative = y, weights, least_negative
        self._rows = np.arange(len(y))
        self._is_of_class = y == np.arange(n_classes)[:, None]
        self._class_totals = np.bincount(y, weights, n_classes) + 1e-9
        self._priors = self._class_totals / self._class_totals.sum()
        self._odds: Floats = self._priors[:, None].repeat(len(y), axis=1)
        self._total = np.ones(len(y))
        self._factors: dict[Entry, float] = {}

    def goal(self, label: int) -> Goal:
        """Each example weighs its residual."""
        is_positive = self._is_of_class[label]
        residuals = np.abs(is_positive - self._odds[label] / self._total)
        if self._least_negative:
            np.maximum(residuals, self._least_negative * ~is_positive, out=residuals)
        return Goal(label, self._rows, is_positive, residuals * self._weights)

    def stakes(self, entry: Entry, rows: Ints) -> Goal:
        benefits = self._benefits(entry.label, rows, self._factor(entry.label, entry.cover.nonzero()[0]))
        return Goal(entry.label, rows, self._is_of_class[entry.label].take(rows), np.abs(benefits))

    def add(self, entry: Entry) -> None:
        rows = entry.cover.nonzero()[0]
        self.entries.append(entry)
        factor = self._factors[entry] = self._factor(entry.label, rows)
        self._set(entry.label, rows, self._raised(entry.label, self._odds[entry.label].take(rows), factor))

    def remove(self, entry: Entry) -> None:
        rows = entry.cover.nonzero()[0]
        self.entries.remove(entry)
        self._set(entry.label, rows, self._without(entry, rows, self._factors.pop(entry)))

    def support(self, entry: Entry) -> int:
        return int(np.count_nonzero(entry.cover))

    def relative_error(self) -> float:
        is_wrong = self._odds.argmax(axis=0) != self._y
        return float(self._weights @ is_wrong / (self._class_totals.sum() - self._class_totals.max()))

    def _set(self, label: int, rows: Ints, odds: Floats) -> None:
        self._total[rows] += odds - self._odds[label].take(rows)
        self._odds[label][rows] = odds

    def _factor(self, label: int, rows: Ints) -> float:
        """The strength of a new clause that covers those rows."""
        raise NotImplementedError

    def _raised(self, label: int, odds: Floats, factor: float) -> Floats:
        """The class's odds once a clause of that strength is satisfied."""
        raise NotImplementedError

    def _without(self, entry: Entry, rows: Ints, factor: float) -> Floats:
        """The class's odds on those rows if the clause were not there."""
        raise NotImplementedError

    def _benefits(self, label: int, rows: Ints, factor: float) -> Floats:
        """For each row, the fall in its loss if a clause of that strength covered it."""
        raise NotImplementedError
