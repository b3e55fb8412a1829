"""The scorecard's account: a class's odds are e to the power of its points, and the loss is log loss."""

from collections import defaultdict
from math import exp, log

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.ledgers.odds import Odds
from rulelearn.rules.points import RIDGE, PointsFit

# All points are refitted after every change while rules x classes x examples is under this, then more
# rarely, but always before the changes come to that share of the rules.
CHEAP_CELLS, _MOST_PUT_OFF = 200_000, 0.5
# Newton steps in one clause's points are cut to the largest, and end after a small one.
_LARGEST_STEP, _SMALL_STEP = 2.0, 0.7
# Moving the base points too is reckoned to multiply a gain by no more than this.
_MOST_SCALING = 4


class Summed(Odds):
    def __init__(self, y: Ints, weights: Floats, n_classes: int) -> None:
        super().__init__(y, weights, n_classes)
        self._base: Floats = np.log(self._priors)
        self._alike: defaultdict[tuple[int, int], list[Entry]] = defaultdict(list)
        self._changes_put_off = 0
        self._moments: dict[int, tuple[float, float]] = {}

    def gain(self, entry: Entry) -> float:
        """The fall in log loss with the clause's own points, scaled for the base points' moving too."""
        rows = entry.cover.nonzero()[0]
        # Sharing points with a copy would dodge the ridge, and teach nothing.
        if any(np.array_equal(entry.cover, old.cover) for old in self._alike[entry.label, len(rows)]):
            return 0.0
        cells = self._cells(entry.label, rows)
        points, (gradient, curvature) = cells.best_points()
        alone = cells.benefits(points).sum() - RIDGE * points**2 / 2
        if entry.label not in self._moments:
            self._moments[entry.label] = self._cells(entry.label, self._rows).derivatives(0)
        all_gradient, all_curvature = self._moments[entry.label]
        share = curvature / (all_curvature + 1e-9)
        centred = max(gradient - share * all_gradient, 0) ** 2 / (curvature * (1 - share) + RIDGE)
        return float(alone * min(centred / (gradient**2 / (curvature + RIDGE) + 1e-9), _MOST_SCALING))

    def add(self, entry: Entry) -> None:
        super().add(entry)
        self._alike[entry.label, self.support(entry)].append(entry)

    def remove(self, entry: Entry) -> None:
        super().remove(entry)
        self._alike[entry.label, self.support(entry)].remove(entry)

    def relax(self) -> None:
        """Later clauses can outweigh a wide one's mistakes, so none is shunned to begin with."""

    def settle(self, if_cheap: bool) -> None:
        """Refit all points together."""
        self._changes_put_off += 1
        n_rules, n_classes = len(self.entries), len(self._odds)
        if if_cheap and self._changes_put_off < n_rules * min(self._odds.size / CHEAP_CELLS, _MOST_PUT_OFF):
            return
        covers = np.array([entry.cover for entry in self.entries], dtype=bool).reshape(-1, len(self._y))
        labels = np.array([entry.label for entry in self.entries], dtype=np.intp)
        fit = PointsFit.of(covers, labels, self._y, self._weights, n_classes)
        start = np.append(self._base, np.log([self._factors[entry] for entry in self.entries]))
        points = fit.solve(start, tolerance=max(n_rules, 1))
        self._base = points[:n_classes]
        self._factors = dict(zip(self.entries, np.exp(points[n_classes:]).tolist(), strict=True))
        self._odds, self._total = fit.probabilities(points).take(fit.group, axis=1), np.ones(len(self._y))
        self._changes_put_off, self._moments = 0, {}

    def _set(self, label: int, rows: Ints, odds: Floats) -> None:
        super()._set(label, rows, odds)
        self._moments.clear()

    def _cells(self, label: int, rows: Ints) -> "_Cells":
        shares = self._odds[label].take(rows) / self._total.take(rows)
        return _Cells(
            np.minimum(shares, 1, out=shares), self._is_of_class[label].take(rows), self._weights.take(rows)
        )

    def _factor(self, label: int, rows: Ints) -> float:
        return exp(self._cells(label, rows).best_points()[0])

    def _raised(self, label: int, odds: Floats, factor: float) -> Floats:
        return odds * factor

    def _without(self, entry: Entry, rows: Ints, factor: float) -> Floats:
        return self._odds[entry.label].take(rows) / factor

    def _benefits(self, label: int, rows: Ints, factor: float) -> Floats:
        return self._cells(label, rows).benefits(log(factor))


class _Cells:
    """One class's probabilities on some examples, and what more points for it would do there."""

    def __init__(self, shares: Floats, is_positive: Floats, weights: Floats) -> None:
        self._shares, self._is_positive, self._weights = shares, is_positive, weights
        self._observed = float(weights @ is_positive)

    def benefits(self, points: float) -> Floats:
        return self._weights * (points * self._is_positive - np.log1p(self._shares * (exp(points) - 1)))

    def derivatives(self, points: float) -> tuple[float, float]:
        shares = self._shares
        if points:
            shares = shares / (shares + (1 - shares) * exp(-points))
        expected = self._weights * shares
        total = float(expected.sum())
        return self._observed - total, total - float(expected @ shares)

    def best_points(self) -> tuple[float, tuple[float, float]]:
        """A few Newton steps from zero, and the derivatives there."""
        points = 0.0
        at_zero = gradient, curvature = self.derivatives(0)
        for _ in range(3):
            step = (gradient - RIDGE * points) / (curvature + RIDGE)
            points = max(points + min(max(step, -_LARGEST_STEP), _LARGEST_STEP), 0)
            if abs(step) < _SMALL_STEP or not points:
                break
            gradient, curvature = self.derivatives(points)
        return points, at_zero
