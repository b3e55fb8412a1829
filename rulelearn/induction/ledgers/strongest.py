"""HYDRA's account: a class's odds are its prior times the LS of its best satisfied clause."""

import numpy as np

from rulelearn.arrays import Floats, Ints, sums_by
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.ledgers.odds import Odds
from rulelearn.rules.weighing import logical_sufficiency

# The loss of an example whose true class has probability p is -(sqrt(p) - BETA p), near Hellinger's.
# It minds a hopeless example less than log loss does. _NATS gives both the same slope at one half.
BETA = 0.4
_NATS = 8**0.5 / (1 - BETA * 2**0.5)
# Every covered negative lowers a clause's LS, even one that a stronger clause decides, so it has weight.
_LEAST_NEGATIVE, _RELAXED_NEGATIVE = 1.0, 0.3


class Strongest(Odds):
    def __init__(self, y: Ints, weights: Floats, n_classes: int, row_weights: Floats | None = None) -> None:
        super().__init__(y, weights, n_classes, least_negative=_LEAST_NEGATIVE)
        self._true_odds = self._priors.take(y)
        # As in the printed model, class weights go into the priors and not into LS.
        self._counts = weights if row_weights is None else weights / row_weights.take(y)
        self._class_counts, self._all = sums_by(y, self._counts, n_classes), float(self._counts.sum())

    def gain(self, entry: Entry) -> float:
        rows = entry.cover.nonzero()[0]
        return float(self._benefits(entry.label, rows, self._factor(entry.label, rows)).sum())

    def relax(self) -> None:
        self._least_negative = _RELAXED_NEGATIVE

    def settle(self, if_cheap: bool) -> None:
        """A clause's LS does not depend on the others."""

    def _set(self, label: int, rows: Ints, odds: Floats) -> None:
        super()._set(label, rows, odds)
        self._true_odds[rows] = self._odds[self._y.take(rows), rows]

    def _factor(self, label: int, rows: Ints) -> float:
        counts, inside = self._counts.take(rows), float(self._class_counts[label])
        positive = float(counts @ self._is_of_class[label].take(rows))
        return logical_sufficiency(positive, float(counts.sum()) - positive, inside, self._all - inside)

    def _raised(self, label: int, odds: Floats, factor: float) -> Floats:
        return np.maximum(odds, self._priors[label] * factor)

    def _without(self, entry: Entry, rows: Ints, factor: float) -> Floats:
        best = np.ones(len(rows))
        for other, strength in self._factors.items():
            if other.label == entry.label:
                np.maximum(best, strength * other.cover.take(rows), out=best)
        return self._priors[entry.label] * best

    def _benefits(self, label: int, rows: Ints, factor: float) -> Floats:
        odds, true_odds = self._odds[label].take(rows), self._true_odds.take(rows)
        total, rise = self._total.take(rows), self._raised(label, odds, factor) - odds
        before = np.sqrt(true_odds / total)
        after = np.sqrt((true_odds + rise * self._is_of_class[label].take(rows)) / (total + rise))
        return self._weights.take(rows) * (after - before) * (_NATS - _NATS * BETA * (after + before))
