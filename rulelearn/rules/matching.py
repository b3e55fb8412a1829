"""Which rows of a table satisfy a condition."""

import operator
from bisect import bisect_left
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError, suggestion
from rulelearn.logic.literals import (
    ORDER_OPERATORS,
    Body,
    ColumnTest,
    Comparison,
    IsMissing,
    Literal,
    Not,
    OneOf,
    values_of,
)
from rulelearn.logic.terms import Compound

_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
_CACHE_BYTES = 1 << 26


class TableMatcher:
    """Tests literals on one table, and remembers recent answers, which callers must not change.

    `columns` gives the kinds that a model declares. Any other column is taken as the table has it.
    """

    def __init__(self, table: Table, columns: Mapping[str, Column]) -> None:
        self.table = table
        self._columns = dict(columns)
        self._answers: dict[Literal, Bools] = {}
        self._capacity = max(16, _CACHE_BYTES // max(table.n_rows, 1))

    def cover(self, body: Body) -> Bools:
        """The rows that satisfy every literal."""
        if not body:
            return np.ones(self.table.n_rows, dtype=bool)
        rows = self.holds(body[0])
        for literal in body[1:]:
            rows = rows & self.holds(literal)
        return rows

    def holds(self, literal: Literal) -> Bools:
        answer = self._answers.get(literal)
        if answer is None:
            if len(self._answers) >= self._capacity:
                del self._answers[next(iter(self._answers))]
            answer = self._answers[literal] = self._test(literal)
        return answer

    def _test(self, literal: Literal) -> Bools:
        if isinstance(literal, Not):
            return ~self.cover(literal.body)
        if isinstance(literal, Compound):
            raise InputError(f"{literal.name}(...) is a relation, and cannot be tested on a table.")
        column = self._column(literal)
        if isinstance(literal, IsMissing):
            return self._missing(column)
        if isinstance(literal, OneOf):
            return self._among(column, literal.values)
        if literal.operator == "=":
            return self._among(column, (literal.value,))
        if literal.operator == "!=":
            return ~(self._among(column, (literal.value,)) | self._missing(column))
        bound = _bound(column, literal)
        return _COMPARE[literal.operator](self.table.numbers(column), bound)

    def _column(self, test: ColumnTest) -> Column:
        name = test.column
        if name in self._columns:
            return self._columns[name]
        found = self.table.describe(name) or Column(name, Kind.CATEGORY)
        # An undeclared column is read as the test needs, so that other rows cannot change its kind.
        if found.kind is Kind.CATEGORY and isinstance(test, Comparison) and _orders_numbers(test):
            return Column(name, Kind.NUMBER)
        if found.kind is Kind.NUMBER and any(isinstance(value, str) for value in values_of(test)):
            return Column(name, Kind.CATEGORY)
        return found

    def _missing(self, column: Column) -> Bools:
        if column.kind is Kind.NUMBER:
            return np.isnan(self.table.numbers(column))
        return self.table.categories(column).codes < 0

    def _among(self, column: Column, values: Iterable[object]) -> Bools:
        cells: Floats | Ints
        if column.kind is Kind.NUMBER:
            cells, wanted = self.table.numbers(column), [v for v in values if not isinstance(v, str)]
        else:
            codes, texts = self.table.categories(column)
            found = ((bisect_left(texts, text), text) for text in map(category_text, values))
            cells, wanted = codes, [at for at, text in found if texts[at : at + 1] == (text,)]
        return cells == wanted[0] if len(wanted) == 1 else np.isin(cells, np.array(wanted))


def row_groups(covers: Bools) -> tuple[Ints, Ints]:
    """A number for each row, the same where the same rules are satisfied, and one row for each number."""
    group = np.zeros(covers.shape[1], dtype=np.int64)
    for start in range(0, len(covers), 32):
        bits = np.zeros(covers.shape[1], dtype=np.uint32)
        for cover in covers[start : start + 32]:
            bits += bits
            bits += cover
        group, _ = pd.factorize(group << 32 | bits)
    representatives = np.empty(group.max() + 1, dtype=np.intp)
    representatives[group] = np.arange(len(group))
    return group, representatives


def _orders_numbers(test: Comparison) -> bool:
    return test.operator in ORDER_OPERATORS and not isinstance(test.value, str)


def _bound(column: Column, test: Comparison) -> float:
    """The number, or the rank in the column's order, that an order test compares with."""
    if column.kind is Kind.NUMBER and not isinstance(test.value, str):
        return float(test.value)
    written = f"{column.name} {test.operator} {test.value}"
    if column.kind is Kind.NUMBER:
        raise InputError(f"In '{written}', {column.name!r} can be compared only with a number.")
    if column.kind is not Kind.ORDERED:
        raise InputError(
            f"'{written}' needs an order for the categories of {column.name!r}. "
            "Give one in the rule file's header, as an ordered dtype, or with --ordered."
        )
    text = category_text(test.value)
    if text not in column.order:
        raise InputError(f"In '{written}', {text!r} is not in the order.{suggestion(text, column.order)}")
    return column.order.index(text)
