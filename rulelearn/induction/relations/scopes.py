"""The bindings of a part of a clause, with every value that determinate literals reach from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.data.relations.argument_types import Argument
from rulelearn.data.relations.bindings import stacked
from rulelearn.data.relations.prover import Prover
from rulelearn.data.relations.relation import Matches
from rulelearn.induction.relations.language import Pattern
from rulelearn.logic.literals import Body
from rulelearn.logic.terms import Term, Variable

# The code of a variable whose literal has no solution. Like MISSING, it matches nothing.
UNDEFINED = -1
# Each kind of literal is tried on about this many pairs of a choice of variables and a binding.
ROOM = 300_000
_LEAST_CHOICES = 16
_MOST_CHOICES = 20_000

_serial = count()


def new_variable() -> Variable:
    return Variable(f"N{next(_serial)}")


class _Layout(NamedTuple):
    """All that decides where a slot may be used."""

    type: int | None
    depth: int
    stage: int


class Slot(NamedTuple):
    """A variable that a literal may use. `lineage` has the literals that lead to it from the head.

    Of those, `depth` are not yet in the clause. `stage` counts the joins made before the variable appeared.
    """

    variable: Variable
    argument: Argument
    lineage: Body = ()
    depth: int = 0
    stage: int = 0

    @property
    def layout(self) -> _Layout:
        return _Layout(self.argument.type, self.depth, self.stage)


class Probe(NamedTuple):
    """A pattern looked up for every binding, with each row of `choices` as its input slots."""

    pattern: Pattern
    choices: Ints
    matches: Matches
    columns: Ints

    @property
    def counts(self) -> Ints:
        """Choices by bindings."""
        return self.matches.counts.reshape(len(self.choices), -1)

    def matches_of(self, choice: int) -> Matches:
        starts = self.matches.starts.reshape(len(self.choices), -1)
        return Matches(self.counts[choice], starts[choice], self.matches.order)


@dataclass(eq=False)
class Scope:
    """`codes` is slots by bindings, and `examples` says whose each binding is.

    A test is new here if it uses a slot of each of `stages`. Where the last of `literals` has constants,
    all are tried at once: `variants` has each set of values for its blanks, and `variant_of` each binding's.
    """

    literals: Body
    examples: Ints
    slots: list[Slot]
    codes: Ints
    stages: tuple[int, ...] = (0,)
    cost: float = 0
    variants: Sequence[Mapping[Variable, Term]] = ({},)
    variant_of: Ints | None = None

    def __post_init__(self) -> None:
        self._layout = tuple(slot.layout for slot in self.slots)

    @property
    def size(self) -> int:
        return len(self.examples)

    @property
    def room(self) -> int:
        return min(
            max((ROOM // 4 if self.literals else ROOM) // max(self.size, 1), _LEAST_CHOICES), _MOST_CHOICES
        )

    def add(self, slot: Slot, codes: Ints) -> None:
        """Take the slot, unless it has no value or only repeats another."""
        undefined = codes == UNDEFINED
        rivals = [at for at, other in enumerate(self._layout) if other.type == slot.argument.type]
        if not (undefined.all() or ((self.codes[rivals] == codes) | undefined).all(axis=1).any()):
            self.slots.append(slot)
            self.codes = np.concatenate([self.codes, codes[None]])
            self._layout += (slot.layout,)

    def release(self) -> None:
        """Forget the bindings. The slots are enough to write a chosen literal."""
        self.codes, self.examples, self.variant_of = self.codes[:, :0].copy(), self.examples[:0].copy(), None

    def require(self, stages: tuple[int, ...]) -> None:
        self.stages = (*stages, *self.stages)

    def choices(self, arguments: Sequence[Argument], at_depth: int | None = None) -> Ints:
        """The ways to fill those arguments with different slots that are new here, the shallowest first."""
        return _choices(self._layout, self.stages, tuple(argument.type for argument in arguments), at_depth)

    def depths(self, choices: Ints) -> Floats:
        return np.array([slot.depth for slot in self.slots], dtype=float)[choices].sum(axis=1)

    def variables(self, choice: Ints) -> list[Variable]:
        return [self.slots[at].variable for at in choice.tolist()]

    def lineage(self, choice: Ints) -> Body:
        return tuple(dict.fromkeys(literal for at in choice.tolist() for literal in self.slots[at].lineage))

    def probe(self, prover: Prover, pattern: Pattern, choices: Ints) -> Probe:
        choices = choices[: self.room]
        keys = {at: self.codes[slots].ravel() for at, slots in zip(pattern.inputs, choices.T, strict=True)}
        size = len(choices) * self.size
        keys |= {at: np.full(size, prover.symbols.code(pattern.template.args[at])) for at in pattern.fixed}
        positions = tuple(sorted(keys))
        matrix = stacked([keys[at] for at in positions], size)
        if pattern.template.signature not in prover.program.rules:
            return Probe(pattern, choices, *prover.look_up(pattern.template.signature, positions, matrix))
        matches, columns = prover.look_up(pattern.template.signature, positions, matrix.clip(0))
        return Probe(
            pattern, choices, matches._replace(counts=matches.counts * (matrix > 0).all(axis=0)), columns
        )

    def output_slots(self, pattern: Pattern, choice: Ints, constants: Sequence[Term] = ()) -> list[Slot]:
        """The new variables of a literal."""
        outputs = [new_variable() for _ in pattern.outputs]
        lineage = (*self.lineage(choice), pattern.literal(self.variables(choice), outputs, constants))
        depth = 1 + sum(self.slots[at].depth for at in choice.tolist())
        arguments = (pattern.arguments[at] for at in pattern.outputs)
        return [Slot(*pair, lineage, depth, self.stages[-1]) for pair in zip(outputs, arguments, strict=True)]


@lru_cache(maxsize=2048)
def _choices(
    layout: tuple[_Layout, ...], stages: tuple[int, ...], types: tuple[int | None, ...], at_depth: int | None
) -> Ints:
    """Most scopes are laid out like an earlier one, so the answers are shared."""
    if not any(slot.stage == stages[-1] and _fits(slot.type, kind) for slot in layout for kind in types):
        return np.empty((0, len(types)), dtype=np.intp)
    depth_of, stage_of = np.array([(slot.depth, slot.stage) for slot in layout]).T
    choices = np.empty((1, 0), dtype=np.intp)
    for number, kind in enumerate(types, 1):
        fitting = np.array([at for at, slot in enumerate(layout) if _fits(slot.type, kind)], dtype=np.intp)
        choices = choices[: _MOST_CHOICES // max(len(fitting), 1) + 1]
        is_allowed = (choices[:, :, None] != fitting).all(axis=1)
        for stage in stages if number == len(types) else ():
            is_allowed &= (stage_of[choices] == stage).any(axis=1)[:, None] | (stage_of[fitting] == stage)
        earlier, later = is_allowed.nonzero()
        choices = np.column_stack([choices[earlier], fitting[later]])
        choices = choices[depth_of[choices].sum(axis=1).argsort(kind="stable")]
    if at_depth is not None:
        choices = choices[depth_of[choices].max(axis=1) == at_depth]
    return choices.astype(np.int16)  # small, as thousands are kept


def _fits(held: int | None, wanted: int | None) -> bool:
    return wanted is None or held in (wanted, None)
