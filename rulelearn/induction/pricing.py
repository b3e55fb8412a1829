"""What a clause must gain, in nats, to be worth reading."""

from dataclasses import dataclass

import numpy as np

from rulelearn.induction.problem import Problem
from rulelearn.logic.literals import Body

# A condition must explain at least this share of its class's entropy, and need never explain more
# than that one, so that a dozen examples can still teach a rule.
LEAST_SHARE, MOST_SHARE = 2e-4, 1 / 8
# The tariff is for a model with this share of the baseline's errors. Below the least, prices stop falling.
USUAL_ERROR, LEAST_ERROR = 0.2, 0.02
# A reader hardly minds this many conditions.
SHORT_MODEL = 10
# Prices follow the errors, and the number of classes up to MANY_CLASSES, to these powers.
NOISE_BY_ERRORS, GROWTH_BY_ERRORS, NOISE_BY_CLASSES = 0.3, 0.5, -0.25
MANY_CLASSES = 12
_DROPPING_AN_EXPERTS_CONDITION = 0.5
_LEAST_COST = 0.2


@dataclass(frozen=True)
class Tariff:
    """A condition has two prices, and the higher is charged.

    `noise` is in nats, and keeps chance patterns out. `growth` is the share of a class's entropy that
    making the model e times larger must explain, and keeps the models of big tables short.
    A clause's first condition is spared the part `discount`. With `per_condition`, new clauses compete
    by their profit per condition, which favours short ones.
    """

    noise: float
    growth: float
    discount: float = 0.0
    per_condition: bool = False


class Pricing:
    def __init__(self, problem: Problem, tariff: Tariff) -> None:
        self._problem, self.tariff = problem, tariff
        inside = problem.class_totals + 1e-9
        outside = inside.sum() - inside + 1e-9
        self._entropies = inside * np.log1p(outside / inside) + outside * np.log1p(inside / outside)
        # Among more classes, a chance pattern is less likely to name the right one.
        self._usual = tariff.noise * (min(problem.n_classes, MANY_CLASSES) / 2) ** NOISE_BY_CLASSES
        if problem.n_classes > 2 and problem.row_weights is not None:
            # One heavy class shrinks all other rows, but not the evidence that parts their classes.
            self._usual = self._usual * np.minimum(problem.row_weights, 1)
        self._of_noise = self._usual
        self._growth = tariff.growth
        self.note_size(0)

    def note_errors(self, relative_error: float) -> None:
        """Where few errors are left, small patterns tend to be real; where many are, to be noise."""
        errors = min(max(relative_error, LEAST_ERROR), 1) / USUAL_ERROR
        self._of_noise = self._usual * errors**NOISE_BY_ERRORS
        self._growth = self.tariff.growth * min(errors, 1) ** GROWTH_BY_ERRORS

    def note_size(self, n_conditions: int) -> None:
        share = max(self._growth / (n_conditions + SHORT_MODEL), LEAST_SHARE)
        prices = np.maximum(self._of_noise, share * self._entropies)
        self.of_condition = np.minimum(prices, MOST_SHARE * self._entropies).tolist()

    def of_body(self, label: int, body: Body) -> float:
        """An expert's clause is nearly free, and one near it pays only for the changes."""
        cost = self._problem.space.cost(body) - self.tariff.discount
        for seed in self._problem.seeds.get(label, ()):
            added = tuple(part for part in body if part not in seed)
            dropped = len(seed) - (len(body) - len(added))
            cost = min(cost, self._problem.space.cost(added) + _DROPPING_AN_EXPERTS_CONDITION * dropped)
        return self.of_condition[label] * max(cost, _LEAST_COST)
