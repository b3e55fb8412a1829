"""Clauses over a table, counted with weighted histograms."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints, private_rng
from rulelearn.data.tables.encoding import binned
from rulelearn.data.tables.schema import Column
from rulelearn.data.tables.table import Table
from rulelearn.induction.space import GRID, NATS_PER_COST, Candidates, Goal
from rulelearn.induction.tables.bodies import in_reading_order, with_literal, with_single_categories
from rulelearn.induction.tables.catalogue import Catalogue
from rulelearn.induction.tables.hints import agrees
from rulelearn.induction.tables.polishing import Polisher
from rulelearn.logic.literals import Body, Literal, Not, OneOf, count_conditions
from rulelearn.logic.terms import Compound
from rulelearn.rules.matching import TableMatcher
from rulelearn.rules.parts import Label, Rule

BINS = 32
# `not(...)` is harder to read, and differs from a plain test only on missing values.
NEGATION_COST = 1.4
SAMPLE_ROWS = 600


class TableSpace:
    """`exact` tries every threshold and counts every row. `directions` are monotonic hints, by class."""

    def __init__(
        self,
        table: Table,
        columns: Sequence[Column],
        y: Ints,
        negation: bool = True,
        exact: bool = False,
        directions: Mapping[Label, Mapping[str, int]] | None = None,
    ) -> None:
        self._n_rows = table.n_rows
        landmarks = _rows_of_rare_classes(y)
        encoded = [binned(table, column, None if exact else BINS, landmarks) for column in columns]
        self.catalogue = Catalogue(encoded, table.n_rows, negation, min_rows=1 if exact else 2)
        self.matcher = TableMatcher(table, {column.name: column for column in columns})
        self._directions = directions or {}
        self.allowed = [self.catalogue.agreeing_with(hints) for hints in self._directions.values()]
        self._orders = {column.name: column.order for column in columns if column.order}
        self._polisher = Polisher(self.matcher, encoded)
        self._costs = {b.column.name: log(len(encoded) * (2 * b.n_bins + 1)) / NATS_PER_COST for b in encoded}
        is_negated = self.catalogue.is_negated
        self.sizes = np.where(is_negated, NEGATION_COST, 1) if is_negated.any() else None
        self._sample_rows = table.n_rows if exact else SAMPLE_ROWS
        self._lots = private_rng(1).random(2 * table.n_rows)

    def draft(self, goal: Goal, body: Body = ()) -> "TableDraft":
        covered = self.matcher.cover(body).take(goal.rows) if body else True
        positives, negatives = (
            _Side(goal.rows.take(kept), goal.weights.take(kept) + GRID - GRID)
            for kept in ((side & covered).nonzero()[0] for side in (goal.is_positive, ~goal.is_positive))
        )
        return TableDraft(self, goal.label, body, positives, negatives)

    def tallies(self, side: "_Side", total: float) -> Floats:
        """The weight that each test keeps; of many rows, as estimated from a sample drawn by weight."""
        rows, weights = side
        if len(rows) > self._sample_rows:
            share = total / self._sample_rows + GRID - GRID
            start = int(total * 7919) % self._n_rows  # other weights draw other lots
            drawn = (weights > share * self._lots[start : start + len(rows)]).nonzero()[0]
            rows, weights = rows.take(drawn), np.maximum(weights.take(drawn), share)
            weights *= total / (weights.sum() or 1)
            weights = weights + GRID - GRID
        return self.catalogue.tallies(rows, weights)

    def cover(self, label: int, body: Body) -> Bools:
        return self.matcher.cover(body)

    def n_conditions(self, body: Body) -> int:
        return count_conditions(body)

    def cost(self, body: Body) -> float:
        return sum(map(self._cost_of, body))

    def _cost_of(self, literal: Literal) -> float:
        if isinstance(literal, Not):
            return NEGATION_COST * self.cost(literal.body)
        assert not isinstance(literal, Compound)
        return self._costs.get(literal.column, 1) * (len(literal.values) if isinstance(literal, OneOf) else 1)

    def generalisations(self, body: Body) -> Iterator[Body]:
        return (body[:position] + body[position + 1 :] for position in range(len(body)))

    def polished(self, goal: Goal, body: Body) -> Body:
        return self._polisher.polished(goal, body)

    def adopted(self, rule: Rule) -> Iterator[Body]:
        yield tuple(literal for literal in rule.body if agrees(literal, self._directions.get(rule.label, {})))

    def accept(self, label: int, body: Body) -> None:
        """Clauses over a table do not depend on each other."""

    def restart(self) -> None:
        """There is nothing to forget."""

    def rule(self, label: Label, body: Body) -> Rule:
        return Rule(label, in_reading_order(with_single_categories(body, self._orders)))


def _rows_of_rare_classes(y: Ints) -> list[int]:
    """A few of each. A class smaller than a bin can be cut out only by edges that lie among its own rows."""
    rare = np.flatnonzero(np.bincount(y) < len(y) / BINS).tolist()
    each = min(BINS // 4, 2 * BINS // max(len(rare), 1))
    by_class = (np.flatnonzero(y == label) for label in rare if each)
    return [row for rows in by_class for row in rows[:: len(rows) // each + 1].tolist()]


class _Side(NamedTuple):
    rows: Ints
    weights: Floats

    def within(self, passing: Bools) -> "_Side":
        kept = passing.take(self.rows).nonzero()[0]
        return _Side(self.rows.take(kept), self.weights.take(kept))


class TableDraft:
    def __init__(self, space: TableSpace, label: int, body: Body, positives: _Side, negatives: _Side) -> None:
        self._space, self._label, self._sides = space, label, (positives, negatives)
        self.body = body
        self.positive, self.negative = float(positives.weights.sum()), float(negatives.weights.sum())

    def candidates(self) -> Candidates:
        positive = self._space.tallies(self._sides[0], self.positive)
        if self._space.allowed:
            positive *= self._space.allowed[self._label]
        negative = self._space.tallies(self._sides[1], self.negative)
        return Candidates(positive, negative, self._space.sizes, self._space.catalogue.column_of)

    def extended(self, choice: int) -> "TableDraft":
        literal = self._space.catalogue.literal(choice)
        passing = self._space.matcher.holds(literal)
        positives, negatives = (side.within(passing) for side in self._sides)
        body = with_literal(self.body, literal)
        return TableDraft(self._space, self._label, body, positives, negatives)
