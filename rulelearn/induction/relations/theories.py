"""Operationalising an expert's rule: defined predicates give way to their definitions."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rulelearn.data.relations.builtins import TYPE_TESTS
from rulelearn.data.relations.goals import calls, equality, occurrences, renamed
from rulelearn.data.relations.program import Program, branches
from rulelearn.induction.relations.scopes import new_variable
from rulelearn.logic.literals import Body, Clause, Literal
from rulelearn.logic.terms import ANONYMOUS, Compound, Term, Variable

MAX_UNFOLDINGS = 500
_ORDER_MATTERS = {"!", "->", "once", "var", *TYPE_TESTS}


def applied(clause: Clause, arguments: Sequence[Term]) -> Body:
    """The clause's body for a call with those arguments, with new variables of its own."""
    fresh: dict[Variable, Term] = {name: new_variable() for name in occurrences([clause.head, *clause.body])}
    matched = []
    for at, (term, argument) in enumerate(zip(clause.head.args, arguments, strict=True)):
        if isinstance(term, Variable) and term not in clause.head.args[:at] and term != ANONYMOUS:
            fresh[term] = new_variable() if argument == ANONYMOUS else argument
        elif ANONYMOUS not in (term, argument):
            matched.append((argument, term))
    head = renamed([Compound("", tuple(term for _, term in matched))], fresh)
    terms = next(calls(head)).args
    return (
        *(equality(argument, term) for (argument, _), term in zip(matched, terms, strict=True)),
        *renamed(clause.body, fresh),
    )


def operationalised(body: Body, program: Program) -> Iterator[Body]:
    """Conjunctions of stored facts and built-ins, as far as they can be, that together mean the body."""
    return islice(_unfolded(body, program), MAX_UNFOLDINGS)


def _unfolded(body: Body, program: Program) -> Iterator[Body]:
    waiting: list[tuple[Body, Body]] = [((), body)]
    while waiting:
        done, rest = waiting.pop()
        if not rest:
            yield done
        elif (ways := _alternatives(rest[0], program)) is None:
            waiting.append(((*done, rest[0]), rest[1:]))
        else:
            waiting += [(done, way + rest[1:]) for way in reversed(ways)]


def _alternatives(literal: Literal, program: Program) -> list[Body] | None:
    if not isinstance(literal, Compound):
        return None
    if literal.signature == (";", 2):
        return branches(literal)
    signature = literal.signature
    if signature not in program.rules or signature in program.stored or program.is_recursive(signature):
        return None
    reached = (each for each in program.reached([signature]) if each in program.rules)
    clauses = [clause for clause in program.clauses if clause.head.signature == signature]
    if any(
        goal.name in _ORDER_MATTERS
        for each in reached
        for rule in program.rules[each]
        for goal in calls(rule.body)
    ):
        return None
    return [applied(clause, literal.args) for clause in clauses]
