"""Prolog's arithmetic, type tests and list predicates, on one tuple of terms at a time."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rulelearn.data.relations.bias import Signature
from rulelearn.errors import LimitError
from rulelearn.logic.terms import EMPTY_LIST, LIST_CELL, Compound, Term, Variable, list_term, variables_of

MAX_RANGE = 1_000_000

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "=<": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=:=": operator.eq,
    "=\\=": lambda left, right: (left < right) | (left > right),
}
# Numbers are known by their value, so any of them is a float and 3.0 is an integer.
TYPE_TESTS: dict[str, Callable[[Term], bool]] = {
    "nonvar": lambda term: True,
    "ground": lambda term: True,
    "atom": lambda term: isinstance(term, str) and term != EMPTY_LIST,
    "atomic": lambda term: not isinstance(term, Compound),
    "compound": lambda term: isinstance(term, Compound),
    "number": lambda term: isinstance(term, int | float),
    "float": lambda term: isinstance(term, int | float),
    "integer": lambda term: isinstance(term, int),
    "is_list": lambda term: _split(term)[1] == EMPTY_LIST,
}
FUNCTIONS: dict[Signature, Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): operator.truediv,
    ("//", 2): lambda left, right: abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1),
    ("mod", 2): operator.mod,
    ("**", 2): math.pow,
    ("^", 2): math.pow,
    ("min", 2): min,
    ("max", 2): max,
    ("-", 1): operator.neg,
    ("abs", 1): abs,
    ("sqrt", 1): math.sqrt,
    ("exp", 1): math.exp,
    ("log", 1): math.log,
    ("float", 1): float,
    ("floor", 1): math.floor,
    ("ceiling", 1): math.ceil,
    ("truncate", 1): math.trunc,
    ("round", 1): lambda number: int(math.copysign(math.floor(abs(number) + 0.5), number)),
}


class Builtin(NamedTuple):
    """`solve` yields whole tuples of arguments, given one of the sets of positions in `needs`."""

    needs: tuple[tuple[int, ...], ...]
    solve: Callable[..., Iterable[tuple[Term, ...]]]


def solutions(goal: Compound) -> Iterator[dict[Variable, Term]]:
    """Values for the goal's variables. A goal on the wrong kind of term has none."""
    try:
        found = list(BUILTINS[goal.signature].solve(*goal.args))
    except (TypeError, ArithmeticError, ValueError, IndexError) as error:
        if isinstance(error, LimitError):
            raise
        return
    for arguments in found:
        values: dict[Variable, Term] = {}
        if all(_match(pattern, term, values) for pattern, term in zip(goal.args, arguments, strict=True)):
            yield values


def _match(pattern: Term, term: Term, values: dict[Variable, Term]) -> bool:
    if isinstance(pattern, Variable):
        return pattern.is_anonymous or values.setdefault(pattern, term) == term
    if pattern is not term and isinstance(pattern, Compound) and isinstance(term, Compound):
        pairs = zip(pattern.args, term.args, strict=False)
        return pattern.signature == term.signature and all(_match(*pair, values) for pair in pairs)
    return pattern == term


def _is_ground(term: Term) -> bool:
    return not any(variables_of(term))


def _value(expression: Any) -> Any:
    if isinstance(expression, Compound) and expression.signature in FUNCTIONS:
        expression = FUNCTIONS[expression.signature](*map(_value, expression.args))
    math.isfinite(expression)  # raises on what is not a number, or is too large to be one
    return expression


def _split(term: Term) -> tuple[list[Term], Term]:
    items = []
    while isinstance(term, Compound) and term.signature == (LIST_CELL, 2):
        item, term = term.args
        items.append(item)
    return items, term


def _items(term: Term) -> list[Any]:
    items, tail = _split(term)
    if tail != EMPTY_LIST:
        raise TypeError("not a list")
    return items


def _append(front: Term, back: Term, whole: Term) -> Iterable[tuple[Term, ...]]:
    if not _is_ground(whole):
        return [(front, back, list_term(_items(front), back))]
    items = _items(whole)
    return [(list_term(items[:cut]), list_term(items[cut:]), whole) for cut in range(len(items) + 1)]


def _between(low: Any, high: Any, number: Any) -> Iterable[tuple[Term, ...]]:
    span = range(low, high + 1)
    if _is_ground(number):
        return [(low, high, number)] * (isinstance(number, int) and number in span)
    if len(span) > MAX_RANGE:
        raise LimitError(f"between({low}, {high}, _) has over {MAX_RANGE:,} solutions. Narrow the range.")
    return [(low, high, each) for each in span]


def _successor(low: Any, high: Any) -> Iterable[tuple[Term, ...]]:
    low = operator.index(low if _is_ground(low) else high - 1)
    return [(low, low + 1)] * (low >= 0)


def _function(compute: Callable[[Any], Term]) -> Builtin:
    """The predicate that holds between a term and what is computed from it."""
    return Builtin(((0,),), lambda term, _: [(term, compute(term))])


def _test(holds: Callable[..., bool], arity: int) -> Builtin:
    return Builtin((tuple(range(arity)),), lambda *terms: [terms] * bool(holds(*terms)))


def _comparison(compare: Callable[[Any, Any], bool]) -> Builtin:
    return _test(lambda left, right: compare(_value(left), _value(right)), 2)


def _nth(first: int) -> Builtin:
    return Builtin(((1,),), lambda _, term, __: [(n, term, x) for n, x in enumerate(_items(term), first)])


def _characters(convert: Callable[[str], Term]) -> Builtin:
    return _function(lambda term: list_term(map(convert, str(term))))


def _members(_: Term, term: Term) -> Sequence[tuple[Term, ...]]:
    return [(item, term) for item in _items(term)]


BUILTINS: dict[Signature, Builtin] = {
    **{(name, 2): _comparison(compare) for name, compare in COMPARISONS.items()},
    **{(name, 1): _test(holds, 1) for name, holds in TYPE_TESTS.items()},
    ("true", 0): _test(lambda: True, 0),
    ("=", 2): Builtin(((0,), (1,)), lambda left, right: [(left if _is_ground(left) else right,) * 2]),
    ("==", 2): _test(operator.eq, 2),
    ("\\==", 2): _test(operator.ne, 2),
    ("@<", 2): _test(operator.lt, 2),
    ("@>", 2): _test(operator.gt, 2),
    ("is", 2): Builtin(((1,),), lambda _, expression: [(_value(expression), expression)]),
    ("succ", 2): Builtin(((0,), (1,)), _successor),
    ("between", 3): Builtin(((0, 1),), _between),
    ("member", 2): Builtin(((1,),), _members),
    ("memberchk", 2): _test(lambda item, term: item in _items(term), 2),
    ("append", 3): Builtin(((0, 1), (2,)), _append),
    ("nth0", 3): _nth(0),
    ("nth1", 3): _nth(1),
    ("length", 2): _function(lambda term: len(_items(term))),
    ("last", 2): _function(lambda term: _items(term)[-1]),
    ("reverse", 2): _function(lambda term: list_term(reversed(_items(term)))),
    ("sum_list", 2): _function(lambda term: sum(_items(term))),
    ("max_list", 2): _function(lambda term: _value(max(_items(term)))),
    ("min_list", 2): _function(lambda term: _value(min(_items(term)))),
    ("name", 2): _characters(ord),
    ("atom_codes", 2): _characters(ord),
    ("atom_chars", 2): _characters(str),
    ("atom_length", 2): _function(lambda term: len(str(term))),
}
