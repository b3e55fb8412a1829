"""What the rule learners are given to work on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from time import monotonic

import numpy as np

from rulelearn.arrays import Floats, Ints, sums_by
from rulelearn.induction.space import SearchSpace
from rulelearn.logic.literals import Body


@dataclass(frozen=True)
class Limits:
    max_rules: float = inf
    max_literals: float = inf
    min_rule_rows: int = 1
    deadline: float = inf

    @property
    def time_is_up(self) -> bool:
        return monotonic() > self.deadline


@dataclass(frozen=True)
class Problem:
    """`y` holds class positions, and runs beside `weights` and the space's examples.

    `seeds` are an expert's clauses, by class. `in_ensemble` asks for a quick, lightly pruned model.
    The class `spared` gets no clauses of its own. `row_weights` is what one row of each class weighs.
    """

    space: SearchSpace
    y: Ints
    weights: Floats
    n_classes: int
    rng: np.random.Generator
    limits: Limits = Limits()
    seeds: Mapping[int, Sequence[Body]] = field(default_factory=dict)
    stochastic: bool = False
    prune: bool = True
    in_ensemble: bool = False
    spared: int | None = None
    row_weights: Floats | None = None

    @property
    def class_totals(self) -> Floats:
        return sums_by(self.y, self.weights, self.n_classes)

    @property
    def labels(self) -> list[int]:
        return [label for label in range(self.n_classes) if label != self.spared]

    def for_member(self, rng: np.random.Generator, attention: Floats) -> "Problem":
        """The problem as a member of an ensemble sees it, with the total weight spread by `attention`."""
        weights = self.weights * attention
        weights *= self.weights.sum() / (weights.sum() or 1)
        return replace(self, rng=rng, weights=weights, in_ensemble=True)

    def allows(self, body: Body) -> bool:
        return self.limits.max_literals == inf or self.space.n_conditions(body) <= self.limits.max_literals
