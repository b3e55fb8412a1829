"""A rule's sentence and evidence, with the values or facts of the rows that satisfy it."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat

import numpy as np
import pandas as pd

from rulelearn.arrays import Ints
from rulelearn.data.relations.background import Background
from rulelearn.data.relations.builtins import BUILTINS
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table
from rulelearn.data.tables.thresholds import rounded
from rulelearn.logic.literals import Body, column_tests, values_of
from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import Compound
from rulelearn.pages.wording import listed
from rulelearn.rules.exports.conditions import OR_MISSING, Condition
from rulelearn.rules.exports.goals import GoalWording
from rulelearn.rules.exports.sentences import Wording, sentence
from rulelearn.rules.proving import proof

_SHORT_DIGITS = 6


class ValueFiller:
    """As in "age is at least 30 (here 41)"."""

    def __init__(self, wording: Wording, table: Table) -> None:
        self._wording, self._table = wording, table
        self._cells = cache(self._cells_in_words)

    def sentences(self, position: int, rows: Ints) -> list[str]:
        rule = self._wording.rule_set.rules[position]
        (conclusion, conditions), evidence = self._wording.worded(rule), self._wording.evidence(rule)
        filled = [self._filled(condition, rows) for condition in conditions]
        by_row = zip(*filled, strict=True) if filled else repeat((), len(rows))
        return [f"{sentence(conclusion, texts)} {evidence}" for texts in by_row]

    def _filled(self, condition: Condition, rows: Ints) -> list[str]:
        text, names = (
            condition.text,
            list(dict.fromkeys(test.column for test in column_tests(condition.literals))),
        )
        start = f"{text[:-1]}; here" if text.endswith(OR_MISSING) else f"{text} (here"
        if len(names) == 1:
            cells = self._cells(names[0])[rows]
            return [text if text.endswith(f" is {cell}") else f"{start} {cell})" for cell in cells]
        subject = self._wording.glossary.subject
        named = [[f"{subject(name)} is {cell}" for cell in self._cells(name)[rows]] for name in names]
        return [f"{start} {listed(cells)})" for cells in zip(*named, strict=True)]

    def _cells_in_words(self, name: str) -> np.ndarray:
        column = self._wording.columns.get(name) or self._table.describe(name) or Column(name, Kind.CATEGORY)
        codes, values = (
            self._numbers(column) if column.kind is Kind.NUMBER else self._table.categories(column)
        )
        words = [self._wording.glossary.value(name, value) for value in values]
        return np.array([*words, "missing"], dtype=object)[codes]

    def _numbers(self, column: Column) -> tuple[Ints, list[float]]:
        """Codes and distinct values. A long fraction is cut short, unless it would then reach a bound."""
        codes, exact = pd.factorize(self._table.numbers(column))
        short = np.array([rounded(number, _SHORT_DIGITS) for number in exact.tolist()])
        tests = (test for rule in self._wording.rule_set.rules for test in column_tests(rule.body))
        named = [value for test in tests if test.column == column.name for value in values_of(test)]
        bounds = np.sort([float(value) for value in named if not isinstance(value, str)])
        low, high = np.minimum(short, exact), np.maximum(short, exact)
        is_safe = (bounds.searchsorted(low) == bounds.searchsorted(high, "right")) & (exact != exact.round())
        return codes, np.where(is_safe, short, exact).tolist()


class FactFiller:
    """The rule, then the facts that satisfy it."""

    def __init__(self, wording: Wording, table: Table, background: Background | None) -> None:
        self._wording, self._table, self._background = wording, table, background

    def sentences(self, position: int, rows: Ints) -> list[str]:
        rule_set = self._wording.rule_set
        rule = rule_set.rules[position]
        general = f"{self._wording.sentence(rule)} {self._wording.evidence(rule)}"
        proofs = proof(rule_set, self._table, self._background, position, rows)
        return ["\n".join([general, *self._grounds(body or ())]) for body in proofs]

    def _grounds(self, body: Body) -> Iterator[str]:
        goals = GoalWording(Compound(""), body, self._wording.glossary)
        if body:
            yield f"Here {listed(condition.text for condition in goals.conditions(body))}."
        lookups = (goal for goal in body if isinstance(goal, Compound) and goal.name != "\\=")
        if facts := [term_text(goal) for goal in lookups if goal.signature not in BUILTINS]:
            yield f"Facts: {', '.join(facts)}."
