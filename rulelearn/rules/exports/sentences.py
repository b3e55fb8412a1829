"""A model's classes and rules as English sentences."""

from collections.abc import Sequence
from functools import cached_property

from rulelearn.errors import warn
from rulelearn.logic.literals import Clause, leaves
from rulelearn.logic.terms import Compound
from rulelearn.pages.wording import listed
from rulelearn.rules.exports.conditions import Condition, column_conditions
from rulelearn.rules.exports.evidence import cases_noun, rule_tally
from rulelearn.rules.exports.glossary import GlossarySource, as_glossary, quoted_if_needed, spaced
from rulelearn.rules.exports.goals import GoalWording
from rulelearn.rules.parts import Combine, Label, Rule
from rulelearn.rules.rule_set import RuleSet


class Wording:
    """The words for one model."""

    def __init__(self, rule_set: RuleSet, glossary: GlossarySource = None) -> None:
        self.rule_set = rule_set
        self.glossary = as_glossary(glossary)
        self.columns = {column.name: column for column in rule_set.columns}
        tests = (test for rule in rule_set.rules for test in leaves(rule.body))
        used = {
            rule_set.target,
            *(test.name if isinstance(test, Compound) else test.column for test in tests),
        }
        for complaint in self.glossary.misspellings(sorted(used)):
            warn(complaint)

    def sentence(self, rule: Rule) -> str:
        """As in "Above if at least 5 hours have passed since the last dose and the meal is lunch."."""
        return sentence(*self.parts(rule))

    def definition(self, clause: Clause) -> str:
        """A background rule as a sentence."""
        goals = GoalWording(clause.head, clause.body, self.glossary)
        claim, *conditions = (condition.text for condition in goals.conditions((clause.head, *clause.body)))
        return sentence(self._opening(claim, clause.head), conditions)

    def parts(self, rule: Rule) -> tuple[str, list[str]]:
        """What the rule concludes, and its conditions."""
        conclusion, conditions = self.worded(rule)
        return conclusion, [condition.text for condition in conditions]

    def worded(self, rule: Rule) -> tuple[str, list[Condition]]:
        if rule.head is None:
            conditions = column_conditions(rule.body, self.columns, self.glossary)
            return self._points(rule, "") or self.answer(rule.label), conditions
        goals = GoalWording(rule.head, rule.body, self.glossary)
        whom = f" for {listed(map(goals.name, rule.head.args))}" if rule.head.args else ""
        conclusion = self._points(rule, whom) or self._relational_answer(rule.label, rule.head, goals, whom)
        return conclusion, goals.conditions(rule.body)

    def evidence(self, rule: Rule) -> str:
        """How often the rule was right and on which rows, or why that is not known."""
        if counts := rule_tally(rule, self.rule_set.evidence):
            return counts.sentence(self.class_name(rule.label), cases_noun(self.rule_set.evidence))
        return (
            "Not checked on any cases since the rules were edited."
            if rule.stale
            else "Not checked on any cases."
        )

    @cached_property
    def target_name(self) -> str:
        is_predicate = any(
            rule.head and rule.head.name == self.rule_set.target for rule in self.rule_set.rules
        )
        return (self.glossary.title if is_predicate else self.glossary.subject)(self.rule_set.target)

    def answer(self, label: Label) -> str:
        described = self.glossary.described(self.rule_set.target, label)
        return capitalised(described) or f"The answer is {self.class_name(label)}"

    def class_name(self, label: Label) -> str:
        if described := self.glossary.described(self.rule_set.target, label):
            return quoted_if_needed(described)
        if self.rule_set.relational and isinstance(label, bool):
            return f"{'' if label else 'not '}{self.target_name}"
        return quoted_if_needed(spaced(str(label)) if self.rule_set.relational else str(label))

    @cached_property
    def _scored(self) -> set[int]:
        lists = (member for member in self.rule_set.lists if member.combine is Combine.SUM)
        return {rule.number for member in lists for rule in member.rules if not rule.fixed}

    def _points(self, rule: Rule, whom: str) -> str:
        if rule.number not in self._scored:
            return ""
        if rule.weight is None:
            return f"Points, not yet computed, go to {self.class_name(rule.label)}{whom}"
        points = f"{abs(rule.weight):g} point{'s' * (abs(rule.weight) != 1)}"
        action = f"Add {points} to" if rule.weight >= 0 else f"Take {points} from"
        return f"{action} {self.class_name(rule.label)}{whom}"

    def _relational_answer(self, label: Label, head: Compound, goals: GoalWording, whom: str) -> str:
        claim = goals.described(head)
        if self.glossary.described(self.rule_set.target, label):
            return self.answer(label) + whom
        if claim and label is False:
            return f"It is not true that {claim}"
        if claim and (label is True or label == head.name):
            return self._opening(claim, head)
        return f"The answer{whom} is {self.class_name(label)}"

    @staticmethod
    def _opening(claim: str, head: Compound) -> str:
        """The claim as the start of a sentence. A name from the facts keeps its spelling."""
        names = tuple(term for term in head.args if isinstance(term, str))
        return claim if claim.startswith(names) else capitalised(claim)


def sentence(conclusion: str, conditions: Sequence[str]) -> str:
    return f"{conclusion} {' '.join(clauses(conditions))}."


def clauses(conditions: Sequence[str]) -> list[str]:
    return [f"{'and' if number else 'if'} {text}" for number, text in enumerate(conditions)] or [
        "in every case"
    ]


def capitalised(text: str) -> str:
    """With a capital first letter, unless the first word has capitals of its own, as "pH" does."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text
