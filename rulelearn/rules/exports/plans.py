"""A model's way of deciding, as a few kinds of step that another language can run.

Every number and outcome is found by asking the model's own Decider about one rule at a time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from rulelearn.arrays import Bools, Floats
from rulelearn.rules.deciding import NO_ANSWER, SCORE_PLACES, Decider
from rulelearn.rules.decisions import answers_under
from rulelearn.rules.parts import Abstention, Combine, Label, Pool, Rule, RuleList
from rulelearn.rules.rule_set import RuleSet

SCALE = 10.0**SCORE_PLACES
BY_ORDER = (Combine.FIRST, Combine.TREE)


@dataclass(frozen=True)
class Answer:
    """A class, or None to abstain."""

    label: Label | None


class Step(NamedTuple):
    rules: Sequence[Rule]
    result: "Plan"


@dataclass(frozen=True)
class First:
    """The result of the first step that has a satisfied rule."""

    steps: Sequence[Step]
    otherwise: "Plan"


@dataclass(frozen=True)
class Scored:
    """The class with the highest score: the sum of its terms over `divisor`, in whole units of 1/SCALE."""

    terms: Sequence[Sequence["Plan"]]
    divisor: int
    abstention: Abstention


@dataclass(frozen=True)
class Voted:
    """The class that most members answer."""

    members: Sequence["Plan"]
    abstention: Abstention


Plan: TypeAlias = Answer | float | First | Scored | Voted


def plan_of(rule_set: RuleSet) -> First:
    """Fixed rules come first. Of classes that tie, the earliest wins."""
    fixed = [Step([rule], Answer(rule.label)) for rule in rule_set.rules if rule.fixed]
    lists = tuple(replace(one, rules=tuple(r for r in one.rules if not r.fixed)) for one in rule_set.lists)
    rest = _plan(replace(rule_set.decider, lists=lists), rule_set.abstention or Abstention())
    return First([*fixed, *rest.steps], rest.otherwise) if isinstance(rest, First) else First(fixed, rest)


def _plan(decider: Decider, abstention: Abstention) -> Plan:
    uncovered = _answer(decider, _no_rule(decider), abstention)
    members = [replace(decider, lists=(member,), pool=None) for member in decider.lists]
    combine = decider.lists[0].combine
    if abstention.costs is None and abstention.threshold == np.inf:
        return Answer(None)
    if decider.pool is Pool.VOTE:
        return Voted([_plan(member, Abstention()) for member in members], abstention)
    if decider.pool is None and combine in BY_ORDER:
        steps = [Step([rule], _answer(*_alone(decider, rule), abstention)) for rule in decider.rules]
        return First(steps, uncovered)
    if decider.pool is None and combine is Combine.STRONGEST and abstention == Abstention():
        return _strongest_first(decider, uncovered)
    by_member = [_terms(member) for member in members]
    terms = [[term for member in of_class for term in member] for of_class in zip(*by_member, strict=True)]
    scored = Scored(terms, len(members), abstention)
    if all(member.base for member in decider.lists):
        return scored
    return First([Step(decider.rules, scored)] if decider.rules else [], uncovered)


def _strongest_first(decider: Decider, uncovered: Answer) -> First:
    """The best score is one rule's or one prior's, so the rules can be tried in the order of their scores."""
    floors = _scores(decider, _no_rule(decider)).round(SCORE_PLACES)
    floor = (-floors.max(), int(floors.argmax()))
    ranks = {}
    for rule in decider.rules:
        position = decider.positions[rule.label]
        ranks[rule.number] = min(
            floor, (-_scores(*_alone(decider, rule)).round(SCORE_PLACES)[position], position)
        )
    ranked = sorted(decider.rules, key=lambda rule: ranks[rule.number])
    steps = [Step([rule], Answer(decider.classes[ranks[rule.number][1]])) for rule in ranked]
    while steps and steps[-1].result == uncovered:
        steps.pop()
    return First(steps, uncovered)


def _terms(member: Decider) -> list[list[Plan]]:
    """For each class, the terms whose sum is its score in one list."""
    (rule_list,) = member.lists
    floors = _scores(member, _no_rule(member)).tolist()
    if rule_list.combine is Combine.SUM:
        return [
            [floor, *_points(rule_list, label)] for label, floor in zip(member.classes, floors, strict=True)
        ]
    steps: list[list[tuple[Rule, float]]] = [[] for _ in floors]
    for rule in member.rules:
        for position, score in enumerate(_scores(*_alone(member, rule)).tolist()):
            if rule_list.combine is not Combine.STRONGEST or score > floors[position]:
                steps[position].append((rule, score))
    if rule_list.combine is Combine.STRONGEST:
        steps = [sorted(of_class, key=lambda step: -step[1]) for of_class in steps]
    return [
        [First([Step([rule], score) for rule, score in of_class], floor)]
        for of_class, floor in zip(steps, floors, strict=True)
    ]


def _points(rule_list: RuleList, label: Label) -> list[Plan]:
    rules = (rule for rule in rule_list.rules if rule.label == label)
    return [First([Step([rule], float(rule.weight or 0))], 0.0) for rule in rules]


def _alone(decider: Decider, rule: Rule) -> tuple[Decider, Bools]:
    """The list with just this rule in it, and a row that satisfies it."""
    return replace(decider, lists=(replace(decider.lists[0], rules=(rule,)),)), np.ones((1, 1), dtype=bool)


def _no_rule(decider: Decider) -> Bools:
    return np.zeros((len(decider.rules), 1), dtype=bool)


def _scores(decider: Decider, covers: Bools) -> Floats:
    return decider.scores(covers)[:, 0]


def _answer(decider: Decider, covers: Bools, abstention: Abstention) -> Answer:
    verdict = decider.decide(covers)
    (position,) = answers_under(abstention, verdict.answer, verdict.confidence, verdict.probabilities)
    return Answer(None if position == NO_ANSWER else decider.classes[position])
