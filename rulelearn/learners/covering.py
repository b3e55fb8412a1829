"""The base of FOIL, HYDRA and the scorecard: their settings, and the way from data to a rule set."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import numpy as np

from rulelearn.errors import InputError, warn
from rulelearn.induction.problem import Limits, Problem
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.directions import column_directions
from rulelearn.learners.expertise import Expertise
from rulelearn.learners.grounding import grounded
from rulelearn.learners.job import Job
from rulelearn.learners.rule_learner import RuleLearner, warn_of_no_rules
from rulelearn.learners.settings import check_choice, check_number, random_state_of
from rulelearn.rules.parts import Label, Pool, RuleList
from rulelearn.rules.rule_set import RuleSet

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background


class CoveringLearner(RuleLearner):
    """A learner supplies `_induce`. The settings are described in docs/api.md."""

    def __init__(
        self,
        *,
        max_rules: int | None = None,
        max_literals: int | None = None,
        min_rule_rows: int = 1,
        prune: bool = True,
        negation: bool = True,
        pos_label: Label | None = None,
        initial_rules: RuleSet | str | Path | None = None,
        monotonic_cst: Mapping[Any, int] | Sequence[int] | None = None,
        background: Background | None = None,
        stochastic: bool = False,
        time_limit: float | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: Any = 0,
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
        job = self._job(training)
        problem = job.problem(self._rng())
        rule_list = grounded(job, problem, self._induce)
        # A tight limit can go wholly to the class that is the answer anyway.
        if (only := job.only_answer(rule_list)) is not None:
            problem.space.restart()
            other = grounded(job, replace(problem, spared=only), self._induce)
            if job.only_answer(other) is None:
                rule_list = other
            else:
                warn(f"Within max_rules={self.max_rules}, every training row gets the same answer. Raise it.")
        self.rules_ = self._finished(job, [rule_list])

    def _induce(self, job: Job, problem: Problem) -> RuleList:
        """The rules, still without their numbers, counts and weights."""
        raise NotImplementedError

    def _rng(self) -> np.random.Generator:
        return np.random.default_rng(random_state_of(self.random_state).randint(2**31 - 1))

    def _job(self, training: TrainingSet) -> Job:
        for name in ("prune", "negation", "stochastic"):
            check_choice(name, getattr(self, name), (True, False))
        background = self.background
        if background is not None:
            from rulelearn.data.relations.background import checked_background
            from rulelearn.induction.relations.skew import default_class_weights

            background = checked_background(background)
            if self.class_weight is None:
                training = replace(training, class_weights=default_class_weights(training.y))
        expertise = Expertise.of(self.initial_rules, training, relational=background is not None)
        if background is not None and expertise.background_rules:
            background = background.with_rules(expertise.background_rules)
        return Job(
            expertise.ordering(training),
            expertise,
            background,
            self._directions(training),
            self._limits(len(expertise.fixed)),
            self.negation,
            self.prune,
            self.stochastic,
        )

    def _limits(self, n_fixed: int) -> Limits:
        check_number("max_rules", self.max_rules, 1, optional=True)
        if n_fixed > (self.max_rules or inf):
            raise InputError(f"The {n_fixed} fixed rules alone are more than max_rules={self.max_rules}.")
        check_number("max_literals", self.max_literals, 1, optional=True)
        check_number("min_rule_rows", self.min_rule_rows, 1)
        check_number("time_limit", self.time_limit, 0, whole=False, optional=True)
        deadline = inf if self.time_limit is None else monotonic() + self.time_limit
        return Limits(
            (self.max_rules or inf) - n_fixed, self.max_literals or inf, self.min_rule_rows, deadline
        )

    def _directions(self, training: TrainingSet) -> dict[Label, dict[str, int]]:
        """For each class in order, the way in which each hinted column may favour it."""
        positive = 1 if self.pos_label is None else training.position_of(self.pos_label, "pos_label")
        hints = column_directions(self.monotonic_cst, training.table)
        if hints and (len(training.classes) > 2 or self.background is not None):
            raise InputError("monotonic_cst needs a table with two classes, one of them pos_label.")
        opposite = {name: -direction for name, direction in hints.items()}
        return {
            label: hints if at == positive else opposite for at, label in enumerate(training.classes) if hints
        }

    def _finished(self, job: Job, lists: Sequence[RuleList], pool: Pool | None = None) -> RuleSet:
        ran_out = job.limits.time_is_up
        rule_set = job.rule_set(lists, pool)
        if ran_out:
            warn(f"The time limit of {self.time_limit:g} s was reached. This is the best model found so far.")
        if not rule_set.rules:
            warn_of_no_rules("the time ran out first" if ran_out else job.why_no_rules())
        return rule_set
