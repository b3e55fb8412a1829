"""Relational rules as Prolog clauses that mean in Prolog what they mean here."""

from collections.abc import Iterator, Set
from itertools import count
from typing import Any

from rulelearn.data.relations.bias import Signature
from rulelearn.data.relations.builtins import BUILTINS, COMPARISONS
from rulelearn.data.relations.goals import calls, occurrences, renamed, rewritten
from rulelearn.data.relations.program import Program
from rulelearn.logic.literals import Body, Clause, Literal, Not
from rulelearn.logic.parsing import parse_program
from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import Compound, Term, Variable, list_term
from rulelearn.rules.parts import conclusion
from rulelearn.rules.rule_set import RuleSet

_CONTROL = (",", ";", "->", "\\+", "not", "once")
# Facts may write a whole number as 3 or as 3.0.
_WHOLE = parse_program("rl_whole(N, N). rl_whole(N, Float) :- Float is float(N).", __name__).clauses


def relational_program(rule_set: RuleSet) -> tuple[list[str], list[Clause]]:
    """The declarations; then the rules as rl_satisfies/2, and the definitions that they rest on."""
    clauses = sorted(_clauses(rule_set), key=lambda clause: _place(clause.head.signature))
    faithful = list(map(_faithful, clauses))
    needs_whole = any(goal.name == "rl_whole" for clause in faithful for goal in calls(clause.body))
    return list(_declarations(Program(clauses, stored=()))), faithful + list(_WHOLE) * needs_whole


def _place(signature: Signature) -> tuple[bool, Signature]:
    return signature[0] != "rl_satisfies", signature


def _clauses(rule_set: RuleSet) -> list[Clause]:
    """A call of the target goes to rl_proved/2, which keeps each member's rules apart."""
    targets = {rule_set.target, *(rule.head.name for rule in rule_set.rules if rule.head)}
    clauses = [Clause(each.head, _redirected(each.body, targets, 1)) for each in rule_set.background_rules]
    proofs = []
    for member, rule_list in enumerate(rule_set.lists, start=1):
        for rule in rule_list.rules:
            assert rule.head is not None
            satisfied = Compound("rl_satisfies", (rule.number, list_term(rule.head.args)))
            body = _redirected(rule.body, targets, member)
            clauses.append(Clause(satisfied, body))
            if rule.label is not False:
                proofs.append(
                    Clause(_proved(member, conclusion(rule.head, rule.label, rule_set.target)), body)
                )
    is_called = ("rl_proved", 2) in Program(clauses, stored=()).reached([("rl_satisfies", 2)])
    return clauses + proofs * is_called


def _proved(member: int, goal: Compound) -> Compound:
    return Compound("rl_proved", (member, goal))


def _redirected(body: Body, targets: Set[str], member: int) -> Body:
    def redirect(goal: Term) -> Term:
        if not isinstance(goal, Compound):
            return goal
        if goal.name in _CONTROL:
            return Compound(goal.name, tuple(map(redirect, goal.args)))
        return _proved(member, goal) if goal.name in targets else goal

    return rewritten(body, redirect)


def _declarations(program: Program) -> Iterator[str]:
    """Declaring a predicate also keeps one that is named like a built-in, such as shell/1, from being run."""
    defined = dict.fromkeys(clause.head.signature for clause in program.clauses)
    if any(goal.name in _CONTROL for clause in program.clauses for goal in calls(clause.body)):
        yield ":- style_check(-singleton).  % the background rules keep their variables as written"
    for signature in sorted({called for called, _ in program.unknown_calls(defined)}):
        yield f":- dynamic({_indicator(signature)}), multifile({_indicator(signature)})."
    for signature in defined:
        if not signature[0].startswith("rl_"):
            yield f":- multifile({_indicator(signature)})."
        if program.is_recursive(signature):
            yield f":- table({_indicator(signature)})."


def _indicator(signature: Signature) -> str:
    return f"{term_text(signature[0], priority=0)}/{signature[1]}"


def _faithful(clause: Clause) -> Clause:
    names = (Variable(f"V{number}") for number in count(1))
    taken = dict.fromkeys(occurrences([clause.head, *clause.body]))
    fresh = (name for name in names if name not in taken)
    # A name that starts with _ promises Prolog that it occurs once.
    plain = {variable: next(fresh) for variable in taken if not "A" <= variable.name[0] <= "Z"}
    head, *body = renamed([clause.head, *clause.body], plain)
    assert isinstance(head, Compound)
    return Clause(head, tuple(_goals(tuple(body), set(occurrences([head])), fresh)))


def _goals(body: Body, bound: set[Variable], fresh: Iterator[Variable]) -> Iterator[Literal]:
    numbers: set[Term] = set()
    for goal in body:
        if isinstance(goal, Not):
            local = {
                variable: next(fresh)
                for variable in dict.fromkeys(occurrences([goal]))
                if variable not in bound
            }
            yield Not(tuple(_goals(renamed(goal.body, local), set(bound), fresh)))
            continue
        assert isinstance(goal, Compound)
        if goal.name in COMPARISONS:  # on anything but numbers ours is false, where Prolog's is an error
            unchecked = [term for term in goal.args if isinstance(term, Variable) and term not in numbers]
            yield from (Compound("number", (term,)) for term in unchecked)
            numbers.update(unchecked)
        yield from _by_value(goal, fresh)
        bound.update(occurrences([goal]))


def _by_value(goal: Compound, fresh: Iterator[Variable]) -> Body:
    """The goal, with each whole number in it matching the equal float too."""
    is_computed = goal.name in ("rl_proved", *_CONTROL) or goal.signature in BUILTINS and goal.name != "="
    wholes: dict[Any, Term] = {
        term: next(fresh)
        for term in goal.args
        if isinstance(term, int | float) and term % 1 == 0 and not is_computed
    }
    if wholes and goal.name == "\\=":
        return (Not(_by_value(Compound("=", goal.args), fresh)),)
    spellings = (Compound("rl_whole", (int(number), name)) for number, name in wholes.items())
    return (*spellings, Compound(goal.name, tuple(wholes.get(term, term) for term in goal.args)))
