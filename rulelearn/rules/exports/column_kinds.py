"""What a test means for its column's kind, worked out without any data."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import pandas as pd

from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.data.tables.table import Table
from rulelearn.logic.literals import (
    ORDER_OPERATORS,
    ColumnTest,
    Comparison,
    IsMissing,
    Literal,
    Not,
    OneOf,
    Value,
    values_of,
)
from rulelearn.rules.matching import TableMatcher

TRUTH_SPELLINGS = {"True": ("true", "1", "1.0"), "False": ("false", "0", "0.0")}


class Membership(NamedTuple):
    """The column has a value, which is among `values` or, if `excluding`, is not."""

    column: str
    kind: Kind
    values: Sequence[Value]
    excluding: bool = False


def single_test(literal: Literal) -> ColumnTest | None:
    """The test that the literal is, or is the negation of."""
    inner = literal.body[0] if isinstance(literal, Not) and len(literal.body) == 1 else literal
    return inner if isinstance(inner, Comparison | OneOf | IsMissing) else None


def resolved(test: Comparison | OneOf, columns: Mapping[str, Column]) -> Comparison | Membership:
    """The test as a bound on a number, or as membership of a list of numbers or of categories' texts."""
    values = values_of(test)
    column = columns.get(test.column) or Column(test.column, _kind_tested(values))
    if isinstance(test, Comparison) and test.operator in ORDER_OPERATORS:
        if column.kind is Kind.NUMBER and not isinstance(test.value, str):
            return test
        return Membership(column.name, column.kind, ordered_categories(column, test))
    excluding = isinstance(test, Comparison) and test.operator == "!="
    if column.kind is Kind.NUMBER:
        return Membership(column.name, column.kind, [v for v in values if not isinstance(v, str)], excluding)
    return Membership(column.name, column.kind, list(map(category_text, values)), excluding)


@lru_cache(maxsize=1024)
def ordered_categories(column: Column, test: Comparison) -> tuple[str, ...]:
    """The categories of an ordered column that pass the test."""
    matcher = TableMatcher(Table(pd.DataFrame({column.name: column.order})), {column.name: column})
    return tuple(compress(column.order, matcher.holds(test)))


def _kind_tested(values: Sequence[Value]) -> Kind:
    if set(map(category_text, values)) <= {"True", "False"}:
        return Kind.BOOLEAN
    return Kind.CATEGORY if any(isinstance(value, str) for value in values) else Kind.NUMBER
