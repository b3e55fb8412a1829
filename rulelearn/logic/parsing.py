"""Prolog files as data. Nothing in them is run."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lark import Token

from rulelearn.logic.building import (
    TERM_DESCRIPTIONS,
    TERM_HINTS,
    Operand,
    TermBuilder,
    clause_of,
    constant,
    operand_of,
    shallow,
)
from rulelearn.logic.literals import Clause
from rulelearn.logic.syntax import Grammar, Source
from rulelearn.logic.terms import Compound, Term, list_term, variables_of

Signature = tuple[str, int]

# Splits up what the grammar's FACTS has already accepted.
_FACT = re.compile(r"(\w+)\((?:(\w+)\()?([^()]*)")
_ARGUMENT = re.compile(r"[ \t]*\[[^]]*\][ \t]*|[^,]+")


class Directive(NamedTuple):
    """`:- goal.`, and the "file:line" it was read from."""

    goal: Term
    place: str


@dataclass
class Program:
    """A Prolog file, each part in the file's order.

    `facts` has the arguments of the ground facts, and `places` the "file:line" of each predicate's first.
    `clauses` has the rules, and the facts that hold variables.
    """

    facts: dict[Signature, list[tuple[Term, ...]]] = field(default_factory=dict)
    places: dict[Signature, str] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)


def parse_program(text: str, source: str = "<text>") -> Program:
    """Read a Prolog file's text. `source` is its name in places and messages."""
    reader = _Reader(Source(text, source))
    with reader.source.reading():
        for item in _GRAMMAR.parse(reader.source, "program"):
            (reader.add_facts if isinstance(item, Token) else reader.add_sentence)(item)
    return reader.program


def parse_term(text: str, source: str = "<text>") -> Term:
    """Read one term, with or without a full stop."""
    written = Source(text, source)
    with written.reading():
        return shallow(*_GRAMMAR.parse(written, "lone_term"))


class _Constants(dict[str, Term]):
    """Each spelling is converted once, and equal constants share one object."""

    def __missing__(self, text: str) -> Term:
        written = text.strip()
        if written[0] == "[":
            self[text] = list_term(self[item] for item in written[1:-1].split(",") if item)
        else:
            self[text] = constant(written)
        return self[text]


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source, self.program, self._constants = source, Program(), _Constants()

    def add_facts(self, run: Token) -> None:
        facts, value_of = self.program.facts, self._constants.__getitem__
        for match in _FACT.finditer(run):
            name, inner, arguments = match.groups()
            row = tuple(
                map(value_of, _ARGUMENT.findall(arguments) if "[" in arguments else arguments.split(","))
            )
            if inner:
                row = (Compound(inner, row),)
            if (signature := (name, len(row))) not in facts:
                self._start(signature, (run.line or 1) + run.count("\n", 0, match.start()))
            facts[signature].append(row)

    def add_sentence(self, sentence: Operand) -> None:
        term, token = sentence
        place = self.source.place(token.line)
        if isinstance(term, Compound) and term.signature in ((":-", 1), ("?-", 1)):
            self.program.directives.append(Directive(shallow(term.args[0], token), place))
            return
        clause = clause_of(sentence, place)
        if clause.body or any(variables_of(clause.head)):
            self.program.clauses.append(clause)
            return
        if clause.head.signature not in self.program.facts:
            self._start(clause.head.signature, token.line)
        self.program.facts[clause.head.signature].append(clause.head.args)

    def _start(self, signature: Signature, line: int | None) -> None:
        self.program.facts[signature] = []
        self.program.places[signature] = self.source.place(line)


class _ProgramBuilder(TermBuilder):
    def program(self, items: Any) -> Any:
        return items

    def sentence(self, children: Any) -> Operand:
        return operand_of(children[0])

    lone_term = sentence


_GRAMMAR = Grammar("prolog.lark", ["program", "lone_term"], _ProgramBuilder(), TERM_DESCRIPTIONS, TERM_HINTS)
