"""The conditions of `if` rules, read in the light of the header's columns."""

from collections.abc import Iterable, Iterator, Mapping

from lark import Token

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import TRUTH_TEXT
from rulelearn.errors import LimitError, suggestion
from rulelearn.logic.literals import (
    MIRRORED,
    ORDER_OPERATORS,
    Body,
    Comparison,
    IsMissing,
    Literal,
    Not,
    OneOf,
    Value,
)
from rulelearn.logic.spelling import number_in
from rulelearn.logic.syntax import MAX_NEGATIONS, TOO_MANY_NEGATIONS, Mistake
from rulelearn.rules.text.statements import Node, is_quoted, text_of

_SPELLINGS = {"=<": "<=", "≤": "<=", "=>": ">=", "≥": ">=", "==": "=", "<>": "!=", "\\=": "!=", "≠": "!="}


class ConditionReader:
    def __init__(self, columns: Iterable[Column]) -> None:
        self._columns: Mapping[str, Column] = {column.name: column for column in columns}

    def body(self, node: Node, depth: int = 0) -> Body:
        return tuple(self._literals(node, depth))

    def _literals(self, node: Node | Token, depth: int) -> Iterator[Literal]:
        if isinstance(node, Token):  # `true`
            return
        if depth > MAX_NEGATIONS:
            raise Mistake(node.token, TOO_MANY_NEGATIONS, LimitError)
        match node:
            case "comparison", [left, operator, right]:
                yield self._comparison(left, _operator(operator), right)
            case "conditions", parts:
                for part in parts:
                    yield from self._literals(part, depth + (part[0] == "conditions"))
            case "between", [low, first, column, second, high]:
                yield from self._range(low, first, column, second, high)
            case "one_of", [column, words]:
                yield OneOf(text_of(column), self._values(column, words))
            case "none_of", [column, _, words]:
                yield from (Comparison(text_of(column), "!=", value) for value in self._values(column, words))
            case "is_missing", [column]:
                yield IsMissing(text_of(column))
            case "is_present", [column, _]:
                yield Not((IsMissing(text_of(column)),))
            case "negation", [_, inner]:
                yield Not(self.body(inner, depth + 1))

    def _comparison(self, left: Token, operator: str, right: Token) -> Comparison:
        if (
            left.value not in self._columns
            and number_in(left.value) is not None
            and number_in(right.value) is None
        ):
            return self._test(right, MIRRORED[operator], left)
        return self._test(left, operator, right)

    def _range(self, low: Token, first: Token, column: Token, second: Token, high: Token) -> Body:
        if {_operator(first)[0], _operator(second)[0]} not in ({"<"}, {">"}):
            raise Mistake(second, "A range is written 5 <= COLUMN < 10. Join other conditions with '&'.")
        return self._test(column, MIRRORED[_operator(first)], low), self._test(
            column, _operator(second), high
        )

    def _test(self, column: Token, operator: str, word: Token) -> Comparison:
        name = text_of(column)
        declared = self._columns.get(name)
        if declared and declared.kind in (Kind.CATEGORY, Kind.BOOLEAN) and operator in ORDER_OPERATORS:
            raise Mistake(
                column,
                f"'{operator}' needs an order for the categories of {name!r}. "
                "Declare it in @columns as ordered(low < medium < high).",
            )
        return Comparison(name, operator, _value(word, declared))

    def _values(self, column: Token, words: Node | None) -> tuple[Value, ...]:
        declared = self._columns.get(text_of(column))
        return tuple(_value(word, declared) for word in (words.parts if words else ()))


def _operator(token: Token) -> str:
    return _SPELLINGS.get(token.value, token.value)


def _value(word: Token, column: Column | None) -> Value:
    text = text_of(word)
    if column is None:
        number = None if is_quoted(word) else number_in(text)
        return text if number is None else number
    if column.kind is Kind.NUMBER:
        if (number := number_in(text)) is None:
            raise Mistake(word, f"{column.name!r} holds numbers, but {text!r} is not one.")
        return number
    if column.kind is Kind.BOOLEAN:
        if text.lower() not in TRUTH_TEXT:
            raise Mistake(word, f"{column.name!r} is True or False, never {text!r}.")
        return TRUTH_TEXT[text.lower()]
    if column.kind is Kind.ORDERED and text not in column.order:
        raise Mistake(
            word, f"{text!r} is not in the order of {column.name!r}.{suggestion(text, column.order)}"
        )
    return text
