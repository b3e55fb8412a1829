"""An expert's rules, `initial_rules`, in the terms of the training data."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.errors import InputError, suggestion, warn
from rulelearn.learners.base import TrainingSet
from rulelearn.logic.literals import Clause
from rulelearn.logic.printing import term_text
from rulelearn.rules.checking import misspellings
from rulelearn.rules.comparing import without_repeats
from rulelearn.rules.labelling import LabelledRows
from rulelearn.rules.parts import Label, Rule
from rulelearn.rules.reading import load_rules, parse_rules
from rulelearn.rules.rule_set import RuleSet


@dataclass(frozen=True)
class Expertise:
    """`fixed` rules are kept as they are, and the search starts from the `advice`."""

    fixed: tuple[Rule, ...] = ()
    advice: tuple[Rule, ...] = ()
    orders: tuple[Column, ...] = ()
    background_rules: tuple[Clause, ...] = ()

    @classmethod
    def of(cls, setting: Any, training: TrainingSet, relational: bool) -> Expertise:
        if setting is None:
            return cls()
        rule_set = _as_rule_set(setting)
        _check_fits(rule_set, training, relational)
        labels = _training_labels(rule_set, training)
        rules = [
            replace(
                rule, label=labels[rule.label], head=rule.head and replace(rule.head, name=training.target)
            )
            for rule in without_repeats(rule_set.rules)  # an ensemble's members repeat each other
        ]
        return cls(
            tuple(rule for rule in rules if rule.fixed),
            tuple(rule for rule in rules if not rule.fixed),
            tuple(column for column in rule_set.columns if column.kind is Kind.ORDERED),
            rule_set.background_rules,
        )

    def ordering(self, training: TrainingSet) -> TrainingSet:
        """The training set with the orders that the expert's header gives to plain categories."""
        if not self.orders:
            return training
        orders = {Column(column.name, Kind.CATEGORY): column for column in self.orders}
        return replace(training, columns=tuple(orders.get(column, column) for column in training.columns))


def _as_rule_set(setting: Any) -> RuleSet:
    if isinstance(setting, Path):
        return load_rules(setting)
    if isinstance(setting, str) and setting.endswith(".rules"):
        raise InputError(
            f"initial_rules takes text as the rules themselves. For a file, pass Path({setting!r})."
        )
    rule_set = parse_rules(setting) if isinstance(setting, str) else setting
    if not isinstance(rule_set, RuleSet):
        raise InputError(f"initial_rules must be a RuleSet, the text of one or a Path, not {setting!r}.")
    return rule_set


def _check_fits(rule_set: RuleSet, training: TrainingSet, relational: bool) -> None:
    if rule_set.rules and rule_set.relational != relational:
        raise InputError(
            "The initial rules are about the columns of a table, but this task is about relations."
            if relational
            else "The initial rules are about relations, so they need a background."
        )
    for rule in rule_set.rules:
        if rule.head is not None and len(rule.head.args) != len(training.table.names):
            raise InputError(
                f"Initial rule {rule.number} has {len(rule.head.args)} argument(s) in its head, "
                f"but the examples have {len(training.table.names)}."
                + _classes_hint(training)
                * (len(rule.head.args) == len(training.table.names) + 1)
            )
    if rule_set.relational:
        _check_clauses(rule_set, training)
    for sentence in misspellings(rule_set, training.table):
        warn(sentence)


def _classes_hint(training: TrainingSet) -> str:
    if isinstance(training.classes[0], bool):
        return ""
    classes = ", ".join(map(term_text, training.classes))
    return f" If the last is the class, start the rules with this line: @classes {classes}"


def _check_clauses(rule_set: RuleSet, training: TrainingSet) -> None:
    from rulelearn.data.relations.builtins import COMPARISONS
    from rulelearn.data.relations.goals import calls, occurrences

    rules = [
        Clause(rule.head, rule.body, f"Initial rule {rule.number}") for rule in rule_set.rules if rule.head
    ]
    for clause in (*rules, *rule_set.background_rules):
        bound = occurrences(
            [clause.head, *(goal for goal in calls(clause.body) if goal.name not in COMPARISONS)]
        )
        if unbound := [variable for variable in occurrences(clause.body) if variable not in bound]:
            raise InputError(f"{clause.place}: {unbound[0].name} is compared, but nothing gives it a value.")
    # Labels that have no name are called "class", and a theory may name its heads after the classes.
    others = {rule.head.name for rule in rules} - {training.target, *map(str, training.classes)}
    if others and training.target != "class":
        warn(f"The initial rules are about {min(others)}, and were taken as rules for {training.target}.")


def _training_labels(rule_set: RuleSet, training: TrainingSet) -> dict[Label, Label]:
    """The training class that each of the expert's stands for, however it is spelt."""
    _, one_of_each = np.unique(training.y, return_index=True)
    classes = pd.Series(training.classes, name=training.target)
    positions = LabelledRows.of(rule_set, training.table.take(one_of_each), classes).y.tolist()
    known = dict(enumerate(rule_set.classes))
    labels = {known[at]: label for at, label in zip(positions, training.classes, strict=True) if at in known}
    for rule in rule_set.rules:
        if rule.label not in labels:
            raise InputError(
                f"Initial rule {rule.number} names {rule.label!r}, which is not a class of these rows."
                f"{suggestion(rule.label, training.classes)}"
            )
    return labels
