"""Recursion is kept only if it works without the training labels to lean on."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from rulelearn.induction.learning import foil
from rulelearn.induction.problem import Problem
from rulelearn.learners.job import Job
from rulelearn.logic.literals import Not, count_conditions
from rulelearn.rules.parts import Combine, Rule, RuleList

if TYPE_CHECKING:
    from rulelearn.induction.relations.space import RelationSpace

# Rival lists are compared by their errors plus this much for each condition.
ERRORS_PER_CONDITION = 0.5


def grounded(job: Job, problem: Problem, induce: Callable[[Job, Problem], RuleList]) -> RuleList:
    """The weighed list that `induce` learns or, if that recurses, the best of it and its rivals.

    While learning, a recursive call reads the labels. "A paper is on the topic of one that it cites" then
    looks excellent, but as a rule it has no base case, or spreads each mistake to every later paper.
    """
    lists = [job.weighed(induce(job, problem))]
    space = cast("RelationSpace", problem.space)
    if job.background is None or not (labels := space.recursive_labels):
        return lists[0]
    if lists[0].combine is not Combine.FIRST:  # other classes' clauses can make a base case seem needless
        space.restart()
        definition = job.rules_of(foil(problem, labels), problem)
        lists += [job.weighed(replace(lists[0], rules=rules)) for rules in _open_and_closed(definition)]
    errors = [problem.weights @ job.is_wrong(each) for each in lists]
    if min(errors):
        space.restart(may_recurse=False)
        lists.append(job.weighed(induce(job, problem)))
        errors.append(problem.weights @ job.is_wrong(lists[-1]))
    sizes = [sum(count_conditions(rule.body) for rule in each.rules) for each in lists]
    return lists[min(range(len(lists)), key=lambda at: errors[at] + ERRORS_PER_CONDITION * sizes[at])]


def _open_and_closed(definition: tuple[Rule, ...]) -> Iterator[tuple[Rule, ...]]:
    """As it is, and with "false unless proved", which it needs where the prior favours true."""
    yield definition
    if definition and (last := definition[-1]).label is True and last.head is not None:
        yield (*definition, Rule(False, (Not((last.head,)),), head=last.head))
