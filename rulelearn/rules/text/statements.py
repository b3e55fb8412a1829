"""A rule file as statements, whose parts are still the tokens that were written."""

import math
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from lark import Token, Tree

from rulelearn.errors import suggestion
from rulelearn.logic.building import TERM_DESCRIPTIONS, TERM_HINTS, Operand, TermBuilder
from rulelearn.logic.spelling import QUOTATION_MARKS, number_in, unquoted
from rulelearn.logic.syntax import Grammar, Mistake, Source
from rulelearn.rules.parts import Comment
from rulelearn.rules.writing import EXPLANATIONS, SHARED

_KEYWORDS = (
    "@format @target @classes @columns @arguments @note @weights @ensemble @combine @member @priors @base "
    "@default @evidence @abstain @referral @costs @certified @background"
)
_DESCRIPTIONS = {
    "WORD": "a name or a value",
    "OPERATOR": "a comparison (=, !=, <, >=, ...)",
    "_IN": "'in'",
    "_IS": "'is missing'",
    "_MISSING": "'missing'",
    "_BELOW": "'below'",
    "_ALWAYS": "'always'",
    "_AND": "'&'",
    "NECK": "':-'",
    "_COLON": "':'",
    "_EQUALS": "'='",
    **TERM_DESCRIPTIONS,
    "LABEL": "a rule (CLASS if CONDITION)",
}
_HINTS = {
    r"⌖@": f"The header's words are {_KEYWORDS.replace(' ', ', ')}.",
    r"(?i)⌖(or\b|\|)": "For 'or', write a second rule for the same class, or use COLUMN in {a, b}.",
    r"(?i)^[\s\d:.)]*⌖?if\b|⌖then\b": "The class comes first: CLASS if CONDITION & CONDITION.",
    r"\d,\d+\s*⌖|\d⌖,\d|\d ⌖\d{3}\b": "Write numbers with a decimal point and no other marks, as in 1500.5.",
    r"(?i)⌖between\b": "Write a range as 5 <= COLUMN < 10.",
    r"(?i)\bin\s*⌖": "A set is written {a, b}.",
    r"⌖//": "A comment starts with % or #.",
    **TERM_HINTS,
    r"(^|[<>=≤≥≠]\s*\S+)\s*⌖\S+\s*[<>=≤≥≠]": "Is '&' missing before it?",
    r"\w\s*⌖[\w(:]|⌖[<>]=?\w|^[\s\d:]*⌖\S+ .* if ": "A name with spaces or signs in it goes in quotes.",
}
_SHARING = re.compile(rf"{SHARED} \d+ members: ")
_COMMENT = re.compile(r"[%#].*|/\*[\s\S]*?\*/")


class Node(NamedTuple):
    """A rule of the grammar, and its parts without punctuation."""

    kind: str
    parts: list[Any]

    @property
    def token(self) -> Token:
        """Where it starts."""
        first: Any = self
        while not isinstance(first, Token):
            first = first.token if isinstance(first, Operand) else next(filter(None, first.parts))
        return first


class Statements(NamedTuple):
    """The statements of a file, and the stretches between its tokens."""

    source: Source
    nodes: list[Node]
    gaps: list[tuple[int, int]]

    def comments(self, anchors: Mapping[int | None, str]) -> Iterator[Comment]:
        """The user's comments, each tied to a statement. `anchors` names those by where they start."""
        text = self.source.text
        starts = [*(node.token.start_pos or 0 for node in self.nodes), len(text)]
        names = [anchors.get(start, "") for start in starts]
        for start, end in self.gaps:
            for match in _COMMENT.finditer(text, start, end):
                if (comment := match[0].rstrip()) not in EXPLANATIONS.values() and not _SHARING.match(
                    comment
                ):
                    beside = start > 0 and text.find("\n", start, match.start()) < 0
                    yield Comment(
                        comment, names[bisect_right(starts, start - 1 if beside else end) - 1], beside
                    )


def read_statements(source: Source) -> Statements:
    gaps: list[tuple[int, int]] = []
    return Statements(source, _GRAMMAR.parse(source, "rule_file", gaps).parts, gaps)


def is_quoted(word: Token) -> bool:
    return word[0] in QUOTATION_MARKS


def text_of(word: Token) -> str:
    return unquoted(word.value) if is_quoted(word) else word.value


def number_of(word: Token, lowest: float = -math.inf, finite: bool = True) -> float:
    number = number_in(word.value)
    if number is None or number < lowest or (finite and math.isinf(number)):
        wanted = "a number" if lowest == -math.inf else f"a number of at least {lowest:g}"
        raise Mistake(word, f"Expected {wanted}, but found {word.value!r}.")
    return number


def count_of(word: Token) -> int:
    if not isinstance(count := number_in(word.value), int) or not 0 <= count < 1e15:
        raise Mistake(word, f"Expected a count, such as 41, but found {word.value!r}.")
    return count


def choice_of(word: Token, choices: Collection[str]) -> str:
    """The choice that the word names, in any letter case."""
    for choice in choices:
        if choice.lower() == word.lower():
            return choice
    raise Mistake(word, f"Expected one of {', '.join(choices)}.{suggestion(word, map(str, choices))}")


def pairs_of(pairs: Node) -> Iterator[tuple[Token, Token]]:
    return zip(pairs.parts[::2], pairs.parts[1::2], strict=True)


class _NodeBuilder(TermBuilder):
    def __default__(self, kind: str, children: Any, meta: Any) -> Any:
        # lark splices the tree of a rule whose name starts with _ into its parent.
        return Tree(kind, children) if kind[0] == "_" else Node(str(kind), children)


_GRAMMAR = Grammar("rules.lark", ["rule_file"], _NodeBuilder(), _DESCRIPTIONS, _HINTS)
