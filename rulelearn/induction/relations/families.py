"""Every test of a scope's variables, made a whole family at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.argument_types import Role
from rulelearn.data.relations.builtins import COMPARISONS
from rulelearn.data.relations.goals import equality
from rulelearn.data.relations.prover import Prover
from rulelearn.data.relations.relation import numbered
from rulelearn.data.relations.symbols import MISSING
from rulelearn.data.tables.encoding import _gaps as cut_gaps
from rulelearn.data.tables.thresholds import shortest_threshold
from rulelearn.induction.relations.language import Language, Pattern
from rulelearn.induction.relations.parts import NEGATION_COST
from rulelearn.induction.relations.scopes import UNDEFINED, Probe, Scope, new_variable
from rulelearn.logic.literals import Literal, Not
from rulelearn.logic.terms import Compound

BINS = 32
_FEW_CONSTANTS = 8


class Family(NamedTuple):
    """Tests of one shape. `holds` is tests by bindings, and `choices` has the slots that each test uses."""

    holds: Bools
    choices: Ints
    literal: Callable[[int], Literal]
    cost: float = 1


class Tester:
    def __init__(self, language: Language, prover: Prover, scope: Scope) -> None:
        self._language, self._prover, self._scope = language, prover, scope

    def families(self) -> Iterator[Family]:
        """In the order of preference among tests that mean the same on these examples."""
        scope = self._scope
        kinds = {slot.argument.type: slot.argument for slot in scope.slots if slot.stage == scope.stages[-1]}
        for argument in kinds.values():
            if argument.type is not None and len(pairs := scope.choices([argument, argument])[: scope.room]):
                yield from self._comparisons(pairs)
        for pattern in self._language.patterns:
            if len(choices := scope.choices([pattern.arguments[at] for at in pattern.inputs])):
                yield from self._with_negation(self.calls(pattern, choices))
        for position, slot in enumerate(scope.slots):
            if scope.stages == (slot.stage,):
                yield from self._thresholds(position)
                yield from self._constants(position)

    def calls(self, pattern: Pattern, choices: Ints) -> Family:
        """The pattern with each choice of inputs, and each set of constants that its matches have."""
        probe = self._scope.probe(self._prover, pattern, choices)
        holds, chosen, constants = (
            self._by_constants(probe) if pattern.constants else (probe.counts > 0, probe.choices, None)
        )

        def literal(test: int) -> Compound:
            named = () if constants is None else self._prover.symbols.decode(constants[:, test, None])[0]
            outputs = [new_variable() for _ in pattern.outputs]
            return pattern.literal(self._scope.variables(chosen[test]), outputs, named)

        return Family(holds, chosen, literal)

    def _by_constants(self, probe: Probe) -> tuple[Bools, Ints, Ints]:
        size = self._scope.size
        asked, found = probe.matches.pairs()
        described = np.array(
            [asked // size, *probe.columns[list(probe.pattern.constants)].take(found, axis=1)]
        )
        tests, firsts = numbered(described)
        support = np.bincount(tests, minlength=len(firsts)) * described[1:, firsts].all(axis=0)
        kept = _commonest(support, 4 * self._scope.room)
        rows = np.full(len(firsts), len(kept))
        rows[kept] = np.arange(len(kept))
        holds = np.zeros((len(kept) + 1, size), dtype=bool)
        holds[rows.take(tests), asked % size] = True
        return holds[:-1], probe.choices[described[0, firsts[kept]]], described[1:, firsts[kept]]

    def _with_negation(self, family: Family) -> Iterator[Family]:
        yield family
        if self._language.negation and len(family.holds) <= _FEW_CONSTANTS * len(
            np.unique(family.choices[:, 0])
        ) + len(self._scope.slots):
            fails = (self._scope.codes != UNDEFINED)[family.choices].all(axis=1) & ~family.holds
            yield Family(fails, family.choices, lambda test: Not((family.literal(test),)), 1 + NEGATION_COST)

    def _comparisons(self, pairs: Ints) -> Iterator[Family]:
        scope = self._scope
        unordered = pairs[pairs[:, 0] < pairs[:, 1]]
        left, right = scope.codes[unordered.T]
        known = (left > MISSING) & (right > MISSING)
        yield self._between("=", unordered, known & (left == right))
        if self._language.negation:
            yield self._between("\\=", unordered, known & (left != right))
        is_quantity = np.array([slot.argument.role is Role.QUANTITY for slot in scope.slots])
        if self._language.has_order and len(pairs := pairs[is_quantity[pairs].all(axis=1)]):
            left, right = self._prover.symbols.numbers(scope.codes[pairs.T].clip(MISSING))
            yield from (self._between(name, pairs, COMPARISONS[name](left, right)) for name in (">", ">="))

    def _between(self, operator: str, pairs: Ints, holds: Bools) -> Family:
        return Family(
            holds, pairs, lambda test: Compound(operator, tuple(self._scope.variables(pairs[test])))
        )

    def _thresholds(self, position: int) -> Iterator[Family]:
        slot = self._scope.slots[position]
        if slot.argument.role is not Role.QUANTITY or not self._language.has_order:
            return
        values = self._prover.symbols.numbers(self._scope.codes[position].clip(MISSING))
        gaps = cut_gaps(np.sort(values), BINS)

        def literal(test: int) -> Compound:
            side, cut = divmod(test, len(gaps))
            return Compound((">=", "<")[side], (slot.variable, shortest_threshold(*gaps[cut])))

        holds = np.concatenate([values >= gaps[:, 1:], values < gaps[:, 1:]])
        yield Family(holds, np.full((len(holds), 1), position), literal)

    def _constants(self, position: int) -> Iterator[Family]:
        slot, codes = self._scope.slots[position], self._scope.codes[position]
        if not self._language.may_name(slot.argument):
            return
        values, support = np.unique(codes[codes > MISSING], return_counts=True)
        values = values[
            _commonest(support * self._language.nameable(slot.argument, values), 4 * self._scope.room)
        ]
        terms, choices = self._prover.symbols.terms, np.full((len(values), 1), position)
        holds = codes == values[:, None]
        yield Family(holds, choices, lambda test: equality(slot.variable, terms[values[test]]))
        if self._language.negation:
            differs = ~holds & (codes > MISSING)
            yield Family(
                differs,
                choices,
                lambda test: Compound("\\=", (slot.variable, terms[values[test]])),
                1 + NEGATION_COST,
            )


def _commonest(support: Ints, limit: int) -> Ints:
    order = (-support).argsort(kind="stable")[:limit]
    return order[support[order] > 0]
