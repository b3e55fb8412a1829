"""What a clause must gain, in nats, to be worth reading."""

from dataclasses import dataclass

import numpy as np

from rulelearn.induction.problem import Problem
from rulelearn.logic.literals import Body

# A condition must explain at least this share of its class's entropy, and need never explain more
# than that one: big tables keep short models, and a dozen examples can still teach a rule.
LEAST_SHARE, MOST_SHARE = 2e-4, 1 / 8
USUAL_ERROR = 0.2
GAMMA = 0.5
DELTA = 0.0
RMIN = 0.02
_DROPPING_AN_EXPERTS_CONDITION = 0.5
_LEAST_COST = 0.2


@dataclass(frozen=True)
class Tariff:
    """The usual price of a condition, and the part of it that a clause's first is spared."""

    price: float
    discount: float = 0.0


class Pricing:
    def __init__(self, problem: Problem, tariff: Tariff) -> None:
        self._problem, self._tariff = problem, tariff
        inside = problem.class_totals + 1e-9
        outside = inside.sum() - inside + 1e-9
        self._entropies = inside * np.log1p(outside / inside) + outside * np.log1p(inside / outside)
        self.adjust(USUAL_ERROR)

    def adjust(self, relative_error: float) -> None:
        """Where few errors are left, small patterns tend to be real; where many are, they tend to be noise."""
        price = (
            self._tariff.price
            * (min(max(relative_error, RMIN), 1) / USUAL_ERROR) ** GAMMA
            * (len(self._problem.y) / 1000) ** DELTA
        )
        self.of_condition = np.clip(
            price, LEAST_SHARE * self._entropies, MOST_SHARE * self._entropies
        ).tolist()

    def of_body(self, label: int, body: Body) -> float:
        """An expert's clause is nearly free, and one near it pays only for the changes."""
        cost = self._problem.space.cost(body) - self._tariff.discount
        for seed in self._problem.seeds.get(label, ()):
            added = tuple(part for part in body if part not in seed)
            dropped = len(seed) - (len(body) - len(added))
            cost = min(cost, self._problem.space.cost(added) + _DROPPING_AN_EXPERTS_CONDITION * dropped)
        return self.of_condition[label] * max(cost, _LEAST_COST)
