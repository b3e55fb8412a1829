"""One fit of a covering learner: the problem that its data poses, and the rule set that answers it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Floats, Ints, private_rng
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.problem import Limits, Problem
from rulelearn.induction.space import SearchSpace
from rulelearn.induction.tables.hints import agrees
from rulelearn.induction.tables.space import TableSpace
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.expertise import Expertise
from rulelearn.learners.rule_learner import assemble
from rulelearn.logic.literals import Body
from rulelearn.rules.parts import Combine, Label, Pool, Rule, RuleList
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.weighing import weighed

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

# A larger table is searched on a sample of about this many rows. Counts and weights use every row.
SEARCH_ROWS = 60_000
# This part of the sample is shared equally among the classes.
_EQUAL_SHARES = 0.25
# Among relations, no example counts as more than this many.
MOST_WEIGHT = 2


@dataclass(frozen=True)
class Job:
    training: TrainingSet
    expertise: Expertise
    background: Background | None
    directions: Mapping[Label, Mapping[str, int]]
    limits: Limits
    negation: bool
    prune: bool
    stochastic: bool

    def __post_init__(self) -> None:
        for rule in self.expertise.fixed:
            if not all(agrees(literal, self.directions.get(rule.label, {})) for literal in rule.body):
                raise InputError(f"Fixed rule {rule.number} runs against monotonic_cst. Change one of them.")

    def problem(self, rng: np.random.Generator) -> Problem:
        table, y, weights = self._examples
        # Scaled to Kish's effective sample size, or one heavy example would pass for many.
        scale = weights.sum() / (weights @ weights)
        if self.background is not None:  # a very rare class hardly moves that size
            scale = min(scale, MOST_WEIGHT / weights.max())
        weights = weights * scale
        if self.expertise.fixed:
            weights *= ~self._headed([RuleList(self.expertise.fixed)]).covers(table).any(axis=1)
        return Problem(
            self._space,
            y,
            weights,
            len(self.training.classes),
            rng,
            self.limits,
            self._seeds(self._space),
            self.stochastic,
            self.prune,
            row_weights=self.training.class_weights * scale,
        )

    def rule_set(self, lists: Sequence[RuleList], pool: Pool | None) -> RuleSet:
        """The whole model, from lists that are weighed."""
        return self._headed([_strongest_first(member) for member in lists], pool)

    def rules_of(self, entries: Sequence[Entry], problem: Problem) -> tuple[Rule, ...]:
        """The expert's fixed rules, and then the learned ones."""
        learned = (problem.space.rule(self.training.classes[entry.label], entry.body) for entry in entries)
        return (*self.expertise.fixed, *learned)

    def is_wrong(self, member: RuleList) -> Bools:
        """On which of the problem's examples a weighed list errs."""
        return self._answers(member) != self._examples[1]

    def only_answer(self, member: RuleList) -> int | None:
        """The class that a list gives to every example, if it does so with all the rules allowed."""
        if not member.rules or len(member.rules) < self.limits.max_rules + len(self.expertise.fixed):
            return None
        answers = self._answers(member)
        return None if np.ptp(answers) else int(answers[0])

    def scores(self, member: RuleList) -> Floats:
        """What a weighed list makes of the problem's examples: classes by examples."""
        alone = self._headed([member])
        return alone.decider.scores(alone.covers(self._examples[0]).T)

    def why_no_rules(self) -> str:
        training, limits = self.training, self.limits
        counts = np.bincount(training.y)
        if self.background is None and all(
            len(pd.unique(training.table.values(column.name))) < 2 for column in training.columns
        ):
            return "no column varies from row to row"
        if limits.min_rule_rows > counts.min():
            return f"min_rule_rows={limits.min_rule_rows} is more than the rarest class's {counts.min()} rows"
        if not self.prune:
            return (
                "no single test leads to a clause that is mostly right. Try prune=True, which looks further"
            )
        remedies = ["a higher max_literals"] * (limits.max_literals < inf)
        remedies += ["a lower min_rule_rows"] * (limits.min_rule_rows > 1)
        remedies += ["more rows", "other columns" if self.background is None else "other relations"]
        remedies += ["class_weight='balanced'"] * bool(
            counts.max() > 2 * counts.min() and np.ptp(training.class_weights) == 0
        )
        remedies += ["fewer hints"] * bool(self.directions) + ["prune=False"]
        return f"no clause tells the classes apart better than chance would. Try {', or '.join(remedies)}"

    @cached_property
    def _examples(self) -> tuple[Table, Ints, Floats]:
        """The rows to search on. A sample keeps rare classes whole, and weighs each class as all its rows."""
        table, y, class_weights = self.training.table, self.training.y, self.training.class_weights
        size = max(SEARCH_ROWS, 100 * self.limits.min_rule_rows)
        if len(y) <= size or not self.prune or self.background is not None:
            return table, y, class_weights[y]
        counts = np.bincount(y)
        chances = np.clip(size * _EQUAL_SHARES / len(counts) / counts, size / len(y), 1)
        rows = np.flatnonzero(private_rng().random(len(y)) < chances[y])
        return table.take(rows), y[rows], (class_weights / chances)[y[rows]]

    @cached_property
    def _space(self) -> SearchSpace:
        training, (table, y, _) = self.training, self._examples
        if self.background is None:
            return TableSpace(table, training.columns, y, self.negation, not self.prune, self.directions)
        from rulelearn.induction.relations.space import RelationSpace

        return RelationSpace(self.background, table, y, training.classes, training.target, self.negation)

    def _answers(self, member: RuleList) -> Ints:
        return self._headed([member]).verdict(self._examples[0]).answer

    def _seeds(self, space: SearchSpace) -> dict[int, list[Body]]:
        seeds: dict[int, list[Body]] = {}
        for rule in self.expertise.advice:
            seeds.setdefault(self.training.classes.index(rule.label), []).extend(
                filter(None, space.adopted(rule))
            )
        return seeds

    def weighed(self, member: RuleList) -> RuleList:
        """With counts and weights, and without the rules that those show to decide nothing."""
        training = self.training
        covers = self._headed([member]).covers(training.table).T
        member = weighed(member, covers, training.y, training.classes, training.class_weights)
        idle = 1 if member.combine is Combine.STRONGEST else 0
        alive = (
            rule
            for rule in member.rules
            if rule.fixed or (rule.covered and (rule.weight is None or rule.weight > idle))
        )
        return replace(member, rules=tuple(alive))

    def _headed(self, lists: Sequence[RuleList], pool: Pool | None = None) -> RuleSet:
        rule_set = assemble(self.training, lists, pool)
        if self.background is None:
            return rule_set
        from rulelearn.induction.relations.space import with_background

        return with_background(rule_set, self.background, self.training.table)


def _strongest_first(member: RuleList) -> RuleList:
    """Where order decides nothing: fixed rules, and then each class's rules by weight."""
    if member.combine is Combine.FIRST:
        return member
    classes = list(member.base)
    learned = sorted(
        (rule for rule in member.rules if not rule.fixed),
        key=lambda rule: (classes.index(rule.label), -(rule.weight or 0)),
    )
    return replace(member, rules=(*(rule for rule in member.rules if rule.fixed), *learned))
