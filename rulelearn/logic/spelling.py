"""How names and numbers are written, and read back."""

import re
import sys
from functools import lru_cache

from rulelearn.logic.literals import Value

QUOTATION_MARKS = "'\"‘“"
_REMEMBERED = 4096
_KEYWORDS = {"if", "and", "or", "not", "in", "is", "true", "otherwise", "else"}
_PLAIN_WORD = re.compile(r"-?\w+([-./+]\w+)*")
# A zero before another digit marks a code, such as 007.
_NUMBER = re.compile(r"[-+]?(((0|[1-9][0-9]{0,300})(\.[0-9]+)?|\.[0-9]+)(e[-+]?[0-9]+)?|inf)", re.IGNORECASE)
_ESCAPES = {
    "n": "\n",
    "t": "\t",
    "r": "\r",
    "a": "\a",
    "b": "\b",
    "f": "\f",
    "v": "\v",
    "e": "\x1b",
    "\n": "",
}
_ESCAPED = {"\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_ESCAPE = re.compile(r"""\\(?:x([0-9a-fA-F]+)\\?|u([0-9a-fA-F]{4})|([0-7]+)\\?|(.))|''|\"\"""", re.DOTALL)


def quoted(text: str, mark: str = "'") -> str:
    """The text between quotation marks, with the escapes of standard Prolog."""
    if text.isprintable() and mark not in text and "\\" not in text:
        return mark + text + mark
    escaped = _ESCAPED | {mark: "\\" + mark}
    return mark + "".join(escaped.get(c, c if c.isprintable() else f"\\x{ord(c):x}\\") for c in text) + mark


def unquoted(written: str) -> str:
    """The text that `written`, with its quotation marks, stands for."""

    def meaning(escape: re.Match[str]) -> str:
        hexadecimal, unicode, octal, letter = escape.groups()
        if letter:
            return _ESCAPES.get(letter, letter if letter in "\\'\"`" else escape[0])
        if not escape.lastindex:
            return written[0] if escape[0][0] == written[0] else escape[0]
        code = int(octal, 8) if octal else int(hexadecimal or unicode, 16)
        return chr(code) if code <= sys.maxunicode else escape[0]

    return _ESCAPE.sub(meaning, written[1:-1])


def word_text(text: str) -> str:
    """A category or other word of a rule file, quoted only if it has to be."""
    if _PLAIN_WORD.fullmatch(text) and (text.lower() not in _KEYWORDS or text == "True"):
        return text
    return quoted(text, '"' if "'" in text else "'")


@lru_cache(maxsize=_REMEMBERED)
def name_text(text: str) -> str:
    """As `word_text`, but also quoted if it would be taken for a number or a truth value."""
    is_ambiguous = number_in(text) is not None or text.isdigit() or text in ("True", "False")
    return quoted(text) if is_ambiguous else word_text(text)


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number."""
    # Adding zero turns -0.0 into 0.0, as reading "-0" would.
    return str(number) if isinstance(number, int) else repr(float(number) + 0.0).removesuffix(".0")


def value_text(value: Value) -> str:
    return name_text(value) if isinstance(value, str) else number_text(value)


@lru_cache(maxsize=_REMEMBERED)
def number_in(word: str) -> int | float | None:
    """The number that the word spells, if it spells one."""
    if not _NUMBER.fullmatch(plain := word.replace("−", "-").replace("–", "-")) or not plain.isascii():
        return None
    return int(plain) if plain.lstrip("+-").isdigit() else float(plain)
