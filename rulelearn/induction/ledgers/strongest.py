"""HYDRA's account: a class's odds are its prior times the LS of its best satisfied clause."""

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.ledgers.odds import Odds
from rulelearn.rules.weighing import logical_sufficiency

# The loss is minus the root of the true class's probability, which minds a hopeless example less than
# log loss does. This scale gives both the same slope at one half.
_NATS = 8**0.5
BETA = 0.0
FLOOR1, FLOOR2 = 1.0, 0.3


class Strongest(Odds):
    def __init__(self, y: Ints, weights: Floats, n_classes: int) -> None:
        # Every covered negative lowers the clause's LS, even one that a stronger clause decides.
        super().__init__(y, weights, n_classes, least_negative=FLOOR1)
        self._true_odds = self._priors.take(y)
        self._all = float(self._class_totals.sum())

    def gain(self, entry: Entry) -> float:
        rows = entry.cover.nonzero()[0]
        return float(self._benefits(entry.label, rows, self._factor(entry.label, rows)).sum())

    def relax(self) -> None:
        self._least_negative = FLOOR2

    def settle(self, if_cheap: bool) -> None:
        """A clause's LS does not depend on the others."""

    def _set(self, label: int, rows: Ints, odds: Floats) -> None:
        super()._set(label, rows, odds)
        self._true_odds[rows] = self._odds[self._y.take(rows), rows]

    def _factor(self, label: int, rows: Ints) -> float:
        weights, inside = self._weights.take(rows), float(self._class_totals[label])
        positive = float(weights @ self._is_of_class[label].take(rows))
        return logical_sufficiency(positive, float(weights.sum()) - positive, inside, self._all - inside)

    def _raised(self, label: int, odds: Floats, factor: float) -> Floats:
        return np.maximum(odds, self._priors[label] * factor)

    def _without(self, entry: Entry, rows: Ints, factor: float) -> Floats:
        best = np.ones(len(rows))
        for other, strength in self._factors.items():
            if other.label == entry.label:
                np.maximum(best, strength * other.cover.take(rows), out=best)
        return self._priors[entry.label] * best

    def _benefits(self, label: int, rows: Ints, factor: float) -> Floats:
        odds, true_odds, total = (
            self._odds[label].take(rows),
            self._true_odds.take(rows),
            self._total.take(rows),
        )
        rise = self._raised(label, odds, factor) - odds
        after = (true_odds + rise * self._is_of_class[label].take(rows)) / (total + rise)
        before = true_odds / total
        return (
            _NATS
            / (1 - BETA * 2**0.5)
            * self._weights.take(rows)
            * (np.sqrt(after) - np.sqrt(before) - BETA * (after - before))
        )
