"""The catalogues of one sample of examples, made when first needed."""

from collections.abc import Iterator, Sequence

import numpy as np

from rulelearn.arrays import Ints
from rulelearn.data.relations.prover import Prover
from rulelearn.data.relations.symbols import MISSING
from rulelearn.errors import LimitError
from rulelearn.induction.relations.catalogue import Catalogue
from rulelearn.induction.relations.exploring import Explorer
from rulelearn.induction.relations.families import Family, Tester
from rulelearn.induction.relations.language import Language, Pattern
from rulelearn.induction.relations.parts import Part
from rulelearn.induction.relations.recursion import Recursion
from rulelearn.induction.relations.scopes import Scope, Slot
from rulelearn.logic.terms import Variable

# Counting upwards ends only where these facts do, and seldom at a case that can be described.
RISING_COST = 0.2


class Extensions:
    """`recursive` has the pattern of a recursive call for each class that may make one."""

    def __init__(
        self,
        language: Language,
        prover: Prover,
        recursion: Recursion,
        recursive: dict[int, Pattern],
        head: tuple[Variable, ...],
        examples: Ints,
    ) -> None:
        self._language, self._prover = language, prover
        self._recursion, self._recursive = recursion, recursive
        self._explorer, self._n_examples = Explorer(language, prover, head, examples), examples.shape[1]
        self._known: dict[Part | None, tuple[Catalogue, dict[int, Catalogue]]] = {}
        self._progress: dict[Variable, list[bool]] = {}

    def of(self, part: Part | None) -> tuple[Catalogue, dict[int, Catalogue]]:
        """A part's extensions or, for None, new parts. Recursive ones come apart, by class."""
        if part not in self._known:
            try:
                scopes = list(self._explorer.from_head() if part is None else self._explorer.from_part(part))
            except LimitError:
                scopes = []
            recursive = {
                label: Catalogue(self._calls(scopes, each), self._n_examples)
                for label, each in self._recursive.items()
            }
            self._known[part] = Catalogue(self._tests(scopes), self._n_examples), recursive
            for scope in scopes[part is None :]:
                scope.release()
        return self._known[part]

    def _tests(self, scopes: Sequence[Scope]) -> Iterator[tuple[Scope, Family]]:
        return (
            (scope, family)
            for scope in scopes
            for family in Tester(self._language, self._prover, scope).families()
        )

    def _calls(self, scopes: Sequence[Scope], pattern: Pattern) -> Iterator[tuple[Scope, Family]]:
        for scope in scopes:
            downward = np.array([self._downward(slot) for slot in scope.slots]).T
            if not downward.any():
                continue
            choices = scope.choices(self._language.head)
            descends = np.take_along_axis(downward, choices.T, axis=1).any(axis=0)
            if len(choices := choices[descends][: scope.room]):
                family = next(Tester(self._language, self._prover, scope).calls(pattern, choices))
                yield (
                    scope,
                    family._replace(costs=family.costs + RISING_COST * self._n_rising(scope, choices)),
                )

    def _n_rising(self, scope: Scope, choices: Ints) -> Ints:
        """For each call, the arguments that are ever a higher number than the head's."""
        numbers = self._prover.symbols.numbers(scope.codes.clip(MISSING))
        return (numbers[choices] > numbers[: choices.shape[1]]).any(axis=2).sum(axis=1)

    def _downward(self, slot: Slot) -> list[bool]:
        """For each argument of the head, whether a call with the slot in its place makes progress."""
        if slot.variable not in self._progress:
            self._progress[slot.variable] = [
                slot.argument.type == argument.type
                and self._recursion.descends(self._recursion.descent(slot.lineage, position, slot.variable))
                for position, argument in enumerate(self._language.head)
            ]
        return self._progress[slot.variable]
