"""Conditions and constants in SQL, with NULL treated as our missing value is."""

import math
import re
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import lru_cache

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.logic.literals import Body, Comparison, IsMissing, Literal, Not
from rulelearn.logic.terms import Compound
from rulelearn.rules.exports.column_kinds import TRUTH_SPELLINGS, resolved
from rulelearn.rules.parts import Label

# SQLite allows an expression 1,000 levels and a function 127 arguments, so long ones are grouped.
GROUP = 50
ALWAYS, NEVER = "1 = 1", "1 = 0"  # TRUE and FALSE would name a column, if the table had one so called

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")


def condition(body: Body, columns: Mapping[str, Column]) -> str:
    """True where the body holds; false or NULL elsewhere."""
    return joined(" AND ", [_literal(literal, columns) for literal in body] or [ALWAYS])


def joined(operator: str, terms: Sequence[str]) -> str:
    return operator.join(grouped(terms, lambda group: f"({operator.join(group)})"))


def grouped(terms: Sequence[str], enclose: Callable[[Sequence[str]], str]) -> Sequence[str]:
    while len(terms) > GROUP:
        terms = [enclose(terms[start : start + GROUP]) for start in range(0, len(terms), GROUP)]
    return terms


def constant(value: Label | None) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return str(int(value)) if isinstance(value, int) else _decimal(float(value))


@lru_cache(maxsize=4096)
def _decimal(number: float) -> str:
    if math.isinf(number):
        return "9e999" if number > 0 else "-9e999"
    # SQLite reads a few short decimals one bit away from the nearest double. More digits settle it.
    with closing(sqlite3.connect(":memory:")) as database:
        (read,) = database.execute(f"SELECT {number!r}").fetchone()
    return repr(number) if read == number else f"{number:.18e}"


def _literal(literal: Literal, columns: Mapping[str, Column]) -> str:
    assert not isinstance(literal, Compound)
    match literal:
        case IsMissing(column):
            return f"{_name(column)} IS NULL"
        case Not((IsMissing(column),)):
            return f"{_name(column)} IS NOT NULL"
        case Not(body):
            return f"NOT COALESCE({condition(body, columns)}, {NEVER})"
    test = resolved(literal, columns)
    if isinstance(test, Comparison):
        return f"{_name(test.column)} {test.operator} {constant(test.value)}"
    subject = _name(test.column)
    if test.kind is Kind.BOOLEAN:
        subject = f"LOWER(CAST({subject} AS TEXT))"
    values = [constant(spelling) for value in test.values for spelling in _spellings(value, test.kind)]
    return _among(subject, values, test.excluding)


def _among(subject: str, values: Sequence[str], excluding: bool) -> str:
    if not values:
        return f"{subject} IS NOT NULL" if excluding else NEVER
    if len(values) == 1:
        return f"{subject} {'<>' if excluding else '='} {values[0]}"
    return f"{subject} {'NOT IN' if excluding else 'IN'} ({', '.join(values)})"


def _spellings(value: Label, kind: Kind) -> Sequence[Label]:
    """The ways in which a database may hold the category: 3 and "3" are one, as are true and 1."""
    if kind is Kind.BOOLEAN:
        return TRUTH_SPELLINGS.get(str(value), [value])
    return [value, int(value)] if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value) else [value]


def _name(column: str) -> str:
    return '"' + column.replace('"', '""') + '"'
