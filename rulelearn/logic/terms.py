"""Prolog terms. An atom is a `str` and a number is an `int` or a `float`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

EMPTY_LIST = "[]"
LIST_CELL = "[|]"


@dataclass(frozen=True, slots=True)
class Variable:
    """A logical variable. Each occurrence of `_` is a different one."""

    name: str

    @property
    def is_anonymous(self) -> bool:
        return self.name == "_"


@dataclass(frozen=True, slots=True)
class Compound:
    """`name(args...)`. Also a goal in a clause: `X > 5` is `Compound(">", (X, 5))`."""

    name: str
    args: tuple["Term", ...] = ()

    @property
    def signature(self) -> tuple[str, int]:
        return self.name, len(self.args)


Term: TypeAlias = str | int | float | Variable | Compound

ANONYMOUS = Variable("_")


def list_term(items: Iterable[Term], tail: Term = EMPTY_LIST) -> Term:
    for item in reversed(list(items)):
        tail = Compound(LIST_CELL, (item, tail))
    return tail


def variables_of(term: Term) -> Iterator[Variable]:
    """Every occurrence of a variable, left to right."""
    if isinstance(term, Variable):
        yield term
    elif isinstance(term, Compound):
        for argument in term.args:
            yield from variables_of(argument)


def substitute(term: Term, values: Mapping[Variable, Term]) -> Term:
    if isinstance(term, Variable):
        return values.get(term, term)
    if isinstance(term, Compound):
        return Compound(term.name, tuple(substitute(argument, values) for argument in term.args))
    return term
