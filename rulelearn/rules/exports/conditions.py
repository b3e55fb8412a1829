"""Tests on columns in English. All the tests on one column merge into one phrase."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.logic.literals import (
    ORDER_OPERATORS,
    Body,
    ColumnTest,
    Comparison,
    IsMissing,
    Literal,
    Not,
    OneOf,
    Value,
)
from rulelearn.pages.wording import listed, one_line
from rulelearn.rules.exports.column_kinds import ordered_categories, single_test
from rulelearn.rules.exports.glossary import CLOCK, Glossary

Bound = tuple[str, Value]

OR_MISSING = " (or missing)"
OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
BOUND_WORDS = {"<": "less than {}", "<=": "at most {}", ">": "more than {}", ">=": "at least {}"}
_CLOCK_WORDS = {"<": "before {}", "<=": "{} or earlier", ">": "after {}", ">=": "{} or later"}
_MOST_NAMED_IN_A_RANGE = 4


class Condition(NamedTuple):
    """A phrase, and the literals that it stands for."""

    text: str
    literals: Body


def column_conditions(body: Body, columns: Mapping[str, Column], glossary: Glossary) -> list[Condition]:
    groups: dict[object, list[Literal]] = {}
    for literal in body:
        groups.setdefault(_merging_key(literal, columns), []).append(literal)
    return [Condition(_phrase(group, columns, glossary), tuple(group)) for group in groups.values()]


def denial(phrases: Sequence[str]) -> str:
    return f"it is not true that {phrases[0] if len(phrases) == 1 else '(' + ' and '.join(phrases) + ')'}"


def range_words(bounds: Collection[Bound], spell: Callable[..., str], words: Mapping[str, str]) -> str:
    """The tightest of the bounds, as in "at least 5 hours" or "between 5 and just under 8 hours"."""
    lows = [(value, operator == ">", operator) for operator, value in bounds if operator[0] == ">"]
    highs = [(value, operator == "<=", operator) for operator, value in bounds if operator[0] == "<"]
    if not (lows and highs):
        value, _, operator = max(lows) if lows else min(highs)
        return words[operator].format(spell(value))
    (low, low_is_out, _), (high, high_is_in, _) = max(lows), min(highs)
    start = f"{'just over ' * low_is_out}{spell(low, with_unit=False)}"
    return f"between {start} and {'just under ' * (not high_is_in)}{spell(high)}"


def _merging_key(literal: Literal, columns: Mapping[str, Column]) -> object:
    test = single_test(literal)
    if test is None or isinstance(literal, IsMissing):
        return literal
    bounds_text = isinstance(test, Comparison) and test.operator in OPPOSITE and isinstance(test.value, str)
    return literal if bounds_text and not _order_of(test.column, columns) else test.column


def _order_of(name: str, columns: Mapping[str, Column]) -> tuple[str, ...]:
    return columns[name].order if name in columns else ()


def _phrase(group: Sequence[Literal], columns: Mapping[str, Column], glossary: Glossary) -> str:
    first, test = group[0], single_test(group[0])
    if test is None:
        inner = first.body if isinstance(first, Not) else ()
        return denial([condition.text for condition in column_conditions(inner, columns, glossary)])
    if isinstance(first, IsMissing):
        return f"{glossary.subject(first.column)} is missing"
    demands = _Demands(test.column, columns.get(test.column), glossary)
    for literal in group:
        demands.add(single_test(literal), negated=isinstance(literal, Not))
    return demands.phrase()


@dataclass
class _Demands:
    """What a rule asks of one column. Unless `known` is set, a missing value passes."""

    name: str
    column: Column | None
    glossary: Glossary
    known: bool = False
    bounds: list[Bound] = field(default_factory=list)
    allowed: list[Value] | None = None
    excluded: list[Value] = field(default_factory=list)
    only_or_missing: list[Value] = field(default_factory=list)

    def add(self, test: ColumnTest | None, negated: bool) -> None:
        self.known |= not negated or isinstance(test, IsMissing)
        if isinstance(test, OneOf):
            self._add_set(test.values, negated)
        elif isinstance(test, Comparison):
            self._add_comparison(test, negated)

    def _add_comparison(self, test: Comparison, negated: bool) -> None:
        if test.operator == "!=" and negated:
            self.only_or_missing.append(test.value)
        elif test.operator not in ORDER_OPERATORS:
            self._add_set([test.value], negated or test.operator == "!=")
        elif self.column and self.column.order:
            self._add_set(ordered_categories(self.column, test), negated)
        else:
            self.bounds.append((OPPOSITE[test.operator] if negated else test.operator, test.value))

    def _add_set(self, values: Sequence[Value], negated: bool) -> None:
        if negated:
            self.excluded += _without(values, self.excluded)
        else:
            self.allowed = _without(values, [] if self.allowed is None else _without(values, self.allowed))

    def phrase(self) -> str:
        words, entry = " and ".join(self._parts()), self.glossary[self.name]
        # A sentence is written for plain amounts: "{} have passed" suits neither "1 hour" nor "other than 5".
        if entry.sentence and self.known and words and words.endswith(entry.unit) and not self.excluded:
            return one_line(entry.sentence).replace("{}", words)
        return f"{self.glossary.subject(self.name)} is {words or 'known'}{OR_MISSING * (not self.known)}"

    def _parts(self) -> Iterator[str]:
        yield from (self._any_of([value]) for value in self.only_or_missing)
        if self.bounds:
            words = _CLOCK_WORDS if self.glossary[self.name].unit == CLOCK else BOUND_WORDS
            yield range_words(self.bounds, partial(self.glossary.value, self.name), words)
        if self.allowed is not None:
            yield self._allowed_words(_without(self.allowed, self.excluded))
        elif self.excluded and self.column and self.column.kind is Kind.BOOLEAN:
            yield self._allowed_words(_without(["False", "True"], self.excluded))
        elif self.excluded:
            yield "other than " + self._alternatives(self.excluded)

    def _allowed_words(self, values: Sequence[Value]) -> str:
        order = self.column.order if self.column else ()
        ranks = sorted(order.index(text) for text in set(map(category_text, values)) if text in order)
        if len(ranks) == len(values) > _MOST_NAMED_IN_A_RANGE and ranks[-1] - ranks[0] < len(ranks):
            return "between " + listed(self.glossary.value(self.name, order[ranks[end]]) for end in (0, -1))
        return self._any_of(values) if values else "given contradictory conditions, which no case can meet"

    def _any_of(self, values: Sequence[Value]) -> str:
        return {1: "", 2: "either "}.get(len(values), "one of ") + self._alternatives(values)

    def _alternatives(self, values: Sequence[Value]) -> str:
        return listed((self.glossary.value(self.name, value) for value in values), "or")


def _without(values: Iterable[Value], others: Iterable[Value]) -> list[Value]:
    texts = set(map(category_text, others))
    return [value for value in values if category_text(value) not in texts]
