"""What the rule learners are given to work on."""

from dataclasses import dataclass
from math import inf
from time import monotonic

import numpy as np

from rulelearn.arrays import Floats, Ints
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

    `seeds` are an expert's clauses to start from, each with its class's position.
    """

    space: SearchSpace
    y: Ints
    weights: Floats
    n_classes: int
    limits: Limits
    rng: np.random.Generator
    seeds: tuple[tuple[int, Body], ...] = ()
    stochastic: bool = False
    prune: bool = True

    @property
    def class_totals(self) -> Floats:
        return np.bincount(self.y, self.weights, self.n_classes)
