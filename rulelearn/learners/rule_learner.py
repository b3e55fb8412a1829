"""The base of every estimator whose model is a RuleSet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any

import pandas as pd

from rulelearn.arrays import Floats
from rulelearn.errors import warn
from rulelearn.learners.base import Classifier, TrainingSet
from rulelearn.logic.literals import column_tests
from rulelearn.rules.parts import Pool, RuleList
from rulelearn.rules.rule_set import RuleSet

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background


class RuleLearner(Classifier):
    """`_learn` sets `rules_`, and every answer comes from there."""

    rules_: RuleSet

    def predict(self, X: Any, background: Background | None = None) -> Any:
        """The best guess for every row. `background` gives new facts to a relational model."""
        table = self._table(X)
        return self.classes_[self.rules_.verdict(table, background).answer]

    def predict_proba(self, X: Any, background: Background | None = None) -> Floats:
        table = self._table(X)
        return self.rules_.predict_proba(table, background)

    def confidence(self, X: Any, background: Background | None = None) -> Floats:
        table = self._table(X)
        return self.rules_.confidence(table, background)

    def decide(self, X: Any, background: Background | None = None) -> pd.DataFrame:
        table = self._table(X)
        return self.rules_.decide(table, background)


def assemble(training: TrainingSet, lists: Sequence[RuleList], pool: Pool | None = None) -> RuleSet:
    """Number the rules, and give them the header that makes them a whole model."""
    numbers = count(1)
    numbered = tuple(
        replace(member, rules=tuple(replace(rule, number=next(numbers)) for rule in member.rules))
        for member in lists
    )
    used = {test.column for member in lists for rule in member.rules for test in column_tests(rule.body)}
    weights = zip(training.classes, training.class_weights.tolist(), strict=True)
    return RuleSet(
        lists=numbered,
        classes=training.classes,
        target=training.target,
        columns=tuple(column for column in training.columns if column.name in used),
        pool=pool,
        class_weights={label: weight for label, weight in weights if weight != 1},
        evidence=training.evidence,
    )


def warn_of_no_rules(reason: str) -> None:
    warn(f"No rules were learned, so every row gets the same answer: {reason}.")
