"""Giving each column its kind: the user's, the model's, the file's own, or the one its values suggest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa

from rulelearn.data.tables.reading.cells import Cells
from rulelearn.data.tables.reading.columns import TextColumn
from rulelearn.data.tables.reading.conventions import Conventions
from rulelearn.data.tables.reading.inference import inferred
from rulelearn.data.tables.reading.numbers import parse_numbers
from rulelearn.data.tables.reading.spelling import find_spelling
from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.errors import InputError
from rulelearn.logic.literals import ORDER_OPERATORS, ColumnTest, Comparison, column_tests, values_of

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet


def declared_columns(
    cells: Cells, categorical: Iterable[str], numeric: Iterable[str], ordered: Mapping[str, Sequence[object]]
) -> dict[str, Column]:
    """The kinds that the user gave, over those that the file states."""
    given = [
        *(Column(name, kind) for name, kind in cells.kinds.items()),
        *(Column(name, Kind.CATEGORY) for name in categorical),
        *(Column(name, Kind.NUMBER) for name in numeric),
        *(Column(name, Kind.ORDERED, tuple(map(category_text, order))) for name, order in ordered.items()),
    ]
    for column in given:
        if len(set(column.order)) < len(column.order):
            raise InputError(f"The order of {column.name!r} names a category twice.")
    return {cells.name_for(column.name): column for column in given}


def typed_table(
    cells: Cells, conventions: Conventions, declared: Mapping[str, Column], ignore: Iterable[str] = ()
) -> pd.DataFrame:
    ignored = set(map(cells.name_for, ignore))
    columns = {
        name: _typed(cells, name, conventions, declared.get(name))
        for name in cells.names
        if name not in ignored
    }
    return _frame(
        cells, conventions, {name: values for name, values in columns.items() if values is not None}
    )


def typed_for_rules(
    cells: Cells, conventions: Conventions, declared: Mapping[str, Column], rules: RuleSet
) -> pd.DataFrame:
    """The columns that the rules use, under the names and kinds that they have there. Others stay text."""
    in_header = {column.name: column for column in rules.columns}
    typed = {}
    for used, tests in _tests_by_column(rules).items():
        name = cells.name_for(used)
        column = in_header.get(used) or declared.get(name) or Column(used, _kind_tested_by(tests))
        known = [category_text(value) for test in tests for value in values_of(test)]
        typed[name] = used, _typed(cells, name, conventions, column, known)
    if (target := find_spelling(rules.target, cells.names)) and target not in typed:
        typed[target] = rules.target, _labels(cells, target, conventions, rules.classes)
    return _frame(
        cells,
        conventions,
        dict(typed.get(name) or (name, cells.text(name).to_pandas()) for name in cells.names),
    )


def _typed(
    cells: Cells,
    name: str,
    conventions: Conventions,
    column: Column | None,
    known: Sequence[str] | None = None,
) -> pd.Series | None:
    stored = cells.table[name]
    is_number = pa.types.is_integer(stored.type) or pa.types.is_floating(stored.type)
    if column is None and not _is_text(stored.type) or (column and column.kind is Kind.NUMBER and is_number):
        return stored.to_pandas(date_as_object=False)
    if column is None:
        return inferred(TextColumn(cells, name, conventions))
    text = TextColumn(cells, name, conventions.knowing([*column.order, *(known or ())]))
    if column.kind is Kind.NUMBER:
        return text.numbers("leave the cell empty")
    if column.kind is Kind.ORDERED:
        return text.ordered(column.order, allow_others=known is not None)
    return text.booleans() if column.kind is Kind.BOOLEAN else text.categories(known)


def _is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_decimal(kind)


def _tests_by_column(rules: RuleSet) -> Mapping[str, list[ColumnTest]]:
    tests = defaultdict(list)
    for test in dict.fromkeys(test for rule in rules.rules for test in column_tests(rule.body)):
        tests[test.column].append(test)
    return tests


def _kind_tested_by(tests: Iterable[ColumnTest]) -> Kind:
    """Whole numbers that are only ever equal or not may be codes, beside others such as "5more"."""
    for test in tests:
        compares = isinstance(test, Comparison) and test.operator in ORDER_OPERATORS
        if any(isinstance(value, int | float if compares else float) for value in values_of(test)):
            return Kind.NUMBER
    return Kind.CATEGORY


def _labels(cells: Cells, name: str, conventions: Conventions, classes: Sequence[object]) -> pd.Series:
    """The labels in the classes' own type. One that is not a class stays text."""
    by_text = {category_text(label): label for label in classes}
    texts = TextColumn(cells, name, conventions.knowing(by_text)).categories(by_text)
    if all(isinstance(label, str) for label in classes):
        return texts
    return texts.map({text: by_text.get(text, text) for text in texts.dropna().unique()})


def _frame(cells: Cells, conventions: Conventions, columns: Mapping[str, pd.Series | None]) -> pd.DataFrame:
    """The table, in which a mark such as -999 is missing however the number is written."""
    frame = pd.DataFrame(columns, index=pd.RangeIndex(cells.table.num_rows), copy=False)
    marks = parse_numbers(pa.array(conventions.missing), conventions.decimal)
    if len(marks := marks[~np.isnan(marks)]):
        for name in frame.select_dtypes("number"):
            frame[name] = frame[name].mask(frame[name].isin(marks))
    return frame
