"""A scorecard's points: the multinomial logistic fit in which each rule speaks for one class."""

from dataclasses import dataclass

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints, sums_by
from rulelearn.rules.matching import row_groups

# Points have a normal prior with this precision. The base points' is only enough to pin down their sum.
RIDGE = 0.5
_BASE_RIDGE = 1e-2
# The Hessian is summed in single precision, and this outweighs its rounding errors.
_ROUNDING = 1e-6
# Damping keeps a step to about this many points, as a full Newton step can overshoot far.
_TRUSTED_STEP = 8
_MOST_STEPS = 50
_BATCH_CELLS = 1 << 22


def fitted_points(
    covers: Bools, labels: Ints, y: Ints, weights: Floats, n_classes: int
) -> tuple[Floats, Floats]:
    """Each rule's points, none below zero, and each class's base points."""
    fit = PointsFit.of(covers, labels, y, weights, n_classes)
    points = fit.solve(np.zeros(len(fit.labels)), tolerance=1e-2)
    return points[n_classes:], points[:n_classes]


@dataclass(frozen=True)
class PointsFit:
    """Rows grouped by the rules that they satisfy. The base points are the first rules, and cover all.

    `covers` is rules by groups, and `counts` is classes by groups.
    """

    covers: Bools
    labels: Ints
    counts: Floats
    group: Ints

    @classmethod
    def of(cls, covers: Bools, labels: Ints, y: Ints, weights: Floats, n_classes: int) -> "PointsFit":
        group, representatives = row_groups(covers)
        size = len(representatives)
        counts = sums_by(y * size + group, weights, n_classes * size).reshape(n_classes, size)
        everywhere = np.ones((n_classes, size), dtype=bool)
        grouped = np.concatenate([everywhere, covers.take(representatives, axis=1)])
        return cls(grouped, np.append(np.arange(n_classes), labels), counts, group)

    def solve(self, points: Floats, tolerance: float) -> Floats:
        """Projected Newton steps until one promises less than `tolerance`."""
        is_base = np.arange(len(points)) < len(self.counts)
        ridge, floor = np.where(is_base, _BASE_RIDGE, RIDGE), np.where(is_base, -np.inf, 0)
        loss, probabilities = self._loss(points, ridge)
        for _ in range(_MOST_STEPS):
            gradient, hessian = self._derivatives(probabilities)
            gradient += ridge * points
            damping = np.abs(gradient) / _TRUSTED_STEP + _ROUNDING * np.abs(hessian).max()
            hessian += np.diag(ridge + damping)
            free = (points > floor) | (gradient < 0)
            step = np.zeros(len(points))
            step[free] = np.linalg.solve(hessian[free][:, free], -gradient[free])
            before, promise = loss, -gradient @ step / 2
            for length in 0.5 ** np.arange(20):
                trial = np.maximum(points + length * step, floor)
                loss, probabilities = self._loss(trial, ridge)
                if loss <= before:
                    break
            points = trial
            if promise < tolerance:
                break
        return points

    def probabilities(self, points: Floats) -> Floats:
        return self._loss(points, np.zeros(len(points)))[1]

    def _loss(self, points: Floats, ridge: Floats) -> tuple[float, Floats]:
        scores = np.zeros(self.counts.shape)
        for label, cover, value in zip(self.labels.tolist(), self.covers, points.tolist(), strict=True):
            scores[label] += value * cover
        scores -= scores.max(axis=0)
        raised = np.exp(scores)
        total = raised.sum(axis=0)
        log_loss = self.counts.sum(axis=0) @ np.log(total) - np.vdot(self.counts, scores)
        return float(log_loss + ridge @ points**2 / 2), raised / total

    def _derivatives(self, probabilities: Floats) -> tuple[Floats, Floats]:
        """g[r] = sum of x_r (p_r - y_r), and H[r, s] = sum of x_r x_s p_r ([same class] - p_s)."""
        n_rules, sizes = len(self.labels), self.counts.sum(axis=0)
        gradient, hessian = np.zeros(n_rules), np.zeros((n_rules, n_rules))
        of_class = [np.flatnonzero(self.labels == label) for label in range(len(self.counts))]
        batch = max(_BATCH_CELLS // n_rules, 1)
        for start in range(0, len(sizes), batch):
            part = slice(start, start + batch)
            scaled = (
                self.covers[:, part]
                * (probabilities[:, part] * np.sqrt(sizes[part])).astype(np.float32)[self.labels]
            )
            hessian -= scaled @ scaled.T
            for label, rules in enumerate(of_class):
                covers, expected = (
                    self.covers[rules, part].astype(float),
                    probabilities[label, part] * sizes[part],
                )
                gradient[rules] += covers @ (expected - self.counts[label, part])
                hessian[rules[:, None], rules] += covers * expected @ covers.T
        return gradient, hessian
