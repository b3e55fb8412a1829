"""The base of FOIL, HYDRA and the scorecard: their settings, and the way from data to a rule set."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.utils import check_random_state

from rulelearn.induction.problem import Limits, Problem
from rulelearn.induction.space import SearchSpace
from rulelearn.induction.tables.space import TableSpace
from rulelearn.learners.base import TrainingSet, check_number
from rulelearn.learners.directions import column_directions
from rulelearn.learners.rule_learner import RuleLearner, assemble
from rulelearn.rules.parts import Label, Pool, RuleList
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.weighing import weighed

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background


class CoveringLearner(RuleLearner):
    def __init__(
        self,
        *,
        max_rules: int | None = None,
        max_literals: int | None = None,
        min_rule_rows: int = 1,
        prune: bool = True,
        negation: bool = True,
        pos_label: Label | None = None,
        initial_rules: RuleSet | str | None = None,
        monotonic_cst: Mapping[Any, int] | Sequence[int] | None = None,
        background: Background | None = None,
        stochastic: bool = False,
        time_limit: float | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: Any = None,
    ) -> None:
        self.max_rules = max_rules
        self.max_literals = max_literals
        self.min_rule_rows = min_rule_rows
        self.prune = prune
        self.negation = negation
        self.pos_label = pos_label
        self.initial_rules = initial_rules
        self.monotonic_cst = monotonic_cst
        self.background = background
        self.stochastic = stochastic
        self.time_limit = time_limit
        self.class_weight = class_weight
        self.random_state = random_state

    def _learn(self, training: TrainingSet) -> None:
        problem = self._problem(training)
        self.rules_ = self._finished(training, [self._induce(problem, training)])

    def _induce(self, problem: Problem, training: TrainingSet) -> RuleList:
        """The rules, still without their counts and weights."""
        raise NotImplementedError

    def _problem(self, training: TrainingSet) -> Problem:
        weights = training.class_weights[training.y]
        seed = check_random_state(self.random_state).randint(2**31) if self.stochastic else 0
        return Problem(
            self._space(training),
            training.y,
            weights / weights.mean(),
            len(training.classes),
            self._limits(),
            np.random.default_rng(seed),
            stochastic=self.stochastic,
            prune=self.prune,
        )

    def _limits(self) -> Limits:
        check_number("max_rules", self.max_rules, 1, optional=True)
        check_number("max_literals", self.max_literals, 1, optional=True)
        check_number("min_rule_rows", self.min_rule_rows, 1)
        check_number("time_limit", self.time_limit, 0, whole=False, optional=True)
        deadline = inf if self.time_limit is None else monotonic() + self.time_limit
        return Limits(self.max_rules or inf, self.max_literals or inf, self.min_rule_rows, deadline)

    def _space(self, training: TrainingSet) -> SearchSpace:
        if self.background is not None:
            from rulelearn.induction.relations.space import RelationSpace

            return RelationSpace(
                self.background,
                training.table,
                training.y,
                training.classes,
                training.target,
                negation=self.negation,
            )
        directions = []
        if self.monotonic_cst is not None:
            hints = column_directions(self.monotonic_cst, training.table)
            positive = 1 if self.pos_label is None else training.position_of(self.pos_label, "pos_label")
            directions = [
                {name: sign if label == positive else -sign for name, sign in hints.items()}
                for label in range(2)
            ]
        return TableSpace(training.table, training.columns, self.negation, not self.prune, directions)

    def _finished(
        self, training: TrainingSet, lists: Sequence[RuleList], pool: Pool | None = None
    ) -> RuleSet:
        rule_set = assemble(training, lists, pool)
        if self.background is not None:
            from rulelearn.induction.relations.space import with_background

            rule_set = with_background(rule_set, self.background, training.table)
        ends = np.cumsum([len(member.rules) for member in lists])[:-1]
        covers = np.split(rule_set.covers(training.table).T, ends)
        return replace(
            rule_set,
            lists=tuple(
                weighed(member, part, training.y, training.classes, training.class_weights)
                for member, part in zip(rule_set.lists, covers, strict=True)
            ),
        )
