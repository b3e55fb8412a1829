"""The accounts of HYDRA and the scorecard: the odds that the model gives each class on each example."""

from math import exp, log

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.space import Goal
from rulelearn.rules.points import RIDGE, PointsFit
from rulelearn.rules.weighing import logical_sufficiency

NEGATIVE_FLOOR = 0.0
REFIT = 1.2


class _Odds:
    """Log loss when a class's probability is its share of the odds. `_odds` is classes by examples."""

    def __init__(self, y: Ints, weights: Floats, n_classes: int) -> None:
        self.entries: list[Entry] = []
        self._y, self._weights = y, weights
        self._rows = np.arange(len(y))
        self._class_totals = np.bincount(y, weights, n_classes)
        self._priors = np.maximum(self._class_totals, 1e-9) / weights.sum()
        self._odds = self._priors[:, None].repeat(len(y), axis=1)
        self._total = np.ones(len(y))
        self._factors: dict[Entry, float] = {}

    def goal(self, label: int) -> Goal:
        """Each example weighs its residual."""
        is_positive = self._y == label
        residuals = np.abs(is_positive - self._odds[label] / self._total)
        if NEGATIVE_FLOOR:
            residuals = np.maximum(residuals, NEGATIVE_FLOOR * ~is_positive)
        return Goal(label, self._rows, is_positive, residuals * self._weights)

    def gain(self, entry: Entry) -> float:
        rows = entry.cover.nonzero()[0]
        factor = self._factor(entry.label, rows)
        return float(self._benefits(entry.label, rows, factor).sum()) - self._penalty(factor)

    def stakes(self, entry: Entry, rows: Ints) -> Goal:
        benefits = self._benefits(entry.label, rows, self._factor(entry.label, entry.cover.nonzero()[0]))
        return Goal(entry.label, rows, self._y.take(rows) == entry.label, np.abs(benefits))

    def add(self, entry: Entry) -> None:
        rows = entry.cover.nonzero()[0]
        self.entries.append(entry)
        factor = self._factors[entry] = self._factor(entry.label, rows)
        self._set(entry.label, rows, self._raised(entry.label, self._odds[entry.label].take(rows), factor))

    def remove(self, entry: Entry) -> None:
        rows = entry.cover.nonzero()[0]
        self.entries.remove(entry)
        self._set(entry.label, rows, self._without(entry, rows, self._factors.pop(entry)))

    def _benefits(self, label: int, rows: Ints, factor: float) -> Floats:
        """For each row, the fall in its loss if a clause of that strength covered it."""
        odds = self._odds[label].take(rows)
        raised = self._raised(label, odds, factor)
        won = np.where(self._y.take(rows) == label, raised / odds, 1)
        return self._weights.take(rows) * np.log(won / (1 + (raised - odds) / self._total.take(rows)))

    def _set(self, label: int, rows: Ints, odds: Floats) -> None:
        self._total[rows] += odds - self._odds[label].take(rows)
        self._odds[label, rows] = odds

    def _factor(self, label: int, rows: Ints) -> float:
        """The strength of a new clause that covers those rows."""
        raise NotImplementedError

    def _raised(self, label: int, odds: Floats, factor: float) -> Floats:
        raise NotImplementedError

    def _without(self, entry: Entry, rows: Ints, factor: float) -> Floats:
        raise NotImplementedError

    def _penalty(self, factor: float) -> float:
        return 0.0


class Strongest(_Odds):
    """A class's odds are its prior times the LS of its best satisfied clause."""

    def settle(self) -> None:
        """A clause's LS does not depend on the others."""

    def _factor(self, label: int, rows: Ints) -> float:
        negative, positive = np.bincount(self._y.take(rows) == label, self._weights.take(rows), 2).tolist()
        inside = self._class_totals[label]
        return logical_sufficiency(positive, negative, inside, self._class_totals.sum() - inside)

    def _raised(self, label: int, odds: Floats, factor: float) -> Floats:
        return np.maximum(odds, self._priors[label] * factor)

    def _without(self, entry: Entry, rows: Ints, factor: float) -> Floats:
        best = np.ones(len(rows))
        for other, strength in self._factors.items():
            if other.label == entry.label:
                np.maximum(best, strength * other.cover.take(rows), out=best)
        return self._priors[entry.label] * best


class Summed(_Odds):
    """A class's odds are e to the power of its points."""

    def __init__(self, y: Ints, weights: Floats, n_classes: int) -> None:
        super().__init__(y, weights, n_classes)
        self._base = np.log(self._priors)
        self._settled_at = 0

    def add(self, entry: Entry) -> None:
        super().add(entry)
        if len(self.entries) > REFIT * self._settled_at:
            self.settle()

    def settle(self) -> None:
        """Refit all points together."""
        n_classes, self._settled_at = len(self._odds), len(self.entries)
        covers = np.array([entry.cover for entry in self.entries], dtype=bool).reshape(-1, len(self._y))
        labels = np.array([entry.label for entry in self.entries], dtype=np.intp)
        fit = PointsFit.of(covers, labels, self._y, self._weights, n_classes)
        start = np.append(self._base, np.log([self._factors[entry] for entry in self.entries]))
        points, _ = fit.solve(start, tolerance=5)
        self._base = points[:n_classes]
        self._factors = dict(zip(self.entries, np.exp(points[n_classes:]).tolist(), strict=True))
        self._odds = fit.probabilities(points).take(fit.group, axis=1)
        self._total = np.ones(len(self._y))

    def _factor(self, label: int, rows: Ints) -> float:
        """Two Newton steps on the clause's own points, with all others held."""
        weights = self._weights.take(rows)
        own = self._odds[label].take(rows)
        others = self._total.take(rows) - own
        observed, points = weights @ (self._y.take(rows) == label), 0.0
        for _ in range(3):
            raised = own * exp(points)
            shares = raised / (raised + others)
            expected = weights * shares
            step = (observed - expected.sum() - RIDGE * points) / (expected @ (1 - shares) + RIDGE)
            points = max(points + min(max(step, -2), 2), 0)
            if abs(step) < 0.3:
                break
        return exp(points)

    def _raised(self, label: int, odds: Floats, factor: float) -> Floats:
        return odds * factor

    def _without(self, entry: Entry, rows: Ints, factor: float) -> Floats:
        return self._odds[entry.label].take(rows) / factor

    def _penalty(self, factor: float) -> float:
        return RIDGE * log(factor) ** 2 / 2
