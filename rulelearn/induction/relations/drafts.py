"""A clause being grown over relations."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.induction.relations.catalogue import Catalogue, Tally
from rulelearn.induction.relations.parts import NEGATION_COST, as_parts
from rulelearn.induction.space import Candidates, Goal
from rulelearn.logic.literals import Body, Not

if TYPE_CHECKING:
    from rulelearn.induction.relations.space import RelationSpace

GROWTH_COST = 0.4


class _Offered(NamedTuple):
    """Candidates that replace the part at `position` by an extension or, past the end, add a new part."""

    position: int
    literals: Callable[[int], Body]
    costs: Floats
    weights: Floats

    def negated(self, total: complex) -> _Offered:
        return _Offered(
            self.position,
            lambda choice: _negated(self.literals(choice)),
            self.costs * (1 + NEGATION_COST),
            np.subtract(total, self.weights),
        )


class RelationDraft:
    """`goal` is what the body leaves of `whole`."""

    def __init__(self, space: RelationSpace, whole: Goal, goal: Goal, body: Body) -> None:
        self._space, self._whole, self._goal, self.body = space, whole, goal, body
        self.negative, self.positive = np.bincount(goal.is_positive, goal.weights, 2).tolist()
        self._offered: list[_Offered] = []

    def candidates(self) -> Candidates:
        self._offered = list(self._offers())
        weights = np.concatenate([offered.weights for offered in self._offered])
        costs = np.concatenate([offered.costs for offered in self._offered])
        return Candidates(weights.real, weights.imag, 1 + GROWTH_COST * (costs - 1))

    def extended(self, choice: int) -> RelationDraft:
        for position, literals, _, weights in self._offered:
            if choice < len(weights):
                part = self._space.parts.part(literals(choice))
                body = (*self.body[:position], part, *self.body[position + 1 :])
                goal = within(self._goal, self._space.part_cover(part))
                return RelationDraft(self._space, self._whole, goal, body)
            choice -= len(weights)
        raise IndexError(choice)

    def _offers(self) -> Iterator[_Offered]:
        sample, extensions = self._space.samples.serving(self._goal, self._whole)
        tally = Tally(sample.weights(self._goal))
        for position, part in enumerate([*as_parts(self.body), None]):
            plain, recursive = extensions.of(part)
            yield (offered := _Offered(position, plain.literals, plain.costs, tally(plain.bits)))
            if part is None and self._space.language.negation:
                yield offered.negated(tally.total)
                yield self._rivals(sample.rows, tally).negated(tally.total)
            if self._space.may_recurse and (calls := recursive.get(self._goal.label)):
                weights = self._where_recursion_ends(calls, tally(calls.bits))
                yield _Offered(position, calls.literals, calls.costs, weights)

    def _rivals(self, rows: Ints, tally: Tally) -> _Offered:
        """The parts of other classes' clauses. A negation is never grown, so only these can be long."""
        parts = self._space.rival_parts(self._goal.label)
        covers = np.array([self._space.part_cover(part).take(rows) for part in parts], dtype=bool)
        return _Offered(
            len(self.body),
            lambda choice: parts[choice].literals,
            np.array([self._space.parts.cost(part) for part in parts]),
            tally(np.packbits(covers.reshape(-1, len(rows)), axis=1).T),
        )

    def _where_recursion_ends(self, catalogue: Catalogue, weights: Floats) -> Floats:
        """Each call ends on its own, but might undo the progress of another in the same definition."""
        recursion, others = self._space.recursion, self._space.all_calls(self.body, self._goal.label)
        for extension in (weights.real > 0).nonzero()[0].tolist() if others else ():
            weights[extension] *= recursion.ends(others | recursion.calls_in(catalogue.literals(extension)))
        return weights


def _negated(literals: Body) -> Body:
    match literals:
        case (Not(body),):
            return body
    return (Not(literals),)


def within(goal: Goal, cover: Bools) -> Goal:
    kept = cover.take(goal.rows).nonzero()[0]
    return Goal(goal.label, goal.rows.take(kept), goal.is_positive.take(kept), goal.weights.take(kept))
