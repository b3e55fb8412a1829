"""Fine adjustments to a clause over a table: thresholds between bin edges, and sets of categories."""

from collections.abc import Sequence

import numpy as np

from rulelearn.arrays import Floats, Ints, sums_by
from rulelearn.data.tables.encoding import Binned, threshold_between
from rulelearn.induction.space import Goal
from rulelearn.logic.literals import Body, Comparison, Literal, Not, OneOf
from rulelearn.rules.matching import TableMatcher

# A cut that gains this much less than the best is taken to be e times less likely the true one.
DOUBT = 0.5


class Polisher:
    """Adjusts one column's tests at a time, on the rows that pass the others. A condition costs 1."""

    def __init__(self, matcher: TableMatcher, columns: Sequence[Binned]) -> None:
        self._matcher = matcher
        self._binned = {binned.column.name: binned for binned in columns}

    def polished(self, goal: Goal, body: Body) -> Body:
        worth = np.where(goal.is_positive, goal.weights, -goal.weights)
        for tests in self._adjustable(body):
            others = tuple(literal for literal in body if literal not in tests)
            near = self._matcher.cover(others).take(goal.rows).nonzero()[0]
            at = body.index(tests[0])
            body = (
                *others[:at],
                *self._adjusted(tests[0], goal.rows.take(near), worth.take(near)),
                *others[at:],
            )
        return body

    def _adjustable(self, body: Body) -> list[list[Literal]]:
        """Each bound alone, and all tests on the categories of one column together."""
        groups: dict[object, list[Literal]] = {}
        for literal in body:
            test = literal.body[0] if isinstance(literal, Not) and len(literal.body) == 1 else literal
            if not isinstance(test, Comparison | OneOf) or (binned := self._binned.get(test.column)) is None:
                continue
            if binned.gaps is not None and isinstance(test, Comparison) and test.operator in (">=", "<"):
                groups[literal] = [literal]
            elif len(binned.texts) > 2 and test is literal:
                groups.setdefault(test.column, []).append(literal)
        return list(groups.values())

    def _adjusted(self, literal: Literal, rows: Ints, worth: Floats) -> Body:
        if isinstance(literal, Not):
            return (Not(self._adjusted(literal.body[0], rows, -worth)),)
        assert isinstance(literal, Comparison | OneOf)
        binned = self._binned[literal.column]
        if binned.gaps is None:
            return _best_categories(binned, sums_by(binned.codes.take(rows), worth, binned.n_bins + 1)[:-1])
        assert isinstance(literal, Comparison)
        return (self._moved(literal, rows, worth if literal.operator == "<" else -worth),)

    def _moved(self, bound: Comparison, rows: Ints, worth_below: Floats) -> Comparison:
        """The median of the plausible cuts, which is steadier than the best one."""
        column = self._binned[bound.column].column
        values = self._matcher.table.numbers(column).take(rows)
        order = values.argsort()
        values = values.take(order)
        cuts = (values[:-1] < values[1:]).nonzero()[0]
        if not len(cuts):
            return bound
        gains = worth_below.take(order).cumsum().take(cuts)
        plausibility = np.exp(np.maximum((gains - gains.max()) / DOUBT, -50)).cumsum()
        cut = cuts[plausibility.searchsorted(plausibility[-1] / 2)]
        return Comparison(
            bound.column, bound.operator, threshold_between(column, values[cut], values[cut + 1])
        )


def _best_categories(binned: Binned, worth: Floats) -> Body:
    """Name the categories that pay for being named, or else those that pay for being excluded."""
    name = binned.column.name
    named, excluded = worth > 1, worth < -1
    named[worth.argmax()] = excluded[worth.argmin()] = True
    if (worth - 1) @ named < worth @ ~excluded - excluded.sum():
        return tuple(Comparison(name, "!=", binned.texts[at]) for at in excluded.nonzero()[0])
    values = tuple(binned.texts[at] for at in named.nonzero()[0])
    return (OneOf(name, values) if len(values) > 1 else Comparison(name, "=", values[0]),)
