"""The branches of a tree, recovered from its leaves.

A leaf's rule has its bounds merged, so the splits cannot be read off it. Instead each leaf is tried on a
few probe values of every column: a split lies wherever the leaves before and after share no probe.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table
from rulelearn.logic.literals import Body, Comparison, IsMissing, Literal, Not, OneOf, column_tests, values_of
from rulelearn.rules.exports.column_kinds import single_test
from rulelearn.rules.matching import TableMatcher
from rulelearn.rules.parts import Rule

MAX_DRAWN_LEAVES = 500


class Branch(NamedTuple):
    """`continues` says, for each level down to this branch's own, whether another branch follows there."""

    continues: tuple[bool, ...]
    condition: Body
    leaf: Rule | None


def branches(leaves: Sequence[Rule], columns: Mapping[str, Column]) -> list[Branch]:
    """The tree, depth first; nothing if it is too large to draw, or has been edited out of shape."""
    tests = [single_test(literal) for leaf in leaves for literal in leaf.body]
    if not 1 < len(leaves) <= MAX_DRAWN_LEAVES or not all(test and test.column in columns for test in tests):
        return []
    names = dict.fromkeys(test.column for test in tests if test)
    probes = {name: _Probes(columns[name], leaves) for name in names}
    found: list[Branch] = []
    pending: list[tuple[Branch, Body, range]] = [(Branch((), (), None), (), range(len(leaves)))]
    while pending:
        branch, path, span = pending.pop()
        if len(span) == 1 and all(probe.agree(path, span[0]) for probe in probes.values()):
            found.append(branch._replace(leaf=leaves[span[0]]))
            continue
        splits = (probes[test.column].split(span) for test in column_tests(leaves[span[0]].body))
        if not (split := next(filter(None, splits), None)):
            return []
        found.append(branch)
        for condition, part in reversed(split):
            child = Branch((*branch.continues, part.stop < span.stop), condition, None)
            pending.append((child, path + condition, part))
    return found[1:]


class _Probes:
    """A value from every region that the tests mark out on one column, and last a missing value."""

    def __init__(self, column: Column, leaves: Sequence[Rule]) -> None:
        self._column = column
        bodies = [tuple(filter(self._is_on_column, leaf.body)) for leaf in leaves]
        self._named = {value for body in bodies for test in column_tests(body) for value in values_of(test)}
        self._values = list(self._probe_values())
        table = Table(pd.DataFrame({column.name: pd.Series([*self._values, None], dtype=object)}))
        self._matcher = TableMatcher(table, {column.name: column})
        self._passes = np.array([self._matcher.cover(body) for body in bodies])

    def agree(self, path: Body, leaf: int) -> bool:
        """Whether the path asks of this column just what the leaf's rule does."""
        return np.array_equal(
            self._matcher.cover(tuple(filter(self._is_on_column, path))), self._passes[leaf]
        )

    def _is_on_column(self, literal: Literal) -> bool:
        return next(column_tests([literal])).column == self._column.name

    def _probe_values(self) -> Iterator[str | float]:
        if self._column.kind is Kind.NUMBER:
            bounds = np.array(
                [value for value in self._named if not isinstance(value, str)] or [0], dtype=float
            )
            yield from np.unique(
                [np.nextafter(bounds, -np.inf), bounds, np.nextafter(bounds, np.inf)]
            ).tolist()
        else:
            texts = list(dict.fromkeys([*self._column.order, *sorted(map(str, self._named))]))
            yield from [*texts, "unseen " + max(texts, key=len, default="")]

    def split(self, span: range) -> list[tuple[Body, range]]:
        """The parts into which this column divides these leaves, each with its condition."""
        passes = self._passes[span.start : span.stop]
        before, after = np.logical_or.accumulate(passes), np.logical_or.accumulate(passes[::-1])[::-1]
        cuts = (np.flatnonzero(~(before[:-1] & after[1:]).any(axis=1)) + 1).tolist()
        parts = [span[start:stop] for start, stop in pairwise([0, *cuts, len(span)])]
        conditions = [
            self._condition(np.logical_or.reduce(self._passes[part.start : part.stop])) for part in parts
        ]
        return list(zip(conditions, parts, strict=True)) if cuts and all(conditions) else []

    def _condition(self, passes: Bools) -> Body:
        """Literals that just these probes pass, or nothing if there are no such simple ones."""
        name, (*known, takes_missing) = self._column.name, passes.tolist()
        if not any(known):
            return (IsMissing(name),)
        body = self._bounds(known) if self._column.kind is Kind.NUMBER else self._categories(known)
        body += () if takes_missing else (Not((IsMissing(name),)),)
        return body if (self._matcher.cover(body) == passes).all() else ()

    def _bounds(self, passes: list[bool]) -> Body:
        name, values = self._column.name, self._values
        first, last = passes.index(True), len(passes) - 1 - passes[::-1].index(True)
        outside = []
        if first > 0:
            is_in = values[first] in self._named
            outside.append(Comparison(name, "<" if is_in else "<=", values[first if is_in else first - 1]))
        if last < len(values) - 1:
            is_in = values[last] in self._named
            outside.append(Comparison(name, ">" if is_in else ">=", values[last if is_in else last + 1]))
        return tuple(Not((test,)) for test in outside)

    def _categories(self, passes: list[bool]) -> Body:
        takes_unseen = passes[-1]
        named = tuple(value for value, ok in zip(self._values, passes, strict=True) if ok != takes_unseen)
        return (Not((OneOf(self._column.name, named),)) if takes_unseen else OneOf(self._column.name, named),)
