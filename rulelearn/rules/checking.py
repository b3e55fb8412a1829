"""Slips of the pen in edited rules, found by comparing them with data."""

from collections.abc import Iterator
from typing import Any

from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.data.tables.table import Table, as_table
from rulelearn.errors import InputError, suggestion
from rulelearn.logic.literals import ColumnTest, column_tests, values_of
from rulelearn.rules.parts import Rule
from rulelearn.rules.rule_set import RuleSet


def misspellings(rule_set: RuleSet, X: Any) -> list[str]:
    """A sentence for each category of an edited rule that no row has. A missing column is an error."""
    table = as_table(X)
    tests = [(rule, test) for rule in rule_set.rules for test in column_tests(rule.body)]
    for rule, test in tests:
        if test.column not in table.names:
            hint = suggestion(test.column, table.names)
            raise InputError(
                f"Rule {rule.number} tests {test.column!r}, but the data has no such column.{hint}"
            )
    ordered = {column.name for column in rule_set.columns if column.kind is Kind.ORDERED}
    return [
        sentence
        for rule, test in tests
        if _is_typed(rule) and test.column not in ordered
        for sentence in _unseen(rule, test, table)
    ]


def _is_typed(rule: Rule) -> bool:
    """A learned rule's categories did occur, so their absence from a few rows is no news."""
    return rule.stale or rule.fixed or not rule.covered


def _unseen(rule: Rule, test: ColumnTest, table: Table) -> Iterator[str]:
    for value in values_of(test):
        if isinstance(value, str):
            kind = Kind.BOOLEAN if value in ("True", "False") else Kind.CATEGORY
            present = table.categories(Column(test.column, kind)).texts
            if category_text(value) not in present:
                hint = suggestion(value, present)
                yield f"Rule {rule.number} names {value!r}, which no row has in {test.column!r}.{hint}"
