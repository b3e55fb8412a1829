"""The text of a rule file as a RuleSet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from lark import Token

from rulelearn.errors import InputError, LimitError
from rulelearn.files import FilePath, read_text, source_name
from rulelearn.logic.building import clause_of, operand_of
from rulelearn.logic.literals import Clause
from rulelearn.logic.syntax import Mistake, Source
from rulelearn.rules.parts import Combine, Label, Pool, Rule, RuleList, other_than
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.text.annotations import Annotation
from rulelearn.rules.text.classes import Classes
from rulelearn.rules.text.conditions import ConditionReader
from rulelearn.rules.text.header import Header, keyword_of, positive
from rulelearn.rules.text.heads import HeadReader, WrittenClause, helpers_among
from rulelearn.rules.text.sealing import audited
from rulelearn.rules.text.statements import Node, Statements, choice_of, number_of, read_statements
from rulelearn.rules.writing import FORMAT_VERSION, background_line

MAX_CHARACTERS = 50_000_000
_FORMAT = re.compile(r"^[ \t]*@format[ \t]+([0-9]{1,9})", re.MULTILINE | re.IGNORECASE)
_RULE_KINDS = ("table_rule", "clause", "last_clause")
_PER_MEMBER = ("combine", "priors", "base", "default")


def load_rules(path: FilePath) -> RuleSet:
    """The model in a rule file."""
    return parse_rules(read_text(path), source_name(path))


def parse_rules(text: str, source: str = "<text>") -> RuleSet:
    """The model that the text describes. `source` is the text's name in messages."""
    if not isinstance(text, str):
        raise InputError(f"parse_rules takes text, not {type(text).__name__}. For a file, use load_rules.")
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"{source} is over {MAX_CHARACTERS // 10**6} MB, too large to be a rule file.")
    written = Source(text, source)
    _check_format(written)
    with written.reading():
        rule_set, seal = _read(written)
    return audited(rule_set, seal, source)


def _read(source: Source) -> tuple[RuleSet, str]:
    reader = _Reader(read_statements(source))
    return reader.rule_set(), reader.header.text("seal")


def _check_format(source: Source) -> None:
    # This comes before parsing, since a newer format may not fit today's grammar.
    if (stated := _FORMAT.search(source.text)) and int(stated[1]) > FORMAT_VERSION:
        raise InputError(
            f"{source.name} is in format {stated[1]}, and this release of rulelearn reads format "
            f"{FORMAT_VERSION}. Upgrade rulelearn to open it."
        )


@dataclass
class _Written:
    """A rule, before the file as a whole has told what its numbers mean."""

    rule: Rule
    annotation: Annotation


@dataclass
class _Section:
    """The statements of one member of an ensemble, or those before the first member."""

    header: Header = field(default_factory=Header)
    nodes: list[Node] = field(default_factory=list)
    rules: list[_Written] = field(default_factory=list)


class _Reader:
    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        self.header = Header()
        self.sections = [_Section(self.header)]
        self.anchors: dict[int | None, str] = {}
        for node in statements.nodes:
            self._file(node)
        self.classes = Classes(self.header.line("classes"))
        self.columns = self.header.columns()
        self.target = self.header.text("target") if self.header.line("target") else None
        self.background: list[Clause] = []

    def _file(self, node: Node) -> None:
        """Put a statement with the member or the header that it belongs to."""
        if node.kind in _RULE_KINDS:
            self.sections[-1].nodes.append(node)
            return
        keyword = keyword_of(node)
        if keyword == "member":
            self.sections.append(_Section())
        header = self.sections[-1].header if keyword in (*_PER_MEMBER, "member") else self.header
        header.add(node)
        member = "" if header is self.header else f" {len(self.sections) - 1}"
        self.anchors[node.token.start_pos] = f"@{keyword}{member}"

    def rule_set(self) -> RuleSet:
        if (version := self.header.value("format")) is not None:
            choice_of(version, [str(FORMAT_VERSION)])
        relational = self._read_rules()
        members = self._members()
        defaults = self._defaults(members)
        lists = tuple(map(self._rule_list, members, defaults))
        return RuleSet(
            lists,
            target="class" if self.target is None else self.target,
            columns=self.columns,
            pool=self._pool(),
            class_weights=self.header.class_weights(self.classes),
            evidence=self.header.evidence(self.classes),
            abstention=self.header.abstention(self.classes),
            classes=tuple(self.classes.labels),
            notes=self.header.notes(),
            relational=relational,
            background_rules=tuple(self.background),
            comments=tuple(self.statements.comments(self.anchors)),
        )

    def _read_rules(self) -> bool:
        """Fill in each section's rules, and tell whether they are relational."""
        nodes = [node for section in self.sections for node in section.nodes]
        for line in self.header.every("background"):
            place = self.statements.source.place(line.token.line)
            self._add_background(clause_of(operand_of(line.parts[1]), place), line)
        in_clauses = [node.kind != "table_rule" for node in nodes]
        relational = bool(self.header.line("arguments") or self.background or any(in_clauses[:1]))
        if (not relational) in in_clauses:
            odd = nodes[in_clauses.index(not relational)]
            raise Mistake(
                odd.token, "Write all rules with 'if', for a table, or all with ':-', for relations."
            )
        rules = self._clause_rules(nodes) if relational else self._table_rules(nodes)
        numbers = _rule_numbers(nodes)
        for section in self.sections:
            for node in section.nodes:
                if (rule := next(rules)) is not None:
                    brackets = node.parts[4 if relational else 3 :]
                    number = _stated_number(node) or next(numbers)
                    section.rules.append(_Written(replace(rule, number=number), Annotation(brackets)))
                    self.anchors[node.token.start_pos] = str(number)
        return relational

    def _table_rules(self, nodes: list[Node]) -> Iterator[Rule | None]:
        conditions = ConditionReader(self.columns)
        return (Rule(self.classes.named(node.parts[1]), conditions.body(node.parts[2])) for node in nodes)

    def _clause_rules(self, nodes: list[Node]) -> Iterator[Rule | None]:
        """A rule for each node, or None for a helper's clause, which joins the background."""
        written = [WrittenClause.of(node, self.statements.source) for node in nodes]
        helpers = helpers_among(written, self.target, self.classes)
        concluding = [each for each in written if each.clause.head.name not in helpers]
        heads = HeadReader(concluding, self.target, self.classes, len(self.columns))
        self.target = heads.target
        for each, node in zip(written, nodes, strict=True):
            if each.clause.head.name in helpers:
                self._add_background(each.clause, node)
        return (None if each.clause.head.name in helpers else heads.rule(each) for each in written)

    def _add_background(self, clause: Clause, node: Node) -> None:
        self.anchors[node.token.start_pos] = background_line(clause)
        self.background.append(clause)

    def _members(self) -> list[_Section]:
        top, *members = self.sections
        if members and top.rules:
            raise Mistake(top.nodes[0].token, "In an ensemble, every rule goes under an @member line.")
        return members or [top]

    def _pool(self) -> Pool | None:
        if (word := self.header.value("ensemble")) is None:
            return Pool.VOTE if self.sections[1:] else None
        return Pool(choice_of(word, list(Pool)))

    def _setting(self, member: _Section, keyword: str) -> Node | None:
        return member.header.line(keyword) or self.header.line(keyword)

    def _defaults(self, members: list[_Section]) -> list[Label | None]:
        """Each member's default. Rules that name one class leave the other rows to "not that class"."""
        lines = [self._setting(member, "default") for member in members]
        stated = [line and self.classes.named(line.parts[1]) for line in lines]
        labels = self.classes.labels
        if not self.classes.declared and len(labels) == 1:
            self.classes.add(other_than(labels[0]))
        if len(labels) < 2:
            self._refuse_classless()
        return [
            _left_over(member, labels) if default is None else default
            for member, default in zip(members, stated, strict=True)
        ]

    def _refuse_classless(self) -> None:
        if line := self.header.line("classes"):
            raise Mistake(line.token, "A model needs at least two classes.")
        raise InputError(f"{self.statements.source.name} has no rules. One looks like: ABOVE if LGV >= 189.")

    def _rule_list(self, member: _Section, default: Label | None) -> RuleList:
        combine, line = self._combine(member), self._setting(member, "default")
        rules = tuple(each.annotation.applied_to(each.rule, combine, self.classes) for each in member.rules)
        counts = None
        if line and default is not None:
            counts = Annotation(line.parts[2:]).class_counts(default, self.classes)
        if (base := self._base(member, combine)) and line:
            self._check_default(default, base, combine, line)
        return RuleList(rules, combine, default, counts, base)

    def _check_default(
        self, default: Label | None, base: dict[Label, float], combine: Combine, line: Node
    ) -> None:
        keyword, absent = ("@base", 0) if combine is Combine.SUM else ("@priors", 1)
        scores: dict[Label | None, float] = {label: base.get(label, absent) for label in self.classes.labels}
        if scores[default] < scores[best := max(scores, key=scores.__getitem__)]:
            raise Mistake(
                line.parts[1],
                f"By {keyword}, a row that satisfies no rule is {best!r}. Make the two lines agree.",
            )

    def _combine(self, member: _Section) -> Combine:
        if line := self._setting(member, "combine"):
            return Combine(choice_of(line.parts[1], list(Combine)))
        names = {name for each in member.rules for name in each.annotation.names}
        return Combine.STRONGEST if "LS" in names else Combine.SUM if "points" in names else Combine.FIRST

    def _base(self, member: _Section, combine: Combine) -> dict[Label, float]:
        base: dict[Label, float] = {}
        for keyword, owner, read in (
            ("priors", Combine.STRONGEST, positive),
            ("base", Combine.SUM, number_of),
        ):
            if line := self._setting(member, keyword):
                if combine is not owner:
                    raise Mistake(line.token, f"@{keyword} means something only with '@combine {owner}'.")
                base = self.classes.numbers(line.parts[1], read)
        return base


def _left_over(member: _Section, labels: list[Label]) -> Label | None:
    unnamed = set(labels) - {each.rule.label for each in member.rules}
    return unnamed.pop() if len(labels) == 2 and len(unnamed) == 1 else None


def _stated_number(node: Node) -> int | None:
    token: Token | None = node.parts[0]
    return None if token is None else int(token[:-1])


def _rule_numbers(nodes: list[Node]) -> Iterator[int]:
    """Numbers for the rules that have none: those after the highest in the file."""
    lines: dict[int, int | None] = {}
    for node in nodes:
        if (number := _stated_number(node)) in lines:
            raise Mistake(
                node.token,
                f"There is already a rule {number}, on line {lines[number]}. Remove this rule's number.",
            )
        if number is not None:
            lines[number] = node.token.line
    return count(max(lines, default=0) + 1)
