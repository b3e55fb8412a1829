"""The literals that a clause may use, from declared modes or inferred ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product

import numpy as np

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.argument_types import Argument, Role, Types
from rulelearn.data.relations.background import Background
from rulelearn.data.relations.bias import CONSTANT, INPUT, OUTPUT, Mode, Signature
from rulelearn.data.relations.bindings import Bindings
from rulelearn.data.relations.prover import Prover, UnboundError
from rulelearn.data.relations.relation import Positions
from rulelearn.logic.terms import ANONYMOUS, Compound, Term, Variable

_MOST_WAYS_TO_BIND = 32
_MOST_GIVEN_CONSTANTS = 16
_FEW_NUMBERS = 12
# What a predicate says of (1.5, 2.5), (1.5, 1.5) and (2.5, 1.5) if it only compares two numbers.
_PROBES = np.array([[1.5, 1.5, 2.5], [2.5, 1.5, 1.5]])
_EQUALS, _ORDERS = (False, True, False), [(a, same, not a) for a in (True, False) for same in (True, False)]


@dataclass(frozen=True, eq=False)
class Pattern:
    """One exact way to call a predicate.

    `inputs` take variables of the clause, `outputs` are new variables, `constants` are read off the
    matching tuples, and the rest are the same in every call, as `template` has them.
    """

    template: Compound
    arguments: tuple[Argument, ...]
    inputs: Positions
    outputs: Positions = ()
    constants: Positions = ()
    is_declared: bool = False

    @cached_property
    def fixed(self) -> Positions:
        return tuple(at for at, term in enumerate(self.template.args) if term != ANONYMOUS)

    @cached_property
    def input_arguments(self) -> list[Argument]:
        return [self.arguments[at] for at in self.inputs]

    def literal(
        self, inputs: Sequence[Term], outputs: Sequence[Term], constants: Sequence[Term] = ()
    ) -> Compound:
        terms = dict(
            zip((*self.inputs, *self.outputs, *self.constants), (*inputs, *outputs, *constants), strict=True)
        )
        return Compound(
            self.template.name, tuple(terms.get(at, t) for at, t in enumerate(self.template.args))
        )


class Language:
    def __init__(
        self, background: Background, target: Signature, examples: Ints, names: Sequence[str], negation: bool
    ) -> None:
        self.negation = negation
        self._background, self._prover = background, Prover(background)
        self._types = Types(background, target, examples, names)
        self.arguments = cache(self._types.of)
        self.head = self.arguments(target)
        # A task that defines its own `<` has taken the name away from numbers.
        self.has_order = not any(background.program.defines((name, 2)) for name in ("<", "=<", ">="))
        self._equated: set[int | None] = set()
        self._is_declared = any(mode.types for mode in background.bias.modes)
        self.patterns = [
            pattern for signature in background.usable(target[0]) for pattern in self._of(signature)
        ]

    def may_name(self, argument: Argument) -> bool:
        """Whether a variable of that kind may be compared with constants."""
        if self._background.bias.constants is not None:
            return bool(self._background.bias.constants)
        return argument.type in self._equated if self._is_declared else argument.role is not Role.KEY

    def nameable(self, argument: Argument, codes: Ints) -> Bools:
        """With which of its values."""
        if (listed := self._background.bias.constants) is not None:
            return np.isin(codes, self._background.symbols.encode(list(listed)))
        return np.full(len(codes), argument.role is not Role.QUANTITY or len(codes) <= _FEW_NUMBERS)

    def _of(self, signature: Signature) -> Iterator[Pattern]:
        modes = [mode for mode in self._background.bias.modes if mode.signature == signature]
        if self._is_comparison(signature, modes) or not self._background.program.defines(signature):
            return
        seen = set()
        for mode in modes or [Mode(signature[0], OUTPUT * signature[1])]:
            for marks in _exact_marks(mode.marks):
                if (marks, mode.types) not in seen and (
                    modes or not self._is_by_measurement(signature, marks)
                ):
                    seen.add((marks, mode.types))
                    yield from self._callable(mode, marks, is_declared=bool(modes))
                    if not modes and marks == INPUT * len(marks):
                        yield from self._with_a_constant(mode)

    def _is_by_measurement(self, signature: Signature, marks: str) -> bool:
        """A table about things is not searched for whatever else has the same price or weight."""
        arguments, relation = self.arguments(signature), self._background.relations.get(signature)
        if relation is None or all(argument.role is not Role.KEY for argument in arguments):
            return False
        measures = [at for at, argument in enumerate(arguments) if argument.role is Role.QUANTITY]
        inputs = _marked(marks, INPUT)
        return set(inputs) <= set(measures) or any(
            len(relation.values[at]) > _FEW_NUMBERS for at in measures if at in inputs
        )

    def fan_out(self, examples: Ints) -> float:
        """The most tuples that one literal finds for an average example."""
        counts = [1.0]
        for pattern in self.patterns:
            for codes, argument in zip(examples, self.head, strict=True):
                if (
                    pattern.outputs
                    and not pattern.fixed
                    and [argument.type] == [each.type for each in pattern.input_arguments]
                ):
                    counts.append(
                        self._prover.look_up(pattern.template.signature, pattern.inputs, codes[None])[
                            0
                        ].counts.mean()
                    )
        return max(counts)

    def _is_comparison(self, signature: Signature, modes: Sequence[Mode]) -> bool:
        """Aleph's gteq, lteq and eq, under any name. Thresholds and constants need no help here."""
        if signature[1] != 2 or signature in self._background.relations:
            return False
        keys = np.array([self._background.symbols.encode(row) for row in _PROBES])
        pair = Variable("X"), Variable("Y")
        try:
            answers = tuple(
                self._prover.holds((Compound(signature[0], pair),), Bindings.of(pair, keys)).tolist()
            )
        except UnboundError:
            return False
        if answers == _EQUALS:
            self._equated |= {self._types.named(mode.types[0]) for mode in modes if mode.types}
        return answers == _EQUALS or answers in _ORDERS

    def _callable(self, mode: Mode, marks: str, is_declared: bool) -> Iterator[Pattern]:
        inputs, outputs, constants = (_marked(marks, mark) for mark in (INPUT, OUTPUT, CONSTANT))
        blank = Compound(mode.name, (ANONYMOUS,) * len(marks))
        if self._can_call(mode.signature, inputs):
            yield Pattern(blank, self._typed(mode), inputs, outputs, constants, is_declared)
        elif constants and self._can_call(mode.signature, tuple(sorted(inputs + constants))):
            for template in self._filled(mode, constants):
                yield Pattern(template, self._typed(mode), inputs, outputs, (), is_declared)

    def _with_a_constant(self, mode: Mode) -> Iterator[Pattern]:
        """A rule that cannot produce an argument's values is tried on known values of that type."""
        for position, argument in enumerate(self.arguments(mode.signature)):
            marks = INPUT * position + CONSTANT + INPUT * (len(mode.marks) - position - 1)
            if argument.role is not Role.KEY and not self._can_call(mode.signature, _marked(marks, INPUT)):
                yield from self._callable(mode, marks, is_declared=False) if INPUT in marks else ()

    def _filled(self, mode: Mode, positions: Positions) -> Iterator[Compound]:
        symbols, choices = self._background.symbols, []
        for position in positions:
            codes = self._types.members((mode.signature, position))
            codes = codes[symbols.numbers(codes).argsort(kind="stable")]
            step = 1 + len(codes) * len(positions) ** 2 // _MOST_GIVEN_CONSTANTS
            choices.append([symbols.terms[code] for code in codes[::step].tolist()])
        for values in product(*choices):
            given = dict(zip(positions, values, strict=True))
            yield Compound(mode.name, tuple(given.get(at, ANONYMOUS) for at in range(len(mode.marks))))

    def _typed(self, mode: Mode) -> tuple[Argument, ...]:
        arguments = self.arguments(mode.signature)
        return tuple(
            argument._replace(type=self._types.named(name)) if name else argument
            for argument, name in zip(arguments, mode.types or [""] * len(arguments), strict=True)
        )

    def _can_call(self, signature: Signature, given: Positions) -> bool:
        try:
            self._prover.check_call(signature, given)
        except UnboundError:
            return False
        return True


def _marked(marks: str, mark: str) -> Positions:
    return tuple(position for position, each in enumerate(marks) if each == mark)


def _exact_marks(marks: str) -> list[str]:
    """The ways to fill `-` arguments with variables of the clause, fewest first. One at least must be."""
    free = _marked(marks, OUTPUT)
    ways: list[str] = []
    for size in range(INPUT not in marks, len(free) + 1):
        # A wide table is entered by single arguments only.
        if size > 1 and 2 ** len(free) > _MOST_WAYS_TO_BIND and size < len(free):
            continue
        ways += [
            "".join(INPUT if at in chosen else m for at, m in enumerate(marks))
            for chosen in combinations(free, size)
        ]
    return ways
