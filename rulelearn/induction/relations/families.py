"""Every test of a scope's variables, made a whole family at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.relations.argument_types import Role
from rulelearn.data.relations.builtins import COMPARISONS
from rulelearn.data.relations.days import readable_threshold
from rulelearn.data.relations.prover import Prover
from rulelearn.data.relations.relation import numbered
from rulelearn.data.relations.symbols import MISSING
from rulelearn.data.tables.encoding import gaps_between
from rulelearn.induction.relations.language import Language, Pattern
from rulelearn.induction.relations.parts import CONSTANT_COST, LINK_COST, NEGATION_COST
from rulelearn.induction.relations.scopes import UNDEFINED, Probe, Scope, new_variable
from rulelearn.logic.literals import Body, Literal, Not
from rulelearn.logic.terms import Compound

BINS = 32
# Tests are also tried two at a time, where pairs of tests times bindings come to no more than this.
PAIR_ROOM = 200_000
_FEW_CONSTANTS = 8


class Family(NamedTuple):
    """Tests of one shape. `holds` is tests by bindings, and `literals` writes one with all that it needs."""

    holds: Bools
    costs: Floats
    literals: Callable[[int], Body]


class Tester:
    def __init__(self, language: Language, prover: Prover, scope: Scope) -> None:
        self._language, self._prover, self._scope = language, prover, scope

    def families(self) -> Iterator[Family]:
        """In the order of preference among tests that mean the same on these examples."""
        few: list[Family] = []
        n_tests = 0
        for family in self._singles():
            yield family
            n_tests += len(family.holds)
            few = [*few, family] if n_tests**2 * self._scope.size <= 2 * PAIR_ROOM else []
        if few and self._scope.literals:
            yield _in_pairs(few)

    def calls(self, pattern: Pattern, choices: Ints, may_negate: bool = False) -> Iterator[Family]:
        """The pattern with each choice of inputs, and each set of constants that its matches have."""
        scope = self._scope
        probe = scope.probe(self._prover, pattern, choices)
        holds, chosen, constants = self._by_constants(probe)

        def literal(test: int) -> Compound:
            named = self._prover.symbols.decode(constants[:, test, None])[0]
            return pattern.literal(
                scope.variables(chosen[test]), [new_variable() for _ in pattern.outputs], named
            )

        cost = 1 + CONSTANT_COST * bool(pattern.constants or pattern.fixed)
        yield self._family(holds, chosen, literal, cost)
        if may_negate and len(holds) <= _FEW_CONSTANTS * len(probe.choices):
            fails = (scope.codes != UNDEFINED)[chosen].all(axis=1) & ~holds
            yield self._family(fails, chosen, lambda test: Not((literal(test),)), cost * (1 + NEGATION_COST))

    def _singles(self) -> Iterator[Family]:
        scope = self._scope
        kinds = {slot.argument.type: slot.argument for slot in scope.slots if slot.stage == scope.stages[-1]}
        for argument in kinds.values():
            if argument.type is not None and len(pairs := scope.choices([argument, argument])[: scope.room]):
                yield from self._comparisons(pairs)
        for pattern in self._language.patterns:
            if len(choices := scope.choices(pattern.input_arguments)):
                yield from self.calls(pattern, choices, self._language.negation)
        for position, slot in enumerate(scope.slots):
            if scope.stages == (slot.stage,):
                if slot.argument.role is Role.QUANTITY and self._language.has_order:
                    yield self._thresholds(position)
                if self._language.may_name(slot.argument):
                    yield from self._constants(position)

    def _family(
        self, holds: Bools, choices: Ints, literal: Callable[[int], Literal], cost: float = 1
    ) -> Family:
        """`choices` has the slots that each test uses."""
        scope = self._scope
        costs = cost + LINK_COST * scope.depths(choices)
        return Family(holds, costs, lambda test: (*scope.lineage(choices[test]), literal(test)))

    def _by_constants(self, probe: Probe) -> tuple[Bools, Ints, Ints]:
        """Each test's bindings, input slots and constants."""
        if not probe.pattern.constants:
            return probe.counts > 0, probe.choices, np.empty((0, len(probe.choices)), dtype=np.intp)
        asked, found = probe.matches.pairs()
        choice, binding = np.divmod(asked, self._scope.size)
        described = np.array([choice, *probe.columns[list(probe.pattern.constants)].take(found, axis=1)])
        tests, firsts = numbered(described)
        kept = self._commonest(np.bincount(tests) * described[1:, firsts].all(axis=0))
        rows = np.full(len(firsts), len(kept))
        rows[kept] = np.arange(len(kept))
        holds = np.zeros((len(kept) + 1, self._scope.size), dtype=bool)
        holds[rows.take(tests), binding] = True
        return holds[:-1], probe.choices[choice[firsts[kept]]], described[1:, firsts[kept]]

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
        return self._family(
            holds, pairs, lambda test: Compound(operator, (*self._scope.variables(pairs[test]),))
        )

    def _thresholds(self, position: int) -> Family:
        variable = self._scope.slots[position].variable
        values = self._prover.symbols.numbers(self._scope.codes[position].clip(MISSING))
        gaps = gaps_between(np.sort(values), BINS)

        def literal(test: int) -> Compound:
            side, cut = divmod(test, len(gaps))
            return Compound((">=", "<")[side], (variable, readable_threshold(*gaps[cut])))

        holds = np.concatenate([values >= gaps[:, 1:], values < gaps[:, 1:]])
        return self._family(holds, np.full((len(holds), 1), position), literal, 1 + CONSTANT_COST)

    def _constants(self, position: int) -> Iterator[Family]:
        slot, codes = self._scope.slots[position], self._scope.codes[position]
        positions, values = pd.factorize(codes[codes > MISSING])
        support = np.bincount(positions)
        values = values[self._commonest(support * self._language.nameable(slot.argument, values))]
        terms, choices = self._prover.symbols.terms, np.full((len(values), 1), position)

        def compared(operator: str) -> Callable[[int], Compound]:
            return lambda test: Compound(operator, (slot.variable, terms[values[test]]))

        holds = codes == values[:, None]
        yield self._family(holds, choices, compared("="), 1 + CONSTANT_COST)
        if self._language.negation:
            yield self._family(
                ~holds & (codes > MISSING), choices, compared("\\="), 1 + CONSTANT_COST + NEGATION_COST
            )

    def _commonest(self, support: Ints) -> Ints:
        order = (-support).argsort(kind="stable")[: 4 * self._scope.room]
        return order[support[order] > 0]


def _in_pairs(families: Sequence[Family]) -> Family:
    """Two tests of one binding, as in a car that is short and closed where neither tells alone."""
    holds = np.concatenate([family.holds for family in families])
    costs = np.concatenate([family.costs for family in families])
    writers = [(family.literals, test) for family in families for test in range(len(family.holds))]
    pairs = np.array(np.triu_indices(len(holds), 1))

    def literals(pair: int) -> Body:
        return tuple(literal for at in pairs[:, pair] for literal in writers[at][0](writers[at][1]))

    return Family(holds[pairs[0]] & holds[pairs[1]], costs[pairs].sum(axis=0), literals)
