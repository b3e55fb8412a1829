"""Fine adjustments to a clause over a table: merged bounds, and thresholds between bin edges."""

from collections.abc import Sequence

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.encoding import Binned, threshold_between
from rulelearn.induction.space import Goal
from rulelearn.logic.literals import Body, Comparison, Literal, Not
from rulelearn.rules.matching import TableMatcher


def with_literal(body: Body, literal: Literal) -> Body:
    """The body with a literal that narrows it, and without the bound that this one replaces."""
    if not isinstance(literal, Comparison) or literal.operator == "!=":
        return (*body, literal)
    replaced = "!=" if literal.operator == "=" else literal.operator
    kept = (
        old
        for old in body
        if not (isinstance(old, Comparison) and old.column == literal.column and old.operator == replaced)
    )
    return (*kept, literal)


class Polisher:
    def __init__(self, matcher: TableMatcher, columns: Sequence[Binned]) -> None:
        self._matcher = matcher
        self._binned = {binned.column.name: binned for binned in columns}

    def polished(self, goal: Goal, body: Body) -> Body:
        """Each threshold in turn moved to where the clause keeps the most positive less negative weight."""
        net = np.where(goal.is_positive, goal.weights, -goal.weights)
        for position, literal in enumerate(body):
            test = literal.body[0] if isinstance(literal, Not) else literal
            if isinstance(test, Comparison) and test.operator in (">=", "<"):
                before, after = body[:position], body[position + 1 :]
                near = self._matcher.cover(before + after).take(goal.rows).nonzero()[0]
                sign = 1 if test is literal else -1
                moved = self._moved(test, goal.rows.take(near), sign * net.take(near))
                body = (*before, moved if test is literal else Not((moved,)), *after)
        return body

    def _moved(self, test: Comparison, rows: Ints, net: Floats) -> Comparison:
        column = self._binned[test.column].column
        values = self._matcher.table.numbers(column).take(rows)
        order = values.argsort()
        values = values.take(order)
        cuts = (values[:-1] < values[1:]).nonzero()[0]
        if not len(cuts):
            return test
        below = net.take(order).cumsum().take(cuts)
        best = cuts[below.argmax() if test.operator == "<" else below.argmin()]
        return Comparison(
            test.column, test.operator, threshold_between(column, values[best], values[best + 1])
        )
