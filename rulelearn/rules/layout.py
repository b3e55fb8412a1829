"""Where the lines of a rule file break, and where their numbers and comments go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulelearn.rules.parts import Comment

WIDTH = 110
_KEYWORD_WIDTH = 10
_LONGEST_INDENT = 32
_NARROWEST_RULE = 72


class Entry(NamedTuple):
    """The lines of one rule or header item. `anchor` is how comments refer to it."""

    anchor: str
    lines: list[str]


class RuleParts(NamedTuple):
    """`start` is the number and the conclusion, up to and with `if` or `:-`."""

    start: str
    conditions: Sequence[str]
    annotation: str


def header_entry(keyword: str, *items: str) -> Entry:
    """`@keyword item, item, ...`"""
    parts = [*(item + "," for item in items[:-1]), *items[-1:]]
    start = f"@{keyword}".ljust(_KEYWORD_WIDTH - 1)
    return Entry(f"@{keyword}", _wrapped(start, parts, _KEYWORD_WIDTH) if parts else [start.rstrip()])


def rule_lines(rules: Sequence[RuleParts]) -> list[list[str]]:
    """Each rule's lines: conditions in a left column, and the annotation in a right one."""
    room = max(WIDTH - 2 - max((len(rule.annotation) for rule in rules), default=0), _NARROWEST_RULE)
    wrapped = [_rule_wrapped(rule, room) for rule in rules]
    column = max((min(len(line), room) for lines in wrapped for line in lines), default=0)
    return [
        [*lines[:-1], f"{lines[-1]:{column}}  {rule.annotation}" if rule.annotation else lines[-1]]
        for rule, lines in zip(rules, wrapped, strict=True)
    ]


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


def _wrapped(start: str, parts: Sequence[str], indent: int, width: int = WIDTH) -> list[str]:
    lines = [f"{start} {parts[0]}"]
    for part in parts[1:]:
        if len(lines[-1]) + 1 + len(part) > width:
            lines.append(" " * indent + part)
        else:
            lines[-1] += " " + part
    return lines


def _rule_wrapped(rule: RuleParts, width: int) -> list[str]:
    parts = [*rule.conditions[:1], *(f"& {condition}" for condition in rule.conditions[1:])]
    if not parts:
        return [rule.start + "."]
    parts[-1] += "."
    return _wrapped(rule.start, parts, min(len(rule.start) - 1, _LONGEST_INDENT), width)


def _commented(lines: list[str], comments: Sequence[Comment]) -> list[str]:
    above = [comment.text for comment in comments if not comment.beside]
    beside = [comment.text for comment in comments if comment.beside]
    return [*above, *beside[:-1], *lines[:-1], "  ".join([lines[-1], *beside[-1:]])]
