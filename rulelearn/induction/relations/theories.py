"""Operationalising an expert's rule: defined predicates give way to their definitions."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rulelearn.data.relations.background import Background
from rulelearn.data.relations.builtins import TYPE_TESTS
from rulelearn.data.relations.goals import calls, equality, occurrences, renamed
from rulelearn.data.relations.program import BRANCHING, Program, branches
from rulelearn.errors import warn
from rulelearn.induction.relations.scopes import new_variable
from rulelearn.logic.literals import Body, Clause, Literal
from rulelearn.logic.terms import ANONYMOUS, Compound, Term, Variable, substitute
from rulelearn.rules.parts import Rule

MAX_UNFOLDINGS = 500
_CUTS = {"!", "->", "once"}
_ORDER_MATTERS = {*_CUTS, "var", *TYPE_TESTS}


def operationalised(rule: Rule, head: Compound, background: Background) -> Iterator[Body]:
    """Conjunctions of stored facts and built-ins, as far as they can be, that together mean the rule."""
    assert rule.head is not None
    clause = Clause(Compound("$advice", rule.head.args), rule.body, f"Initial rule {rule.number}")
    program = background.without(head.name).with_rules([clause]).program
    for signature, place in program.unknown_calls([clause.head.signature]):
        if signature[0] != head.name or signature[1] - len(head.args) not in (0, 1):
            raise program.unknown(signature, place)
    program.check_stratified([clause.head.signature])
    hiding = {signature for signature in program.resting_on(head.name) if signature[0] != head.name}
    for body in islice(_unfolded(_applied(clause, head.args), program), MAX_UNFOLDINGS):
        if any(goal.name in _CUTS or goal.signature in hiding | BRANCHING for goal in calls(body)):
            warn(
                f"Part of initial rule {rule.number} was left out, as it cannot be made a plain conjunction."
            )
        else:
            yield body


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
    signature = literal.signature
    if signature == (";", 2):
        return branches(literal)
    if signature not in program.rules or signature in program.stored or program.is_recursive(signature):
        return None
    if any(name in _ORDER_MATTERS for name, _ in program.reached([signature])):
        return None
    return [
        _applied(clause, literal.args) for clause in program.clauses if clause.head.signature == signature
    ]


def _applied(clause: Clause, arguments: Sequence[Term]) -> Body:
    """The clause's body for a call with those arguments, with new variables of its own."""
    fresh: dict[Variable, Term] = {name: new_variable() for name in occurrences([clause.head, *clause.body])}
    to_match = []
    for at, (term, argument) in enumerate(zip(clause.head.args, arguments, strict=True)):
        if ANONYMOUS in (term, argument):
            continue
        if isinstance(term, Variable) and term not in clause.head.args[:at]:
            fresh[term] = argument
        else:
            to_match.append((argument, term))
    matches = (equality(argument, substitute(term, fresh)) for argument, term in to_match)
    return (*matches, *renamed(clause.body, fresh))
