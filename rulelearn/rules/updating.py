"""The same rules, with counts and weights from other rows."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rulelearn.arrays import Bools, Floats
from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError, warn
from rulelearn.logic.literals import column_tests, values_of
from rulelearn.rules.evaluating import checked_rows
from rulelearn.rules.fingerprints import fingerprint
from rulelearn.rules.labelling import UPDATE_MARK, LabelledRows
from rulelearn.rules.parts import Combine, Evidence, Label, RuleList
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.weighing import weighed

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background


def updated(rule_set: RuleSet, X: Any, y: Any, background: Background | None = None) -> RuleSet:
    """The model with every count, weight and prior computed from these rows. Rules and comments stay."""
    rows = checked_rows(rule_set, X, y)
    _check_classes(rows)
    names = dict(zip(rule_set.classes, rows.classes, strict=False))
    class_weights = {names[label]: weight for label, weight in rule_set.class_weights.items()}
    weights = np.array([class_weights.get(label, 1) for label in rows.classes], dtype=float)
    ends = np.cumsum([len(member.rules) for member in rule_set.lists])
    covers = np.split(rule_set.covers(rows.table, background).T, ends[:-1])
    lists = tuple(
        _reweighed(_relabelled(member, names), part, rows, weights)
        for member, part in zip(rule_set.lists, covers, strict=True)
    )
    result = replace(
        rule_set,
        lists=lists,
        classes=rows.classes,
        class_weights=class_weights,
        columns=(*rule_set.columns, *_orders_relied_on(rule_set, rows.table)),
        evidence=_evidence(rows),
    )
    if rule_set.certificate and not result.certificate:
        warn("The weights have changed, so the certificate of accuracy is void. Renew it on fresh rows.")
    return result.without_void_certificate()


def _check_classes(rows: LabelledRows) -> None:
    rule_set, present = rows.rule_set, [label for label, count in rows.class_counts.items() if count]
    if len(present) < 2:
        raise InputError(f"Every row is {present[0]!r}. Rules are weighed on rows of at least two classes.")
    added = rows.classes[len(rule_set.classes) :]
    if added and rule_set.abstention and rule_set.abstention.costs:
        raise InputError(f"The rows have the class {added[0]!r}. Add it to @classes and to @costs first.")


def _reweighed(member: RuleList, covers: Bools, rows: LabelledRows, class_weights: Floats) -> RuleList:
    """A default that was written without priors or base points is the expert's own choice."""
    result = weighed(member, covers, rows.y, rows.classes, class_weights)
    if member.base or member.default in (None, result.default):
        return result
    if member.combine is Combine.STRONGEST:
        return replace(result, base={}, default=member.default)
    warn(f"The base points make {result.default!r} the default, in place of {member.default!r}.")
    return result


def _relabelled(member: RuleList, names: dict[Label, Label]) -> RuleList:
    rules = tuple(replace(rule, label=names[rule.label]) for rule in member.rules)
    return replace(member, rules=rules, default=None if member.default is None else names[member.default])


def _evidence(rows: LabelledRows) -> Evidence:
    before, learned_from = rows.rule_set.evidence, rows.were_learned_from()
    latest = fingerprint(rows.table, rows.y, rows.classes)
    training = (before.fingerprint.partition(UPDATE_MARK)[0] if before else "") or latest * learned_from
    marks = training if latest == training else training + UPDATE_MARK + latest
    return Evidence(rows.class_counts, not learned_from, marks)


def _orders_relied_on(rule_set: RuleSet, table: Table) -> Iterator[Column]:
    """The orders that so far only the data has given, so that the saved file works without them."""
    declared = {column.name for column in rule_set.columns}
    named: dict[str, set[str]] = {}
    for test in (test for rule in rule_set.rules for test in column_tests(rule.body)):
        if test.column not in declared:
            named.setdefault(test.column, set()).update(map(category_text, values_of(test)))
    for name, categories in named.items():
        column = table.describe(name)
        if column and column.kind is Kind.ORDERED and categories <= set(column.order):
            yield column
