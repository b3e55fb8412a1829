"""Columns that name rows instead of describing them."""

import re

import numpy as np

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|#")
_NAMING_WORDS = {"id", "uuid", "guid", "key", "index", "idx", "row", "no", "nr", "number", "#", "unnamed"}
_FEWEST_ROWS = 10
_MOSTLY_DISTINCT = 0.9


def identifier_columns(table: Table) -> list[str]:
    """Text that hardly repeats, and whole numbers that are named as an ID or just count the rows."""
    columns = filter(None, map(table.describe, table.names))
    return [column.name for column in columns if _identifies(table, column)]


def _identifies(table: Table, column: Column) -> bool:
    words = [word.lower() for word in _WORD.findall(column.name)]
    if "id" in words[-1:] or words[:1] == ["id"]:
        return column.kind is Kind.CATEGORY or column.kind is Kind.NUMBER
    if table.n_rows < _FEWEST_ROWS:
        return False
    if column.kind is Kind.CATEGORY:
        return len(table.categories(column).texts) >= _MOSTLY_DISTINCT * table.n_rows
    if column.kind is not Kind.NUMBER:
        return False
    values = table.numbers(column)
    if not np.array_equal(values, values.round()):
        return False
    if words and (words[-1] in _NAMING_WORDS or words[0] == "unnamed"):
        return len(np.unique(values)) >= _MOSTLY_DISTINCT * table.n_rows
    return len(table.names) > 1 and values[0] in (0, 1) and bool((values[1:] == values[:-1] + 1).all())
