"""Terms, literals and clauses as text: as in a rule file or, with `prolog=True`, as standard Prolog."""

import math
import re
from collections.abc import Container, Iterable
from itertools import groupby

from rulelearn.logic.literals import Body, Clause, Comparison, IsMissing, Literal, Not, OneOf, Value
from rulelearn.logic.operators import ARGUMENT_PRIORITY, INFIX, PREFIX
from rulelearn.logic.spelling import name_text, number_text, quoted, value_text, word_text
from rulelearn.logic.terms import EMPTY_LIST, LIST_CELL, Compound, Term, Variable

_PLAIN_ATOM = re.compile(r"[a-z][a-zA-Z0-9_]*")


def atom_text(name: str) -> str:
    return name if _PLAIN_ATOM.fullmatch(name) else quoted(name)


def term_text(term: Term, priority: int = ARGUMENT_PRIORITY) -> str:
    """The term as standard Prolog, in brackets if its operator binds more loosely than `priority`."""
    if isinstance(term, Variable):
        return term.name
    if isinstance(term, str):
        return _operand_text(term, priority)
    if not isinstance(term, Compound):
        return _prolog_number(term)
    if term.signature == (LIST_CELL, 2):
        return _list_text(term)
    if len(term.args) == 2 and term.name in INFIX:
        operator = INFIX[term.name]
        left, right = term_text(term.args[0], operator.left), term_text(term.args[1], operator.right)
        text = f"{left}, {right}" if term.name == "," else f"{left} {term.name} {right}"
        return f"({text})" if operator.priority > priority else text
    return call_text(term) if term.args else _operand_text(term.name, priority)


def call_text(term: Compound) -> str:
    """`name(arguments)`, even if the name is an operator."""
    return f"{atom_text(term.name)}({', '.join(map(term_text, term.args))})"


def literal_text(literal: Literal, categorical: Container[str] = (), prolog: bool = False) -> str:
    """One condition. The values of `categorical` columns are known to be text, so they need fewer quotes."""
    match literal:
        case Comparison(column, operator, value):
            return f"{name_text(column)} {operator} {_value_text(value, column in categorical)}"
        case OneOf(column, values):
            return f"{name_text(column)} in {_set_text(values, column in categorical)}"
        case IsMissing(column):
            return f"{name_text(column)} is missing"
        case Not((IsMissing(column),)):
            return f"{name_text(column)} is not missing"
        case Not(body):
            inner = body_text(body, categorical, prolog)
            return f"not({inner})" if not prolog else f"\\+ {inner}" if len(body) == 1 else f"\\+ ({inner})"
        case Compound("=<" | "\\=" as name, (left, right)) if not prolog:
            limit, sign = INFIX[name].left, "<=" if name == "=<" else "!="
            return f"{term_text(left, limit)} {sign} {term_text(right, limit)}"
        case Compound("!", ()):
            return "!"
    return term_text(literal, PREFIX["\\+"].right)


def condition_texts(body: Body, categorical: Container[str] = (), prolog: bool = False) -> list[str]:
    """The parts of a body, with a run of `!=` tests on one column as a single `not in`."""
    texts = []
    for column, run in groupby(body, _excluding_column):
        literals = list(run)
        if column is None or len(literals) == 1:
            texts += [literal_text(literal, categorical, prolog) for literal in literals]
        else:
            values = [literal.value for literal in literals if isinstance(literal, Comparison)]
            texts.append(f"{name_text(column)} not in {_set_text(values, column in categorical)}")
    return texts or ["true"]


def body_text(body: Body, categorical: Container[str] = (), prolog: bool = False) -> str:
    return (", " if prolog else " & ").join(condition_texts(body, categorical, prolog))


def clause_text(clause: Clause, prolog: bool = False) -> str:
    head = call_text(clause.head) if clause.head.args else term_text(clause.head, 0)
    return f"{head} :- {body_text(clause.body, prolog=prolog)}." if clause.body else f"{head}."


def _excluding_column(literal: Literal) -> str | None:
    return literal.column if isinstance(literal, Comparison) and literal.operator == "!=" else None


def _value_text(value: Value, is_category: bool) -> str:
    return word_text(value) if is_category and isinstance(value, str) else value_text(value)


def _set_text(values: Iterable[Value], is_category: bool) -> str:
    return "{" + ", ".join(_value_text(value, is_category) for value in values) + "}"


def _operand_text(atom: str, priority: int) -> str:
    if atom == EMPTY_LIST:
        return atom
    is_operator = atom in PREFIX or atom in INFIX
    return f"({atom_text(atom)})" if is_operator and priority != ARGUMENT_PRIORITY else atom_text(atom)


def _prolog_number(number: float) -> str:
    if isinstance(number, int):
        return str(int(number))
    if not math.isfinite(number):
        return "1.5NaN" if math.isnan(number) else "1.0Inf" if number > 0 else "-1.0Inf"
    digits, mark, exponent = number_text(float(number)).partition("e")
    return digits + ("" if "." in digits else ".0") + mark + exponent


def _list_text(rest: Term) -> str:
    items = []
    while isinstance(rest, Compound) and rest.signature == (LIST_CELL, 2):
        items.append(term_text(rest.args[0]))
        rest = rest.args[1]
    return "[" + ", ".join(items) + ("" if rest == EMPTY_LIST else f"|{term_text(rest)}") + "]"
