"""Checksums that show whether rules were edited. Saved files hold them, so their recipes never change."""

from __future__ import annotations

import json
from base64 import urlsafe_b64encode
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from hashlib import sha256
from typing import TYPE_CHECKING

from rulelearn.logic.printing import body_text, term_text
from rulelearn.logic.spelling import number_text
from rulelearn.rules.parts import Combine, Label, Rule, RuleList

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet

CHECK_LENGTH = 4


def rules_checksum(rule_set: RuleSet) -> str:
    """A checksum of all that decides the answers, the threshold too, but not of the certificate."""
    categorical, when = rule_set.categorical, rule_set.abstention
    lists = [
        [member.combine, member.default, _by_class(member.default_counts), _by_class(member.base)]
        + [[_logic(rule, categorical), _numbers(rule), rule.fixed, rule.stale] for rule in member.rules]
        for member in rule_set.lists
    ]
    columns = [[column.name, column.kind, column.order] for column in rule_set.columns]
    background = [[term_text(clause.head), body_text(clause.body)] for clause in rule_set.background_rules]
    costs = [cost for row in when.costs or () for cost in row] if when else []
    policy = _texts(when.threshold, when.referral_cost, *costs) if when else []
    weights = _by_class(rule_set.class_weights)
    return _digest([lists, rule_set.classes, rule_set.pool, columns, background, weights, policy]).hex()[:12]


def checks(member: RuleList, categorical: Container[str]) -> Iterator[str | None]:
    """A short check of each rule's numbers and, last, of the default's; None where there are none.

    Where the first satisfied rule decides, counts also depend on the rules for other classes above.
    """
    above: Counter[Label | None] = Counter()
    for rule in member.rules:
        if rule.weight is None and rule.covered is None:
            yield None
            continue
        logic = _logic(rule, categorical)
        yield _check([logic, _numbers(rule), above.total() - above[rule.label]])
        if member.combine is Combine.FIRST:
            above[rule.label] += int.from_bytes(_digest(logic)[:8])
    default = [member.default, _by_class(member.default_counts), above.total() - above[member.default]]
    yield _check(default) if member.default_counts else None


def _logic(rule: Rule, categorical: Container[str]) -> list[object]:
    return [rule.label, rule.head and term_text(rule.head), body_text(rule.body, categorical)]


def _numbers(rule: Rule) -> list[object]:
    others = {label: n for label, n in (rule.class_counts or {}).items() if n and label != rule.label}
    return [*_texts(rule.weight, rule.covered, rule.correct), _by_class(others) if len(others) > 1 else []]


def _by_class(numbers: Mapping[Label, float] | None) -> list[list[str]]:
    return sorted([str(label), number_text(number)] for label, number in (numbers or {}).items() if number)


def _texts(*numbers: float | None) -> list[str]:
    return ["" if number is None else number_text(number) for number in numbers]


def _check(value: object) -> str:
    return urlsafe_b64encode(_digest(value)).decode()[:CHECK_LENGTH]


def _digest(value: object) -> bytes:
    return sha256(json.dumps(value).encode()).digest()
