"""Where the lines of a rule file break, and where their numbers and comments go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulelearn.rules.parts import Comment

WIDTH = 120
_RULE_WIDTH = 72
_KEYWORD_WIDTH = 10
_LONGEST_INDENT = 32


class Entry(NamedTuple):
    """The lines of one rule or header item. `anchor` is how the user's comments refer to it."""

    anchor: str
    lines: list[str]
    remark: str = ""


class RuleParts(NamedTuple):
    """`start` is the number and the conclusion, up to and with `if` or `:-`. `notes` go in the brackets."""

    start: str
    conditions: Sequence[str]
    notes: Sequence[str]


def header_entry(keyword: str, *items: str) -> Entry:
    """`@keyword item, item, ...`"""
    start = f"@{keyword}".ljust(_KEYWORD_WIDTH - 1) if items else f"@{keyword}"
    return Entry(f"@{keyword}", _wrapped([start, *_with_commas(items)], _KEYWORD_WIDTH, WIDTH))


def default_entry(label: str, notes: Sequence[str]) -> Entry:
    entry = header_entry("default", label)
    return entry._replace(lines=_annotated(entry.lines, notes, len(entry.lines[-1])))


def rule_lines(rules: Sequence[RuleParts]) -> list[list[str]]:
    """Each rule's lines: conditions in a left column, and brackets in a right one."""
    longest = max((len(", ".join(rule.notes)) + len("  []") for rule in rules), default=0)
    room = max(WIDTH - longest, _RULE_WIDTH)
    wrapped = [_rule_wrapped(rule, room) for rule in rules]
    column = max((min(len(line), room) for lines in wrapped for line in lines), default=0)
    return [_annotated(lines, rule.notes, column) for rule, lines in zip(rules, wrapped, strict=True)]


def page(sections: Iterable[Sequence[Entry]], comments: Iterable[Comment]) -> str:
    """The whole text. A comment whose rule is gone goes at the end."""
    by_anchor = defaultdict(list)
    for comment in comments:
        by_anchor[comment.anchor].append(comment)
    blocks = [
        [line for entry in section for line in _commented(entry, by_anchor.pop(entry.anchor, []))]
        for section in sections
    ]
    blocks.append([comment.text for left_over in by_anchor.values() for comment in left_over])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _with_commas(items: Sequence[str]) -> list[str]:
    return [*(item + "," for item in items[:-1]), *items[-1:]]


def _wrapped(parts: Sequence[str], indent: int, width: int) -> list[str]:
    """The first two parts share a line, and the others follow as they fit."""
    lines = [" ".join(parts[:2])]
    for part in parts[2:]:
        if len(lines[-1]) + 1 + len(part) > width:
            lines.append(" " * indent + part)
        else:
            lines[-1] += " " + part
    return lines


def _rule_wrapped(rule: RuleParts, width: int) -> list[str]:
    parts = [rule.start, *rule.conditions[:1], *(f"& {condition}" for condition in rule.conditions[1:])]
    parts[-1] += "."
    return _wrapped(parts, min(len(rule.start) - 1, _LONGEST_INDENT), width)


def _annotated(lines: list[str], notes: Sequence[str], column: int) -> list[str]:
    if not notes:
        return lines
    parts, last = _with_commas(notes), lines[-1].ljust(column)
    parts[0] = " [" + parts[0]
    parts[-1] += "]"
    return lines[:-1] + _wrapped([last, *parts], column + 3, WIDTH + len(last) - column)


def _commented(entry: Entry, comments: Sequence[Comment]) -> list[str]:
    above = [comment.text for comment in comments if not comment.beside]
    beside = [comment.text for comment in comments if comment.beside] + [entry.remark] * bool(entry.remark)
    return [*above, *beside[:-1], *entry.lines[:-1], "  ".join([entry.lines[-1], *beside[-1:]])]
