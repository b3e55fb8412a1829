"""The variables of goals, and the order in which to solve a conjunction."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from typing import cast

from rulelearn.logic.literals import Body, Literal, Not, leaves
from rulelearn.logic.terms import Compound, Term, Variable, substitute, variables_of


def calls(body: Iterable[Literal]) -> Iterator[Compound]:
    """The goals of a relational body, those under a negation too."""
    return cast(Iterator[Compound], leaves(body))


def occurrences(body: Iterable[Literal]) -> list[Variable]:
    """Every occurrence of a named variable, left to right."""
    return [variable for goal in calls(body) for variable in variables_of(goal) if variable.name != "_"]


def rewritten(body: Iterable[Literal], change: Callable[[Compound], Term]) -> Body:
    return tuple(
        Not(rewritten(literal.body, change))
        if isinstance(literal, Not)
        else cast(Compound, change(cast(Compound, literal)))
        for literal in body
    )


def renamed(body: Iterable[Literal], values: Mapping[Variable, Term]) -> Body:
    return rewritten(body, lambda goal: substitute(goal, values))


def equality(left: Term, right: Term) -> Compound:
    return Compound("=", (left, right))


def linked(variables: Mapping[int, Set[Variable]]) -> list[list[int]]:
    """The keys, in groups that share no variable with each other."""
    groups: list[tuple[list[int], Set[Variable]]] = []
    for key, own in variables.items():
        keys = [key]
        for group in [group for group in groups if not own.isdisjoint(group[1])]:
            groups.remove(group)
            keys, own = group[0] + keys, group[1] | own
        groups.append((sorted(keys), own))
    return sorted(keys for keys, _ in groups)


def planned(body: Body, bound: Set[Variable], wanted: Set[Variable]) -> list[tuple[Literal, Set[Variable]]]:
    """The goals in a cheap order, each with the variables that are still needed after it.

    Tests come as soon as they can, and each independent group of goals is finished before the next
    begins, so that its variables die. Goals that share an unbound variable keep their order.
    """
    variables = [frozenset(occurrences([literal])) for literal in body]
    order, waiting = [], [list(range(len(body)))] * bool(body)
    while waiting:
        unbound = {position: variables[position] - bound for position in waiting.pop()}
        first, *others = sorted(linked(unbound), key=lambda group: bool(unbound[group[0]]))
        waiting += [group for group in [*reversed(others), first[1:]] if group]
        order.append(first[0])
        if not isinstance(body[first[0]], Not):
            bound = bound | variables[first[0]]
    steps = []
    for position in reversed(order):
        steps.append((body[position], wanted))
        wanted = wanted | variables[position]
    return steps[::-1]
