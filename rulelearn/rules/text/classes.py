"""The classes that a rule file names."""

from collections.abc import Callable
from typing import TypeVar

from lark import Token

from rulelearn.data.tables.schema import category_text
from rulelearn.errors import suggestion
from rulelearn.logic.spelling import number_in
from rulelearn.logic.syntax import Mistake
from rulelearn.rules.parts import Label
from rulelearn.rules.text.statements import Node, choice_of, is_quoted, pairs_of, text_of
from rulelearn.rules.writing import LABEL_TYPES

Number = TypeVar("Number", int, float)


class Classes:
    """Those of the @classes line or, without one, those met so far. Letter case counts only if it must."""

    def __init__(self, declaration: Node | None) -> None:
        self.labels: list[Label] = []
        self.declared = declaration is not None
        self._by_text: dict[str, Label] = {}
        self._by_folded: dict[str, Label] = {}
        if declaration is not None:
            _, words, type_word = declaration.parts
            for word in words.parts:
                self._declare(word, type_word and choice_of(type_word, LABEL_TYPES))

    def find(self, label: Label) -> Label | None:
        text = category_text(label)
        return self._by_text.get(text, self._by_folded.get(text.casefold()))

    def named(self, word: Token) -> Label:
        known = self._by_text.get(text_of(word))
        return self.resolve(_spelled(word), word) if known is None else known

    def resolve(self, label: Label, token: Token) -> Label:
        if (known := self.find(label)) is not None:
            return known
        if self.declared or label in self.labels:
            hint = suggestion(label, self.labels) or " Add it to @classes, or correct it."
            raise Mistake(token, f"{label!r} is not one of the classes.{hint}")
        return self.add(label)

    def add(self, label: Label) -> Label:
        self.labels.append(label)
        self._by_text[category_text(label)] = label
        self._by_folded.setdefault(category_text(label).casefold(), label)
        return label

    def numbers(self, pairs: Node, read: Callable[[Token], Number]) -> dict[Label, Number]:
        """`class = number, ...`"""
        numbers: dict[Label, Number] = {}
        for word, number in pairs_of(pairs):
            if (label := self.named(word)) in numbers:
                raise Mistake(word, f"{label!r} is listed twice.")
            numbers[label] = read(number)
        return numbers

    def _declare(self, word: Token, type_name: str | None) -> None:
        label = text_of(word) if type_name == "text" else _spelled(word)
        if type_name == "decimal" and type(label) is int:
            label = float(label)
        if type_name and type(label) is not LABEL_TYPES[type_name]:
            raise Mistake(word, f"The classes are declared {type_name}, but {label!r} is not.")
        if category_text(label) in self._by_text or (not isinstance(label, str) and label in self.labels):
            raise Mistake(word, f"{label!r} is listed twice.")
        self.add(label)


def _spelled(word: Token) -> Label:
    if is_quoted(word):
        return text_of(word)
    number = number_in(word.value)
    return {"True": True, "False": False}.get(word.value, word.value) if number is None else number
