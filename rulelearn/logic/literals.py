"""The conditions of rules, and clauses made of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from rulelearn.logic.terms import Compound

ORDER_OPERATORS = ("<", "<=", ">", ">=")
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}

Value: TypeAlias = str | int | float


@dataclass(frozen=True, slots=True)
class Comparison:
    """`column op value`, with `=`, `!=` or one of ORDER_OPERATORS. False on a missing value."""

    column: str
    operator: str
    value: Value


@dataclass(frozen=True, slots=True)
class OneOf:
    """`column in {a, b}`. False on a missing value."""

    column: str
    values: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class IsMissing:
    """`column is missing`."""

    column: str


@dataclass(frozen=True, slots=True)
class Not:
    """Negation as failure: true wherever the conjunction `body` cannot be shown."""

    body: tuple["Literal", ...]


ColumnTest: TypeAlias = Comparison | OneOf | IsMissing
Literal: TypeAlias = ColumnTest | Compound | Not
Body: TypeAlias = tuple[Literal, ...]


@dataclass(frozen=True, slots=True)
class Clause:
    """A Prolog fact or rule. `place` is the "file:line" it was read from."""

    head: Compound
    body: Body = ()
    place: str = field(default="", compare=False)


def leaves(body: Iterable[Literal]) -> Iterator[ColumnTest | Compound]:
    """The tests and goals of a body, those under a negation too."""
    for literal in body:
        if isinstance(literal, Not):
            yield from leaves(literal.body)
        else:
            yield literal


def column_tests(body: Iterable[Literal]) -> Iterator[ColumnTest]:
    return (leaf for leaf in leaves(body) if not isinstance(leaf, Compound))


def names_called(body: Iterable[Literal]) -> Iterator[str]:
    """The names of a body's goals, those inside a disjunction or an if-then too."""
    waiting: list[object] = list(leaves(body))
    while waiting:
        goal = waiting.pop()
        if isinstance(goal, Compound) and goal.name in (",", ";", "->", "\\+", "not"):
            waiting += goal.args
        elif isinstance(goal, Compound | str):
            yield goal if isinstance(goal, str) else goal.name


def values_of(test: ColumnTest) -> tuple[Value, ...]:
    """The numbers or categories that a test names."""
    if isinstance(test, IsMissing):
        return ()
    return test.values if isinstance(test, OneOf) else (test.value,)


def count_conditions(body: Iterable[Literal]) -> int:
    """The size of a body. A set of k categories counts as k."""
    return sum(len(leaf.values) if isinstance(leaf, OneOf) else 1 for leaf in leaves(body))
