"""A RuleSet as the text of a rule file."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.logic.literals import Clause
from rulelearn.logic.printing import call_text, clause_text, condition_texts
from rulelearn.logic.spelling import name_text, number_text, quoted, word_text
from rulelearn.rules.checksums import Checker
from rulelearn.rules.comparing import changes, shared_rules
from rulelearn.rules.parts import Abstention, Combine, Label, Pool, Rule, RuleList, conclusion
from rulelearn.rules.text.layout import Entry, RuleParts, default_entry, header_entry, page, rule_lines

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet

FORMAT_VERSION = 1
LABEL_TYPES = {"text": str, "integer": int, "decimal": float, "boolean": bool}
# Comments that the printer adds. The reader does not take them for the user's own.
EXPLANATIONS: dict[str, str] = {
    Combine.FIRST: "% the first satisfied rule decides",
    Combine.TREE: "% each rule is a leaf, and every row reaches one",
    Combine.STRONGEST: "% a class scores its prior times the best LS among its satisfied rules",
    Combine.SUM: "% a class scores its base plus the points of its satisfied rules",
    Pool.VOTE: "% each member has one vote",
    Pool.LIKELIHOOD: "% the members' evidence is averaged",
    "seal": "% Checksums, by which rulelearn notices edited rules and familiar rows. Leave them as they are.",
}
SHARED = "% Shared by"
_MOST_SHARED = 10
_CODE_WIDTH = 113


def format_rules(rule_set: RuleSet) -> str:
    """The whole model as text, which `parse_rules` reads back as the same model."""
    header = list(_header(rule_set))
    if rule_set.pool is None:
        header += _settings(rule_set.lists[0], rule_set)
        rules = [_rule_entries(rule_set.lists[0], rule_set)]
    else:
        members = enumerate(rule_set.lists, start=1)
        rules = [_as_entries(_sharing(rule_set)), *(_section(*member, rule_set) for member in members)]
    header += _evidence_and_policy(rule_set)
    background = _as_entries(map(background_line, rule_set.background_rules))
    return page([header, *rules, background, _seal(rule_set)], rule_set.comments)


def rule_text(rule: Rule, rule_set: RuleSet) -> str:
    """One rule on one line, without its number and counts."""
    start, conditions = _rule_parts(rule, rule_set.target, rule_set.categorical)
    return f"{start} {' & '.join(conditions)}".rstrip()


def label_text(label: Label) -> str:
    return name_text(label) if isinstance(label, str) else str(label)


def changes_text(before: RuleSet, after: RuleSet) -> str:
    """A report of which of an expert's rules were kept, changed or dropped, and which were added."""
    found = changes(before, after)
    lines = [
        f"Of the initial rules, {len(found.kept)} kept, {len(found.changed)} changed and "
        f"{len(found.dropped)} dropped; {len(found.added)} added."
    ]
    for title, rule_set, rule in [
        *(("kept", after, new) for _, new in found.kept),
        *(each for old, new in found.changed for each in (("changed", before, old), ("     to", after, new))),
        *(("dropped", before, old) for old in found.dropped),
        *(("added", after, new) for new in found.added),
    ]:
        lines.append(f"  {title:7} {rule.number:>3}: {rule_text(rule, rule_set)}")
    return "\n".join(lines)


def background_line(clause: Clause) -> str:
    return f"@background {clause_text(clause)}"


def _header(rule_set: RuleSet) -> Iterator[Entry]:
    yield header_entry("format", str(FORMAT_VERSION))
    yield header_entry("target", word_text(rule_set.target))
    labels = list(map(label_text, rule_set.classes))
    for name, kind in LABEL_TYPES.items():
        if {type(label) for label in rule_set.classes} == {kind}:
            labels[-1] += f" ({name})"
    yield header_entry("classes", *labels)
    if rule_set.columns or rule_set.relational:
        yield header_entry("arguments" if rule_set.relational else "columns", *map(_column, rule_set.columns))
    for key, text in rule_set.notes.items():
        yield header_entry("note", f"{word_text(key)} = {word_text(text)}")
    if rule_set.class_weights:
        yield header_entry("weights", *_pairs(rule_set.class_weights))
    if rule_set.pool is not None:
        yield _explained("ensemble", rule_set.pool)
    yield _explained("combine", rule_set.lists[0].combine)


def _explained(keyword: str, choice: str) -> Entry:
    return header_entry(keyword, choice)._replace(remark=EXPLANATIONS[choice])


def _column(column: Column) -> str:
    order = f"({' < '.join(map(word_text, column.order))})" if column.kind is Kind.ORDERED else ""
    return f"{name_text(column.name)}: {column.kind}{order}"


def _pairs(numbers: Mapping[Any, float], sign: str = " = ") -> list[str]:
    return [label_text(label) + sign + number_text(number) for label, number in numbers.items()]


def _titled(keyword: str, title: str, numbers: Mapping[Label, float]) -> Entry:
    first, *others = _pairs(numbers)
    return header_entry(keyword, f"{title}: {first}", *others)


def _settings(member: RuleList, rule_set: RuleSet) -> Iterator[Entry]:
    if member.combine is not rule_set.lists[0].combine:
        yield _explained("combine", member.combine)
    if member.base:
        yield header_entry("base" if member.combine is Combine.SUM else "priors", *_pairs(member.base))
    if member.default is not None:
        counts, notes = member.default_counts, []
        if counts is not None:
            notes = [f"covered = {sum(counts.values())}", f"correct = {counts.get(member.default, 0)}"]
            notes += _others(counts, member.default, rule_set)
        yield default_entry(label_text(member.default), notes)


def _evidence_and_policy(rule_set: RuleSet) -> Iterator[Entry]:
    if (evidence := rule_set.evidence) and evidence.class_counts:
        yield _titled("evidence", "held-out" if evidence.held_out else "training", evidence.class_counts)
    when = rule_set.abstention or Abstention()
    if when.threshold is not None:
        below = f"below {number_text(when.threshold)}"
        yield header_entry("abstain", "always" if when.threshold == math.inf else below)
    if when.referral_cost is not None:
        yield header_entry("referral", number_text(when.referral_cost))
    for label, row in zip(rule_set.classes, when.costs or (), strict=False):
        yield _titled("costs", label_text(label), dict(zip(rule_set.classes, row, strict=True)))
    if when.certificate is not None:
        figures = asdict(when.certificate)
        checksum = f"checksum = {word_text(figures.pop('checksum'))}"
        yield header_entry("certified", *_pairs(figures), checksum)


def _section(number: int, member: RuleList, rule_set: RuleSet) -> list[Entry]:
    settings = [header_entry("member", str(number)), *_settings(member, rule_set)]
    anchored = [entry._replace(anchor=f"{entry.anchor} {number}") for entry in settings]
    return anchored + _rule_entries(member, rule_set)


def _as_entries(lines: Iterable[str]) -> list[Entry]:
    return [Entry(line, [line]) for line in lines]


def _sharing(rule_set: RuleSet) -> Iterator[str]:
    for first, *others in shared_rules(rule_set)[:_MOST_SHARED]:
        yield f"{SHARED} {len(others) + 1} members: {rule_text(first, rule_set)}"


def _rule_entries(member: RuleList, rule_set: RuleSet) -> list[Entry]:
    width = max((len(str(rule.number)) for rule in member.rules), default=0)
    rules = []
    for rule in member.rules:
        start, conditions = _rule_parts(rule, rule_set.target, rule_set.categorical)
        numbered = f"{rule.number:>{width}}: {start}" if rule.number else start
        rules.append(RuleParts(numbered, conditions, _annotation(rule, member, rule_set)))
    return [
        Entry(str(rule.number), lines) for rule, lines in zip(member.rules, rule_lines(rules), strict=True)
    ]


def _rule_parts(rule: Rule, target: str, categorical: Container[str]) -> tuple[str, list[str]]:
    conditions = condition_texts(rule.body, categorical)
    if rule.head is None:
        return f"{label_text(rule.label)} if", conditions
    goal = call_text(conclusion(rule.head, rule.label, target))
    head = f"not({goal})" if rule.label is False else goal
    return (f"{head} :-", conditions) if rule.body else (head, [])


def _annotation(rule: Rule, member: RuleList, rule_set: RuleSet) -> list[str]:
    weight_name = "points" if member.combine is Combine.SUM else "LS"
    numbers = {weight_name: rule.weight, "covered": rule.covered, "correct": rule.correct}
    return (
        ["fixed"] * rule.fixed
        + [f"{name} = {number_text(number)}" for name, number in numbers.items() if number is not None]
        + _others(rule.class_counts or {}, rule.label, rule_set)
        + ["stale"] * rule.stale
    )


def _others(counts: Mapping[Label, int], label: Label, rule_set: RuleSet) -> list[str]:
    """The classes of the rows that a rule gets wrong. With two classes that goes without saying."""
    wrong = {other: count for other, count in counts.items() if other != label and count}
    if not wrong or len(rule_set.classes) <= 2:
        return []
    pairs = _pairs(wrong, ": ")
    pairs[0] = "others = {" + pairs[0]
    pairs[-1] += "}"
    return pairs


def _seal(rule_set: RuleSet) -> list[Entry]:
    checker = Checker(rule_set)
    seal = "".join(check or "" for member in rule_set.lists for check in checker.checks(member))
    lines = [
        f"{keyword} {quoted(code[start : start + _CODE_WIDTH])}"
        for keyword, code in (
            ("@seal", seal),
            ("@rows", rule_set.evidence.fingerprint if rule_set.evidence else ""),
        )
        for start in range(0, len(code), _CODE_WIDTH)
    ]
    return [Entry("@seal", [EXPLANATIONS["seal"], *lines])] if lines else []
