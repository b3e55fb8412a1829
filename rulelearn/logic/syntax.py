"""Running a grammar over a text, and saying where and why the text does not fit."""

import gc
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput

from rulelearn.errors import InputError, LimitError

MAX_DEPTH = 200
MAX_NEGATIONS = 30
TOO_DEEP = (
    f"This is nested over {MAX_DEPTH} levels deep, counting each item of a list as a level. Split it up."
)
TOO_MANY_NEGATIONS = f"Conditions are nested over {MAX_NEGATIONS} levels deep here. Split them up."
_MAX_STACK = 5 * MAX_DEPTH
_EXCERPT_WIDTH = 120


class ParseError(InputError):
    """Text that is not a rule file or a Prolog file."""


class Mistake(Exception):
    """What is wrong at a token. `Source.reading` turns it into an error that shows the line."""

    def __init__(self, token: Token, message: str, error: type[InputError] = ParseError) -> None:
        self.position, self.message, self.error = token.start_pos or 0, message, error


class Source:
    """A text, and the name it has in messages."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
        self.name = name

    def place(self, line: int | None) -> str:
        return f"{self.name}:{line}"

    def around(self, position: int) -> tuple[str, str]:
        """The line that holds the position, cut in two there."""
        start, end = self.text.rfind("\n", 0, position) + 1, self.text.find("\n", position)
        return self.text[start:position], self.text[position : None if end < 0 else end]

    def pointing_at(self, position: int, message: str) -> str:
        before, after = self.around(position)
        place = self.place(self.text.count("\n", 0, position) + 1)
        shown = before[-_EXCERPT_WIDTH * 3 // 4 :]
        excerpt = "".join(c if c.isprintable() else " " for c in (shown + after)[:_EXCERPT_WIDTH])
        return f"{place}:{len(before) + 1}: {message}\n  {excerpt.rstrip()}\n  {' ' * len(shown)}^"

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turn a Mistake into an error that shows its line."""
        # Parsing makes many objects and no cycles, so the collector would take a third of the time in vain.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            yield
        except Mistake as mistake:
            raise mistake.error(self.pointing_at(mistake.position, mistake.message)) from None
        finally:
            if was_collecting:
                gc.enable()


@dataclass(frozen=True)
class Grammar:
    """A file in grammars/, with what to call its terminals in a message.

    A hint is a pattern and a sentence. The pattern is searched for in the faulty line, with ⌖ at the fault.
    """

    file: str
    starts: Sequence[str]
    builder: Transformer[Token, Any]
    descriptions: Mapping[str, str]
    hints: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _lark(self) -> Lark:
        package = Path(__file__).parents[1]
        # A wheel has the grammars inside the package; a checkout has them beside it.
        folder = package / "grammars" if (package / "grammars").is_dir() else package.parent / "grammars"
        return Lark.open(
            str(folder / self.file), start=list(self.starts), parser="lalr", transformer=self.builder
        )

    def parse(self, source: Source, start: str, gaps: list[tuple[int, int]] | None = None) -> Any:
        """The builder's value for the text. `gaps` collects the stretches that may hold a comment."""
        parser = self._lark.parse_interactive(source.text, start)
        state, end = parser.parser_state, 0
        try:
            for token in parser.lexer_thread.lex(state):
                if gaps is not None and token.start_pos > end + 1:
                    gaps.append((end, token.start_pos))
                state.feed_token(token)
                end = token.end_pos
                if len(state.state_stack) > _MAX_STACK:
                    raise Mistake(token, TOO_DEEP, LimitError)
            if gaps is not None:
                gaps.append((end, len(source.text)))
            return parser.feed_eof()
        except UnexpectedInput as error:
            at_end = getattr(getattr(error, "token", None), "type", None) == "$END"
            position = end if at_end else error.pos_in_stream or 0
            raise ParseError(self._complaint(source, position, at_end, parser.accepts())) from None

    def _complaint(self, source: Source, position: int, at_end: bool, terminals: set[str]) -> str:
        expected = list(dict.fromkeys(text for name, text in self.descriptions.items() if name in terminals))
        options = " or ".join(filter(None, [", ".join(expected[:-1]), *expected[-1:]]))
        before, after = source.around(position)
        word = re.match(r"@?\w{1,40}|[^\w\s]{1,3}(?!\w)|.?", after)
        found = "the end of the text" if at_end or not word else repr(word[0])
        line = f"{before[-_EXCERPT_WIDTH:]}⌖{after[:_EXCERPT_WIDTH]}"
        hint = next((f" {text}" for pattern, text in self.hints.items() if re.search(pattern, line)), "")
        return source.pointing_at(position, f"Expected {options}, but found {found}.{hint}")
