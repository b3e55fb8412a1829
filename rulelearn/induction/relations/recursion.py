"""Recursion that ends: in some order of the arguments, each call moves one down a graph without cycles."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from rulelearn.arrays import Ints
from rulelearn.data.relations.bias import Signature
from rulelearn.data.relations.goals import calls
from rulelearn.data.relations.prover import Prover
from rulelearn.errors import InputError
from rulelearn.logic.literals import Body, Not
from rulelearn.logic.terms import Compound, Term, Variable


class Step(NamedTuple):
    """From one argument of a predicate to another."""

    signature: Signature
    source: int
    sink: int


# How a call's argument comes from the head's: by those steps, by none, or (None) in no known way.
Descent = frozenset[Step] | None
Call = tuple[Descent, ...]


class Recursion:
    def __init__(self, prover: Prover, target: str, head: Sequence[Variable]) -> None:
        self._prover, self._target, self._head = prover, target, head
        self._edges, self.is_acyclic = cache(self._edges_of), cache(self._is_acyclic)
        self.ends = cache(self._ends)

    def calls_in(self, literals: Body) -> frozenset[Call]:
        return frozenset(self._calls(literals))

    def descent(self, literals: Body, position: int, term: Term) -> Descent:
        reached: dict[Term, frozenset[Step]] = {self._head[position]: frozenset()}
        for goal in literals:
            if (
                isinstance(goal, Compound)
                and goal.name != self._target
                and self._prover.program.defines(goal.signature)
            ):
                for source, known in [(at, each) for at, each in enumerate(goal.args) if each in reached][:1]:
                    for sink, other in enumerate(goal.args):
                        if isinstance(other, Variable) and not other.is_anonymous:
                            reached.setdefault(other, reached[known] | {Step(goal.signature, source, sink)})
        return reached.get(term)

    def descends(self, descent: Descent) -> bool:
        return bool(descent) and self.is_acyclic(descent)

    def _calls(self, literals: Body) -> Iterator[Call]:
        for number, literal in enumerate(literals):
            for goal in calls([literal]):
                if goal.name == self._target:
                    before = () if isinstance(literal, Not) else literals[:number]
                    yield tuple(
                        self.descent(before, *pair) for pair in enumerate(goal.args[: len(self._head)])
                    )

    def _ends(self, all_calls: frozenset[Call]) -> bool:
        """Some argument never rises, and the calls that leave it as it is end too."""
        for descents in zip(*all_calls, strict=True):
            if None not in descents and self.descends(frozenset().union(*descents)):
                return self.ends(
                    frozenset(c for c, descent in zip(all_calls, descents, strict=True) if not descent)
                )
        return not all_calls

    def _is_acyclic(self, steps: frozenset[Step]) -> bool:
        try:
            sources, sinks = np.concatenate([self._edges(step) for step in steps], axis=1)
        except InputError:  # rules that cannot list all their tuples prove nothing
            return False
        size = len(self._prover.symbols.terms)
        graph = coo_array((np.ones(len(sources)), (sources, sinks)), shape=(size, size))
        return not (sources == sinks).any() and connected_components(graph, connection="strong")[0] == size

    def _edges_of(self, step: Step) -> Ints:
        _, columns = self._prover.look_up(step.signature, (), np.empty((0, 1), dtype=np.intp))
        edges = columns[[step.source, step.sink]]
        return edges[:, edges.all(axis=0)]
