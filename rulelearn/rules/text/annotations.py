"""The numbers and marks in square brackets after a rule."""

from collections.abc import Iterable
from dataclasses import replace

from lark import Token

from rulelearn.logic.syntax import Mistake
from rulelearn.rules.parts import Combine, Label, Rule
from rulelearn.rules.text.classes import Classes
from rulelearn.rules.text.statements import Node, choice_of, count_of, number_of

_FORMS = {
    "LS": "LS = 2.4",
    "points": "points = 1.5",
    "covered": "covered = 41",
    "correct": "correct = 35",
    "others": "others = {b: 4, c: 2}",
    "fixed": "fixed",
    "stale": "stale",
}


class Annotation:
    """All the brackets of one rule, by name."""

    def __init__(self, brackets: Iterable[Node]) -> None:
        self.names: dict[str, Token] = {}
        self._words: dict[str, Token] = {}
        self._others: Node | None = None
        for bracket in brackets:
            for note in bracket.parts:
                self._add(*note.parts)

    def _add(self, word: Token, value: Token | Node | None) -> None:
        name = word.value if word.value in _FORMS else choice_of(word, _FORMS)
        if name in self.names:
            raise Mistake(word, f"{name} is given twice.")
        if (value is None) != (_FORMS[name] == name) or isinstance(value, Node) != (name == "others"):
            raise Mistake(word, f"Write this as [{_FORMS[name]}].")
        self.names[name] = word
        if isinstance(value, Node):
            self._others = value
        elif value is not None:
            self._words[name] = value

    def applied_to(self, rule: Rule, combine: Combine, classes: Classes) -> Rule:
        covered, correct = self._counts()
        by_class = (
            self.class_counts(rule.label, classes) if combine in (Combine.FIRST, Combine.TREE) else None
        )
        return replace(
            rule,
            weight=self._weight(combine),
            covered=covered,
            correct=correct,
            class_counts=by_class,
            fixed="fixed" in self.names,
            stale="stale" in self.names,
        )

    def class_counts(self, label: Label, classes: Classes) -> dict[Label, int] | None:
        """The counts for each class, where what is written tells them."""
        covered, correct = self._counts()
        if covered is None or correct is None:
            return None
        counts = classes.numbers(self._others, count_of) if self._others else {}
        if not counts and len(classes.labels) == 2:
            counts = dict.fromkeys(classes.labels, covered - correct)
        elif label in counts:  # the rule's class was edited
            return None
        counts[label] = correct
        if sum(counts.values()) == covered:
            return {label: count for label, count in counts.items() if count}
        if self._others:
            raise Mistake(
                self.names["others"], f"These counts and the {correct} correct must add up to {covered}."
            )
        return None

    def _counts(self) -> tuple[int | None, int | None]:
        covered, correct = (self._words.get(name) for name in ("covered", "correct"))
        if covered is None or correct is None:
            if lone := covered or correct:
                raise Mistake(lone, "Give both covered and correct, or neither.")
            return None, None
        if (counts := (count_of(covered), count_of(correct)))[1] > counts[0]:
            raise Mistake(correct, f"A rule that covers {covered} rows cannot be correct on {correct}.")
        return counts

    def _weight(self, combine: Combine) -> float | None:
        right, wrong = ("points", "LS") if combine is Combine.SUM else ("LS", "points")
        if wrong in self.names:
            raise Mistake(self.names[wrong], f"Rules that combine by '{combine}' carry no {wrong}.")
        if (word := self._words.get(right)) is None:
            return None
        return number_of(word) if combine is Combine.SUM else number_of(word, lowest=0)
