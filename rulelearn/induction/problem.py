"""What the rule learners are given to work on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from time import monotonic

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.induction.space import SearchSpace
from rulelearn.logic.literals import Body

ROW_SHARE = 0.7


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

    @property
    def class_totals(self) -> Floats:
        return np.bincount(self.y, self.weights, self.n_classes)

    def for_member(self, rng: np.random.Generator) -> "Problem":
        """The problem as one member of an ensemble sees it, with each example's weight drawn anew."""
        drawn = (
            rng.random(len(self.y)) < ROW_SHARE
            if ROW_SHARE < 2
            else rng.gamma(ROW_SHARE - 1, 1 / (ROW_SHARE - 1), len(self.y))
        )
        return replace(self, rng=rng, weights=self.weights * drawn, in_ensemble=True)

    def allows(self, body: Body) -> bool:
        return self.space.n_conditions(body) <= self.limits.max_literals
