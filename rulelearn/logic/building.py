"""From the parser's tokens to terms, and from terms to clauses."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lark import Token, Transformer

from rulelearn.errors import LimitError
from rulelearn.logic.literals import Body, Clause, Literal, Not
from rulelearn.logic.operators import CLAUSE_PRIORITY, INFIX, PREFIX, SPELLINGS, Operator
from rulelearn.logic.spelling import QUOTATION_MARKS, unquoted
from rulelearn.logic.syntax import MAX_DEPTH, MAX_NEGATIONS, TOO_DEEP, TOO_MANY_NEGATIONS, Mistake
from rulelearn.logic.terms import EMPTY_LIST, Compound, Term, Variable, list_term

TERM_DESCRIPTIONS = {
    "ATOM": "a term",
    "INFIX": "an operator",
    "COMMA": "','",
    "_BAR": "'|'",
    "_CLOSE": "')'",
    "_CLOSE_SQUARE": "']'",
    "_CLOSE_CURLY": "'}'",
    "_STOP": "a full stop",
}
TERM_HINTS = {
    r"⌖/\*": "The comment is never closed with */.",
    r"⌖('[^']*|\"[^\"]*)$": "The quotation is not closed on this line.",
    r"^\s*⌖\w+\(": "Does the line before lack its comma or its full stop?",
    r"\b[A-Z]\w*⌖\(": "A predicate's name starts with a small letter, or is in quotes.",
    r"\w\s+⌖\(": "Leave no space between a name and its bracket.",
}
_MOST_DIGITS = 1000


class Operand(NamedTuple):
    """A term, and the token it starts with."""

    term: Term
    token: Token


Run = list[Token | Operand]


class TermBuilder(Transformer[Token, Any]):
    """The values of the rules for terms in prolog.lark."""

    def terms(self, run: Run) -> Run:
        return run

    def compound(self, children: list[Any]) -> Operand:
        functor, run = children
        return Operand(Compound(_name(functor[:-1]), _arguments(run)), functor)

    def list(self, children: list[Any]) -> Operand:
        bracket, run, tail = children
        return Operand(
            list_term(_arguments(run) if run else (), _joined(tail) if tail else EMPTY_LIST), bracket
        )

    def bracketed(self, children: Any) -> Operand:
        return Operand(_joined(children[1]), children[0])

    def braced(self, children: Any) -> Operand:
        return Operand(Compound("{}", (_joined(children[1]),)), children[0])


def operand_of(run: Run) -> Operand:
    """The run as one term."""
    return Operand(_joined(run), run[0].token if isinstance(run[0], Operand) else run[0])


def constant(text: str) -> Term:
    """The atom or decimal number that the text spells."""
    if text[0] not in "-0123456789":
        return _name(text)
    return int(text) if text.lstrip("-").isdigit() else float(text)


def clause_of(sentence: Operand, place: str) -> Clause:
    term, token = sentence
    if isinstance(term, Compound) and term.signature == (":-", 2):
        return Clause(head_of(term.args[0], token), body_of(term.args[1], token), place)
    return Clause(head_of(term, token), (), place)


def head_of(term: Term, token: Token) -> Compound:
    if not isinstance(term, str | Compound):
        raise Mistake(token, "A clause starts with a predicate's name, which starts with a small letter.")
    if isinstance(term, Compound) and len(term.args) == 2 and term.name in (",", ";", "-->"):
        raise Mistake(
            token, f"A clause has one head, with no '{term.name}' in it. Is a full stop or ':-' missing?"
        )
    return Compound(term) if isinstance(term, str) else shallow(term, token)


def body_of(term: Term, token: Token, depth: int = 0) -> Body:
    if depth > MAX_NEGATIONS:
        raise Mistake(token, TOO_MANY_NEGATIONS, LimitError)
    return tuple(_literal(goal, token, depth) for goal in conjuncts(term) if goal != "true")


def conjuncts(term: Term) -> Iterator[Term]:
    """The parts of `a, b, c`."""
    waiting = [term]
    while waiting:
        term = waiting.pop()
        if isinstance(term, Compound) and term.signature == (",", 2):
            waiting += reversed(term.args)
        else:
            yield term


def shallow(term: Any, token: Token) -> Any:
    """The term, unless it is too deep for the recursive code that will handle it."""
    level = [term]
    for _ in range(MAX_DEPTH + 1):
        if not (level := [part for outer in level if isinstance(outer, Compound) for part in outer.args]):
            return term
    raise Mistake(token, TOO_DEEP, LimitError)


def _literal(goal: Term, token: Token, depth: int) -> Literal:
    if isinstance(goal, Variable):
        return Compound("call", (goal,))
    if isinstance(goal, str):
        return Compound(goal)
    if not isinstance(goal, Compound):
        raise Mistake(token, f"The number {goal} is not a condition. Write decimals with a point, as in 1.5.")
    if goal.signature == (":-", 2):
        raise Mistake(token, "This clause has a second ':-'. Is a full stop missing?")
    if goal.name in ("\\+", "not"):
        return Not(tuple(literal for part in goal.args for literal in body_of(part, token, depth + 1)))
    return shallow(goal, token)


def _name(text: str) -> str:
    return unquoted(text) if text[0] in QUOTATION_MARKS else str(text)


def _term(item: Token | Operand) -> Term:
    if isinstance(item, Operand):
        return item.term
    if item.type == "NUMBER":
        return _number(item)
    # The grammar knows only the capitals A to Z.
    return Variable(item.value) if item.type == "VARIABLE" or item[0].isupper() else _name(item.value)


def _number(token: Token) -> Term:
    digits, sign = token.removeprefix("-"), -1 if token[0] == "-" else 1
    if len(digits) > _MOST_DIGITS:
        raise Mistake(token, f"This number has over {_MOST_DIGITS} digits. Put it in quotes.", LimitError)
    if digits.startswith("0'"):
        return sign * ord(unquoted(f"'{digits[2:]}'")[-1])
    if digits.startswith(("0x", "0o", "0b")):
        return sign * int(digits, 0)
    return sign * float("inf") if digits == "1.0Inf" else constant(token.value)


def _arguments(run: Run) -> tuple[Term, ...]:
    parts: list[Run] = [[]]
    for item in run:
        if isinstance(item, Token) and item.type == "COMMA":
            parts.append([])
        else:
            parts[-1].append(item)
    return tuple(map(_joined, parts))


def _joined(run: Run) -> Term:
    """Apply the operators in order of priority, by Dijkstra's shunting yard."""
    if len(run) == 1:
        return _term(run[0])
    operands: list[Term] = []
    waiting: list[tuple[str, Operator, int]] = []

    def apply_up_to(priority: int) -> None:
        while waiting and waiting[-1][1].priority <= priority:
            name, _, arity = waiting.pop()
            operands[-arity:] = [Compound(name, tuple(operands[-arity:]))]

    for item in run:
        if isinstance(item, Operand) or item.type not in ("PREFIX", "INFIX", "COMMA", "NECK"):
            operands.append(_term(item))
        elif item.type == "PREFIX":
            waiting.append((item.value, PREFIX[item.value], 1))
        else:
            name = SPELLINGS.get(item.value, item.value)
            apply_up_to(INFIX[name].left)
            if waiting and waiting[-1][1].right < INFIX[name].priority:
                raise Mistake(
                    item, f"'{item}' cannot follow '{waiting[-1][0]}'. Is a comma or a full stop missing?"
                )
            waiting.append((name, INFIX[name], 2))
    apply_up_to(CLAUSE_PRIORITY)
    return operands[0]
