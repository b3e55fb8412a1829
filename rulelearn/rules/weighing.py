"""The counts and weights that rules carry, computed from the rows that they cover."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.tables.thresholds import plain_number, rounded
from rulelearn.rules.deciding import first_satisfied
from rulelearn.rules.parts import Combine, Label, Rule, RuleList
from rulelearn.rules.points import fitted_points

WEIGHT_DIGITS = 3
POINT_PLACES = 2


def logical_sufficiency(positive: Any, negative: Any, all_positive: Any, all_negative: Any) -> Any:
    """LS = ((p+1)/(P+2)) / ((n+1)/(N+2)): how much likelier the rule is to hold inside its class."""
    return (positive + 1) / (all_positive + 2) / ((negative + 1) / (all_negative + 2))


def weighed(
    rule_list: RuleList, covers: Bools, y: Ints, classes: tuple[Label, ...], class_weights: Floats
) -> RuleList:
    """The list with every count and weight computed afresh, and rounded as it will be printed.

    `covers` is the list's rules by rows. `y` holds positions in `classes`, as `class_weights` does.
    """
    if rule_list.combine in (Combine.FIRST, Combine.TREE):
        return _counted_in_order(rule_list, covers, y, classes)
    labels = np.array([classes.index(rule.label) for rule in rule_list.rules], dtype=np.intp)
    covered, correct = open_counts = _counts(covers, labels, y)
    # Rows that a fixed rule decides say nothing about the weights of the others.
    is_open = ~covers[np.array([rule.fixed for rule in rule_list.rules], dtype=bool)].any(axis=0)
    if not is_open.all() and is_open.any():
        covers, y = covers[:, is_open], y[is_open]
        open_counts = _counts(covers, labels, y)
    if rule_list.combine is Combine.SUM:
        weights, base = _points(covers, labels, y, class_weights)
    else:
        weights, base = _sufficiencies(*open_counts, labels, y, class_weights)
    rules = tuple(
        replace(rule, weight=rule.weight if rule.fixed else weight, covered=n, correct=right, stale=False)
        for rule, weight, n, right in zip(
            rule_list.rules, weights, covered.tolist(), correct.tolist(), strict=True
        )
    )
    default = classes[int(np.argmax(base))]
    return replace(rule_list, rules=rules, base=dict(zip(classes, base, strict=True)), default=default)


def _counts(covers: Bools, labels: Ints, y: Ints) -> tuple[Ints, Ints]:
    correct = [np.count_nonzero(cover & (y == label)) for cover, label in zip(covers, labels, strict=True)]
    return np.array(list(map(np.count_nonzero, covers)), dtype=int), np.array(correct, dtype=int)


def _sufficiencies(
    covered: Ints, correct: Ints, labels: Ints, y: Ints, class_weights: Floats
) -> tuple[list[float], list[float]]:
    totals = np.bincount(y, minlength=len(class_weights))
    sufficiencies = logical_sufficiency(correct, covered - correct, totals[labels], len(y) - totals[labels])
    sufficiencies = np.where(covered > 0, sufficiencies, 1)  # no rows, no evidence
    priors = np.maximum(totals, 0.5) * class_weights  # a class that these rows lack stays possible
    return _printable(sufficiencies), _printable(priors / priors.sum())


def _points(covers: Bools, labels: Ints, y: Ints, class_weights: Floats) -> tuple[list[float], list[float]]:
    weights = (class_weights / class_weights[y].mean())[y]
    points, base = fitted_points(covers, labels, y, weights, len(class_weights))
    return (
        [plain_number(round(number, POINT_PLACES)) for number in points.tolist()],
        [plain_number(round(number, POINT_PLACES)) for number in (base - base.min()).tolist()],
    )


def _printable(numbers: Floats) -> list[float]:
    return [plain_number(rounded(number, WEIGHT_DIGITS)) for number in numbers.tolist()]


def _counted_in_order(rule_list: RuleList, covers: Bools, y: Ints, classes: tuple[Label, ...]) -> RuleList:
    order = np.argsort([not rule.fixed for rule in rule_list.rules], kind="stable")
    deciding = np.append(order, len(order))[first_satisfied(covers[order])]
    counts = np.bincount(deciding * len(classes) + y, minlength=(len(order) + 1) * len(classes))
    *by_rule, default = (
        {label: count for label, count in zip(classes, row, strict=True) if count}
        for row in counts.reshape(-1, len(classes)).tolist()
    )
    rules = tuple(map(_with_counts, rule_list.rules, by_rule))
    return replace(rule_list, rules=rules, default_counts=None if rule_list.default is None else default)


def _with_counts(rule: Rule, counts: Mapping[Label, int]) -> Rule:
    covered, correct = sum(counts.values()), counts.get(rule.label, 0)
    return replace(rule, covered=covered, correct=correct, class_counts=counts, stale=False)
