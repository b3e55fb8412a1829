"""Keeping a clause over a table short and in reading order."""

from collections.abc import Mapping
from itertools import pairwise

from rulelearn.logic.literals import Body, Comparison, Literal, column_tests


def with_literal(body: Body, literal: Literal) -> Body:
    """The body with a literal that narrows it, and without the tests that this one makes needless."""
    if not isinstance(literal, Comparison) or literal.operator == "!=":
        return (*body, literal)
    replaced = literal.column, "!=" if literal.operator == "=" else literal.operator
    kept = (old for old in body if not isinstance(old, Comparison) or (old.column, old.operator) != replaced)
    return (*kept, literal)


def with_single_categories(body: Body, orders: Mapping[str, tuple[str, ...]]) -> Body:
    """Two bounds that leave one ordered category between them, as `=`."""
    for lower in body:
        if isinstance(lower, Comparison) and lower.operator == ">=":
            following = dict(pairwise(orders.get(lower.column, ()))).get(str(lower.value))
            if following is not None and (upper := Comparison(lower.column, "<", following)) in body:
                merged = Comparison(lower.column, "=", lower.value)
                body = tuple(merged if old == lower else old for old in body if old != upper)
    return body


def in_reading_order(body: Body) -> Body:
    """Each column's tests side by side, the lower bound first."""
    columns = [next(column_tests([literal])).column for literal in body]
    is_upper = [isinstance(literal, Comparison) and literal.operator[0] == "<" for literal in body]
    return tuple(
        body[at] for at in sorted(range(len(body)), key=lambda at: (columns.index(columns[at]), is_upper[at]))
    )
