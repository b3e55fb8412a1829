"""The rules that the members of an ensemble have in common."""

from collections import defaultdict
from collections.abc import Hashable

from rulelearn.logic.literals import Literal, Not, OneOf
from rulelearn.rules.parts import Rule
from rulelearn.rules.rule_set import RuleSet


def copies(rule_set: RuleSet) -> dict[int, dict[int, Rule]]:
    """For each rule's number, each copy of that rule by the member (counted from 1) that has it."""
    by_meaning: dict[Hashable, dict[int, Rule]] = defaultdict(dict)
    found = {}
    for member, rule_list in enumerate(rule_set.lists, start=1):
        for rule in rule_list.rules:
            found[rule.number] = by_meaning[rule.label, rule.head, frozenset(map(_unordered, rule.body))]
            found[rule.number].setdefault(member, rule)
    return found


def _unordered(literal: Literal) -> Hashable:
    if isinstance(literal, Not):
        return frozenset(map(_unordered, literal.body))
    return (literal.column, frozenset(literal.values)) if isinstance(literal, OneOf) else literal
