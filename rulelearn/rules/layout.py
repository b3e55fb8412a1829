"""Where the lines of a rule file break, and where their numbers and comments go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulelearn.rules.parts import Comment

WIDTH = 110
_KEYWORD_WIDTH = 10
_LONGEST_INDENT = 24


class Entry(NamedTuple):
    """The lines of one rule or header item. `anchor` is how comments refer to it."""

    anchor: str
    lines: list[str]


def header_entry(keyword: str, *items: str, anchor: str = "") -> Entry:
    """`@keyword item, item, ...`"""
    parts = [*(item + "," for item in items[:-1]), *items[-1:]]
    start = f"@{keyword}".ljust(_KEYWORD_WIDTH - 1)
    return Entry(
        anchor or f"@{keyword}", _wrapped(start, parts, _KEYWORD_WIDTH) if parts else [start.rstrip()]
    )


def rule_lines(start: str, conditions: Sequence[str]) -> list[str]:
    """A rule and its full stop. Further lines start with `&`, under the end of `start`."""
    parts = [*conditions[:1], *(f"& {condition}" for condition in conditions[1:])]
    if not parts:
        return [start + "."]
    parts[-1] += "."
    return _wrapped(start, parts, min(len(start) - 1, _LONGEST_INDENT))


def with_annotations(rules: Sequence[list[str]], annotations: Sequence[str]) -> list[list[str]]:
    """The rules' lines with their annotations in one column, on a further line where there is no room."""
    room = max(WIDTH - max(map(len, annotations), default=0), WIDTH // 3)
    column = min(max((len(lines[-1]) + 2 for lines in rules), default=0), room)
    return [_annotated(lines, note, column) for lines, note in zip(rules, annotations, strict=True)]


def page(sections: Iterable[Sequence[Entry]], comments: Iterable[Comment]) -> str:
    """The whole text. A comment whose rule is gone goes at the end."""
    by_anchor = defaultdict(list)
    for comment in comments:
        by_anchor[comment.anchor].append(comment)
    blocks = [
        [line for anchor, lines in section for line in _commented(lines, by_anchor.pop(anchor, []))]
        for section in sections
    ]
    blocks.append([comment.text for left_over in by_anchor.values() for comment in left_over])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _wrapped(start: str, parts: Sequence[str], indent: int) -> list[str]:
    lines = [f"{start} {parts[0]}"]
    for part in parts[1:]:
        if len(lines[-1]) + 1 + len(part) > WIDTH:
            lines.append(" " * indent + part)
        else:
            lines[-1] += " " + part
    return lines


def _annotated(lines: list[str], annotation: str, column: int) -> list[str]:
    if not annotation:
        return lines
    if len(lines[-1]) + 2 > column:
        return [*lines, " " * column + annotation]
    return [*lines[:-1], lines[-1].ljust(column) + annotation]


def _commented(lines: list[str], comments: Sequence[Comment]) -> list[str]:
    above = [comment.text for comment in comments if not comment.beside]
    beside = [comment.text for comment in comments if comment.beside]
    return [*above, *beside[:-1], *lines[:-1], "  ".join([lines[-1], *beside[-1:]])]
