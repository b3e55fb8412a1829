"""Which rules are the same: before and after learning, and among the members of an ensemble."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulelearn.data.tables.schema import category_text
from rulelearn.logic.literals import Comparison, Literal, Not, OneOf, leaves
from rulelearn.logic.terms import ANONYMOUS, Compound, Variable, substitute, variables_of
from rulelearn.rules.parts import Rule

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet


def meaning(rule: Rule) -> Hashable:
    """Equal for rules that differ only in the order of their conditions or the names of their variables."""
    head, conditions = _normal_form(rule)
    return category_text(rule.label), head, conditions


def without_repeats(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    """One of each set of rules that are written alike."""
    return tuple({(rule.label, rule.head, rule.body, rule.fixed): rule for rule in rules}.values())


def copies(rule_set: RuleSet) -> dict[int, dict[int, Rule]]:
    """For each rule's number, the members (counted from 1) that have the same rule, and their copies."""
    by_meaning: dict[Hashable, dict[int, Rule]] = defaultdict(dict)
    found = {}
    for member, rule_list in enumerate(rule_set.lists, start=1):
        for rule in rule_list.rules:
            found[rule.number] = by_meaning[meaning(rule)]
            found[rule.number].setdefault(member, rule)
    return found


def shared_rules(rule_set: RuleSet) -> list[list[Rule]]:
    """The copies of each rule that several members have, the most widely shared first."""
    groups = {id(group): list(group.values()) for group in copies(rule_set).values() if len(group) > 1}
    return sorted(groups.values(), key=len, reverse=True)


@dataclass(frozen=True)
class Changes:
    """What became of one rule set's rules in another. Pairs are (old, new)."""

    kept: tuple[tuple[Rule, Rule], ...]
    changed: tuple[tuple[Rule, Rule], ...]
    dropped: tuple[Rule, ...]
    added: tuple[Rule, ...]


def changes(before: RuleSet, after: RuleSet) -> Changes:
    """A rule counts as changed if a new one for its class tests at least half of the same things."""
    old, new = list(before.rules), list(after.rules)
    old_meanings, new_meanings = list(map(meaning, old)), list(map(meaning, new))
    old_traits, new_traits = list(map(_traits, old)), list(map(_traits, new))
    likenesses = [
        (2 if old_meanings[i] == new_meanings[j] else _likeness(old_traits[i], new_traits[j]), i, j)
        for i in range(len(old))
        for j in range(len(new))
        if category_text(old[i].label) == category_text(new[j].label)
    ]
    successor: dict[int, int] = {}
    for likeness, i, j in sorted(likenesses, key=lambda each: -each[0]):
        if likeness and i not in successor and j not in successor.values():
            successor[i] = j
    pairs = sorted(successor.items())
    return Changes(
        kept=tuple((old[i], new[j]) for i, j in pairs if old_meanings[i] == new_meanings[j]),
        changed=tuple((old[i], new[j]) for i, j in pairs if old_meanings[i] != new_meanings[j]),
        dropped=tuple(rule for i, rule in enumerate(old) if i not in successor),
        added=tuple(rule for j, rule in enumerate(new) if j not in successor.values()),
    )


_Traits = tuple[frozenset[Hashable], frozenset[Hashable]]


def _traits(rule: Rule) -> _Traits:
    """The columns or predicates that a rule tests, and its very conditions."""
    subjects = (leaf.name if isinstance(leaf, Compound) else leaf.column for leaf in leaves(rule.body))
    return frozenset(subjects), _normal_form(rule)[1]


def _likeness(old: _Traits, new: _Traits) -> float:
    if 2 * len(old[0] & new[0]) < max(len(old[0]), 1):
        return 0
    return sum(len(a & b) / len(a | b) for a, b in zip(old, new, strict=True)) / 2


def _normal_form(rule: Rule) -> tuple[Hashable, frozenset[Hashable]]:
    goals = sorted((leaf for leaf in leaves(rule.body) if isinstance(leaf, Compound)), key=_arithmetic_last)
    uses = Counter(
        variable for goal in [*filter(None, [rule.head]), *goals] for variable in variables_of(goal)
    )
    linking = [variable for variable, count in uses.items() if count > 1 and not variable.is_anonymous]
    names = dict.fromkeys(uses, ANONYMOUS) | {old: Variable(f"V{n}") for n, old in enumerate(linking)}
    head = rule.head and substitute(rule.head, names)
    return head, frozenset(_normal(literal, names) for literal in rule.body)


def _arithmetic_last(goal: Compound) -> tuple[bool, str]:
    return not goal.name[:1].isalpha(), goal.name


def _normal(literal: Literal, names: dict[Variable, Variable]) -> Hashable:
    match literal:
        case Not(body):
            return frozenset(_normal(inner, names) for inner in body)
        case OneOf(column, values):
            return column, "in", frozenset(map(category_text, values))
        case Comparison(column, "=", value):
            return column, "in", frozenset([category_text(value)])
        case Comparison(column, operator, value):
            return column, operator, category_text(value)
        case Compound():
            return substitute(literal, names)
    return literal
