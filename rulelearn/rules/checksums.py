"""Checksums that show whether rules were edited. Saved files hold them, so their recipes never change."""

from __future__ import annotations

import json
from base64 import urlsafe_b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import TYPE_CHECKING

from rulelearn.logic.literals import Body, Clause, column_tests, names_called
from rulelearn.logic.printing import body_text, clause_text, term_text
from rulelearn.logic.spelling import number_text
from rulelearn.rules.parts import Combine, Label, Rule, RuleList

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet

CHECK_LENGTH = 4


def rules_checksum(rule_set: RuleSet) -> str:
    """A checksum of all that decides the answers, the threshold too, but not of the certificate."""
    checker, when = Checker(rule_set), rule_set.abstention
    lists = [
        [member.combine, member.default, _by_class(member.default_counts), _by_class(member.base)]
        + [[checker.logic(rule), _numbers(rule), rule.fixed, rule.stale] for rule in member.rules]
        for member in rule_set.lists
    ]
    columns = [[column.name, column.kind] for column in rule_set.columns]
    costs = [cost for row in when.costs or () for cost in row] if when else []
    policy = _texts(when.threshold, when.referral_cost, *costs) if when else []
    weights = _by_class(rule_set.class_weights)
    return _digest([lists, rule_set.classes, rule_set.pool, columns, weights, policy]).hex()[:12]


class Checker:
    """Ties each rule's numbers to everything that they depend on."""

    def __init__(self, rule_set: RuleSet) -> None:
        self._categorical = rule_set.categorical
        self._orders = {column.name: _check(column.order) for column in rule_set.columns if column.order}
        self._helpers: dict[str, list[Clause]] = defaultdict(list)
        for clause in rule_set.background_rules:
            self._helpers[clause.head.name].append(clause)

    def checks(self, member: RuleList) -> Iterator[str | None]:
        """A short check of each rule's numbers and, last, of the default's; None where there are none.

        Where the first satisfied rule decides, counts also depend on the rules for other classes above.
        """
        above: Counter[Label | None] = Counter()
        total = 0
        for rule in member.rules:
            if rule.weight is None and rule.covered is None:
                yield None
                continue
            logic = self.logic(rule)
            yield _check([logic, _numbers(rule), total - above[rule.label]])
            if member.combine is Combine.FIRST:
                mark = int.from_bytes(_digest(logic)[:8])
                above[rule.label] += mark
                total += mark
        default = [member.default, _by_class(member.default_counts), total - above[member.default]]
        yield _check(default) if member.default_counts else None

    def logic(self, rule: Rule) -> list[object]:
        """The rule, and the orders and background rules that give it its meaning."""
        tested = (test.column for test in column_tests(rule.body))
        orders = [self._orders[name] for name in tested if name in self._orders] if self._orders else []
        head, helpers = (
            rule.head and term_text(rule.head),
            self._helpers_of(rule.body) if self._helpers else [],
        )
        return [rule.label, head, body_text(rule.body, self._categorical), orders, helpers]

    def _helpers_of(self, body: Body) -> list[str]:
        reached, waiting = set(), list(names_called(body))
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += (called for clause in self._helpers[name] for called in names_called(clause.body))
        return [clause_text(clause) for name in sorted(reached) for clause in self._helpers[name]]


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
