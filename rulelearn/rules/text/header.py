"""The @ lines of a rule file."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from lark import Token

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.logic.syntax import Mistake
from rulelearn.rules.parts import Abstention, Certificate, Evidence, Label
from rulelearn.rules.text.classes import Classes
from rulelearn.rules.text.statements import Node, choice_of, count_of, number_of, pairs_of, text_of

_SYNONYMS = {"column": "columns", "otherwise": "default", "else": "default"}
_REPEATABLE = {"columns", "note", "costs", "background", "seal", "rows"}
_CERTIFICATE: dict[str, Callable[[Token], Any]] = {
    "min_accuracy": number_of,
    "confidence_level": number_of,
    "rows": count_of,
    "answered": count_of,
    "correct": count_of,
    "checksum": text_of,
}


def keyword_of(line: Node) -> str:
    word = line.token.casefold().removeprefix("@")
    return _SYNONYMS.get(word, word)


class Header:
    """Header lines by keyword: those of a whole file, or of one member of an ensemble."""

    def __init__(self, lines: Iterable[Node] = ()) -> None:
        self._lines: dict[str, list[Node]] = defaultdict(list)
        for line in lines:
            self.add(line)

    def add(self, line: Node) -> None:
        keyword = keyword_of(line)
        if self._lines[keyword] and keyword not in _REPEATABLE:
            first = self._lines[keyword][0].token.line
            raise Mistake(line.token, f"@{keyword} was already given on line {first}. Keep one of the two.")
        self._lines[keyword].append(line)

    def every(self, keyword: str) -> list[Node]:
        return self._lines[keyword]

    def line(self, keyword: str) -> Node | None:
        return next(iter(self._lines[keyword]), None)

    def value(self, keyword: str) -> Any:
        """What follows the keyword, or None if there is no such line."""
        return line.parts[1] if (line := self.line(keyword)) else None

    def text(self, keyword: str) -> str:
        """The words of all lines with this keyword, run together."""
        return "".join(text_of(line.parts[1]) for line in self.every(keyword))

    def columns(self) -> tuple[Column, ...]:
        columns: dict[str, Column] = {}
        for line in self.every("columns") + self.every("arguments"):
            for node in line.parts[1:]:
                if (column := _column(*node.parts)).name in columns:
                    raise Mistake(node.token, f"The column {column.name!r} is declared twice.")
                columns[column.name] = column
        return tuple(columns.values())

    def notes(self) -> dict[str, str]:
        return {
            text_of(key): text_of(text)
            for line in self.every("note")
            for key, text in pairs_of(line.parts[1])
        }

    def class_weights(self, classes: Classes) -> dict[Label, float]:
        return classes.numbers(pairs, positive) if (pairs := self.value("weights")) else {}

    def evidence(self, classes: Classes) -> Evidence | None:
        if (line := self.line("evidence")) is None:
            return None
        held_out = choice_of(line.parts[1], ("training", "held-out")) == "held-out"
        return Evidence(classes.numbers(line.parts[2], count_of), held_out, self.text("rows"))

    def abstention(self, classes: Classes) -> Abstention | None:
        referral = self.value("referral")
        found = Abstention(
            self._threshold(), self._certificate(), self._costs(classes), referral and number_of(referral)
        )
        return None if found == Abstention() else found

    def _threshold(self) -> float | None:
        if (line := self.line("abstain")) is None:
            return None
        return number_of(line.parts[1], finite=False) if line.parts[1:] else math.inf

    def _certificate(self) -> Certificate | None:
        if (pairs := self.value("certified")) is None:
            return None
        words = {choice_of(name, _CERTIFICATE): word for name, word in pairs_of(pairs)}
        if missing := [name for name in _CERTIFICATE if name not in words]:
            raise Mistake(
                pairs.token, f"The certificate lacks its {missing[0]}. Restore it, or remove the line."
            )
        return Certificate(**{name: _CERTIFICATE[name](word) for name, word in words.items()})

    def _costs(self, classes: Classes) -> tuple[tuple[float, ...], ...] | None:
        if not (lines := self.every("costs")):
            return None
        rows = {classes.named(line.parts[1]): classes.numbers(line.parts[2], number_of) for line in lines}
        if {len(lines), len(rows), *map(len, rows.values())} != {len(classes.labels)}:
            raise Mistake(
                lines[0].token, "Give one @costs line for each true class, with a cost for every answer."
            )
        return tuple(tuple(rows[true][answer] for answer in classes.labels) for true in classes.labels)


def positive(word: Token) -> float:
    if (number := number_of(word)) <= 0:
        raise Mistake(word, f"Expected a number above 0, but found {word.value!r}.")
    return number


def _column(name: Token, kind_word: Token, order: Node | None) -> Column:
    kind = Kind(choice_of(kind_word, list(Kind)))
    if (kind is Kind.ORDERED) != (order is not None):
        raise Mistake(
            kind_word, "An ordered column, and no other, lists its categories: ordered(low < high)."
        )
    categories = tuple(map(text_of, order.parts)) if order else ()
    if len(set(categories)) < len(categories):
        raise Mistake(kind_word, "A category is listed twice in this order.")
    return Column(text_of(name), kind, categories)
