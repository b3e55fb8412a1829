"""Diabetes rules in a patient's words."""

import math
from collections.abc import Iterable

from rulelearn.diabetes.attributes import ATTRIBUTES, attribute_words
from rulelearn.diabetes.findings import RuleEvidence
from rulelearn.diabetes.questions import Question
from rulelearn.diabetes.reporting.sentences import duration, words
from rulelearn.logic.literals import Comparison, column_tests
from rulelearn.rules.exports.conditions import BOUND_WORDS, Condition
from rulelearn.rules.exports.glossary import Entry
from rulelearn.rules.exports.sentences import Wording, capitalised
from rulelearn.rules.parts import Rule
from rulelearn.rules.rule_set import RuleSet

_CHANGES = {
    "change_15m": "in the last 15 minutes",
    "change_1h": "in the last hour",
    "trend": "between the last two readings",
}


class RuleWords(Wording):
    """Says "fell by more than 7" for a change of less than -7, and "51 minutes" for 0.85 hours."""

    def __init__(self, question: Question, rules: RuleSet) -> None:
        ahead = f" in {duration(question.horizon)}" if question.horizon else ""
        answers = {question.yes: words(question).yes + ahead, question.no: words(question).no + ahead}
        if question.name != "mean":  # such a rule may be worth knowing though it is wrong more often than not
            answers[question.yes] = f"a {answers[question.yes]} is more likely"
        entries = attribute_words(question.unit.name, question.horizon)
        super().__init__(rules, entries | {rules.target: Entry(values=answers)})

    def worded(self, rule: Rule) -> tuple[str, list[Condition]]:
        conclusion, conditions = super().worded(rule)
        return conclusion, [each._replace(text=self._plainer(each) or each.text) for each in conditions]

    def terms(self, shown: Iterable[RuleEvidence]) -> list[str]:
        """What the less obvious attributes in these rules mean."""
        used = {test.column for each in shown for test in column_tests(each.rule.body)}
        explained = (each for name, each in ATTRIBUTES.items() if name in used and each.meaning)
        return [f"{capitalised(each.description)} is {each.meaning}." for each in explained]

    def _plainer(self, condition: Condition) -> str:
        match condition.literals:
            case [Comparison(name, "<" | ">=" as operator, int() | float() as bound)]:
                entry = self.glossary[name]
                if name in _CHANGES:
                    return f"glucose {_change(operator, bound, entry.unit)} {_CHANGES[name]}"
                if entry.unit == "hours" and bound > 0 and bound % 1:
                    return entry.sentence.format(BOUND_WORDS[operator].format(duration(_minutes(bound))))
        return ""


def _minutes(hours: float) -> int:
    """The fewest whole minutes that reach the bound, in a table whose hours have two decimals."""
    return math.ceil(60 * (math.ceil(round(100 * hours, 6)) - 0.5) / 100)


def _change(operator: str, bound: float, unit: str) -> str:
    size = f"{abs(bound):g} {unit}"
    if bound == 0:
        return "fell" if operator == "<" else "did not fall"
    if bound > 0:
        return f"did not rise by as much as {size}" if operator == "<" else f"rose by at least {size}"
    return f"fell by more than {size}" if operator == "<" else f"did not fall by more than {size}"
