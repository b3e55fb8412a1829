"""Where a clause can lead: determinate literals are followed at once, and the others looked through."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, cast

import numpy as np

from rulelearn.arrays import Ints
from rulelearn.data.relations.argument_types import Role
from rulelearn.data.relations.bindings import Bindings
from rulelearn.data.relations.goals import calls, occurrences
from rulelearn.data.relations.prover import Prover
from rulelearn.data.relations.relation import numbered
from rulelearn.induction.relations.language import Language
from rulelearn.induction.relations.parts import CONSTANT_COST, LINK_COST, OPENING_COST, Part, introductions
from rulelearn.induction.relations.scopes import UNDEFINED, Probe, Scope, Slot, new_variable
from rulelearn.logic.literals import Body
from rulelearn.logic.terms import Compound, Variable

MAX_DEPTH = 3
MAX_SLOTS = 200
# Away from the head, only this many determinate literals are followed, the nearest first.
MAX_LINKS = 12
MAX_LOOK_AHEAD_BINDINGS = 400_000
_MAX_SLOT_CELLS = 10_000_000
_SHARED_BY_FEW = 8
_CHEAP = 100
_DENSE = 0.2


class Allowance(NamedTuple):
    """How many literals may be looked through, and how many bindings they may make together."""

    scopes: int
    bindings: int


DIRECT = Allowance(1000, 2_000_000)
INDIRECT = Allowance(12, 40_000)
FROM_PART = Allowance(6, 40_000)
SIBLINGS = Allowance(2, 20_000)


class Opening(NamedTuple):
    """A literal with several solutions for some binding, which only a further literal makes useful."""

    scope: Scope
    probe: Probe
    choice: int
    n_bindings: int

    @property
    def n_links(self) -> int:
        return sum(self.scope.slots[at].depth for at in self.probe.choices[self.choice].tolist())

    @property
    def cost(self) -> float:
        links = self.n_links
        return (
            self.scope.cost
            + LINK_COST * links
            + OPENING_COST
            + CONSTANT_COST * bool(self.probe.pattern.constants)
        )


class Explorer:
    """The scopes of one set of examples."""

    def __init__(
        self, language: Language, prover: Prover, head: tuple[Variable, ...], examples: Ints
    ) -> None:
        self._language, self._prover, self._head = language, prover, head
        self._leading_on = [pattern for pattern in language.patterns if pattern.outputs]
        slots = [Slot(*pair) for pair in zip(head, language.head, strict=True)]
        self._root = Scope((), np.arange(examples.shape[1]), slots, examples)
        self._root_openings = self._saturate(self._root)

    def from_head(self) -> Iterator[Scope]:
        """Every literal straight from the head is looked through, and then the cheapest of the others."""
        yield self._root
        further = [opening for opening in self._root_openings if opening.n_links]
        for scope, openings in self._looked_through(
            [o for o in self._root_openings if not o.n_links], DIRECT
        ):
            yield scope
            further += openings if scope.variant_of is None else []
        yield from (scope for scope, _ in self._looked_through(further, INDIRECT))

    def from_part(self, part: Part) -> Iterator[Scope]:
        """Where its variables lead, and where they meet those of a second literal from the head."""
        scope = self._entered(part.literals)
        if len(scope.slots) == len(self._root.slots):
            return
        openings = self._saturate(scope)
        yield scope
        yield from (opened for opened, _ in self._looked_through(openings, FROM_PART))
        for sibling, _ in self._looked_through(islice(self._siblings(scope), SIBLINGS.scopes), SIBLINGS):
            sibling.require(scope.stages)
            yield sibling

    def _entered(self, literals: Body) -> Scope:
        questions = Bindings.of(self._head, self._root.codes[: len(self._head)])
        found = self._prover.solve(literals, questions, set(occurrences(literals)))
        if found.size > MAX_LOOK_AHEAD_BINDINGS:
            found = found.take(np.arange(0))
        scope = _continued(self._root, found.origin, literals, stages=(1,))
        lineages: dict[Variable, Body] = {}
        for literal, new in zip(literals, introductions(literals, self._head), strict=True):
            earlier = (step for name in occurrences([literal]) for step in lineages.get(name, ()))
            lineages |= dict.fromkeys(new, (*dict.fromkeys(earlier), literal))
            if new and self._prover.program.defines((goal := cast(Compound, literal)).signature):
                for term, argument in zip(goal.args, self._language.arguments(goal.signature), strict=True):
                    if isinstance(term, Variable) and term in new:
                        scope.add(Slot(term, argument, lineages[term], 0, 1), found.values[term])
        return scope

    def _saturate(self, scope: Scope) -> list[Opening]:
        """Add the slots that determinate literals reach, and return the other literals with new variables."""
        openings, links_left = [], MAX_LINKS if scope.literals else MAX_SLOTS
        for depth in range(MAX_DEPTH - bool(scope.literals)):
            if not links_left or not any(
                slot.depth == depth and slot.stage == scope.stages[-1] for slot in scope.slots
            ):
                break
            for probe in list(self._probes(scope, depth)):
                for choice, most in enumerate(probe.counts.max(axis=1, initial=0).tolist()):
                    if most == 1 and not probe.pattern.constants:
                        links_left -= links_left > 0 and self._follow(scope, probe, choice)
                    elif most:
                        openings.append(Opening(scope, probe, choice, int(probe.counts[choice].sum())))
        return list(filter(_is_promising, openings))

    def _probes(self, scope: Scope, depth: int) -> Iterator[Probe]:
        for pattern in self._leading_on:
            choices = scope.choices(pattern.input_arguments, depth)
            if len(choices):
                yield scope.probe(self._prover, pattern, choices)

    def _follow(self, scope: Scope, probe: Probe, choice: int) -> bool:
        """Whether the determinate literal brought anything new."""
        n_slots = len(scope.slots)
        if n_slots >= MAX_SLOTS or scope.codes.size > _MAX_SLOT_CELLS:
            return False
        counts, starts, order = probe.matches_of(choice)
        found = order.take(starts, mode="clip")
        slots = scope.output_slots(probe.pattern, probe.choices[choice])
        for slot, position in zip(slots, probe.pattern.outputs, strict=True):
            scope.add(slot, np.where(counts, probe.columns[position].take(found), UNDEFINED))
        return len(scope.slots) > n_slots

    def _looked_through(
        self, openings: Iterable[Opening], allowance: Allowance
    ) -> Iterator[tuple[Scope, list[Opening]]]:
        scopes_left, bindings_left = allowance
        for opening in sorted(openings, key=lambda opening: (opening.cost, opening.n_bindings)):
            if scopes_left and opening.n_bindings <= min(bindings_left, MAX_LOOK_AHEAD_BINDINGS):
                scopes_left, bindings_left = scopes_left - 1, bindings_left - opening.n_bindings
                scope = self._opened(opening)
                yield scope, self._saturate(scope)

    def _opened(self, opening: Opening) -> Scope:
        parent, (pattern, choices, _, columns), choice = opening[:3]
        rows, found = opening.probe.matches_of(choice).pairs()
        blanks = [new_variable() for _ in pattern.constants]
        scope = _continued(parent, rows, parent.literals, stages=(parent.stages[-1] + 1,))
        slots = scope.output_slots(pattern, choices[choice], blanks)
        scope.literals, scope.cost = tuple(dict.fromkeys(parent.literals + slots[0].lineage)), opening.cost
        for slot, position in zip(slots, pattern.outputs, strict=True):
            scope.add(slot._replace(depth=0), columns[position].take(found))
        if blanks:
            constants = columns[list(pattern.constants)].take(found, axis=1)
            scope.variant_of, firsts = numbered(constants)
            values = self._prover.symbols.decode(constants[:, firsts])
            scope.variants = [dict(zip(blanks, each, strict=True)) for each in values]
        return scope

    def _siblings(self, scope: Scope) -> Iterator[Opening]:
        """The head's openings again, where they bring in more things of a kind that the part has."""
        kinds = {slot.argument.type for slot in scope.slots if slot.stage and not slot.depth}
        used = {goal.name for goal in calls(scope.literals)}
        for _, probe, choice, _ in sorted(
            self._root_openings, key=lambda each: each.probe.pattern.template.name not in used
        ):
            pattern = probe.pattern
            if not pattern.constants and any(pattern.arguments[at].type in kinds for at in pattern.outputs):
                again = scope.probe(self._prover, pattern, probe.choices[choice, None])
                yield Opening(scope, again, 0, int(again.counts.sum()))


def _continued(parent: Scope, rows: Ints, literals: Body, stages: tuple[int, ...]) -> Scope:
    return Scope(
        literals, parent.examples.take(rows), list(parent.slots), parent.codes.take(rows, axis=1), stages
    )


def _is_promising(opening: Opening) -> bool:
    """Unless it is cheap, a literal is not looked through if it leads from anything to much of everything."""
    pattern, columns = opening.probe.pattern, opening.probe.columns
    fan_out = opening.n_bindings / np.count_nonzero(opening.probe.counts[opening.choice])
    if opening.n_bindings <= _CHEAP:
        return True
    if len({argument.type for argument in pattern.arguments}) == 1:  # such as an order
        return bool(fan_out <= _DENSE * len(np.unique(columns[list(pattern.outputs)])))
    is_by_key = 0 in pattern.inputs or any(argument.role is Role.KEY for argument in pattern.input_arguments)
    return pattern.is_declared or is_by_key or bool(fan_out <= _SHARED_BY_FEW)
