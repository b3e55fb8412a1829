"""Which examples a relational rule covers, and the facts that show it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.background import Background, checked_background
from rulelearn.data.relations.bias import Signature, indicator
from rulelearn.data.relations.bindings import Bindings
from rulelearn.data.relations.conforming import conformed
from rulelearn.data.relations.goals import calls, occurrences, renamed
from rulelearn.data.relations.program import Program
from rulelearn.data.relations.prover import Prover, UnboundError
from rulelearn.data.relations.relation import Relation
from rulelearn.data.relations.suspicions import warn_of_strangers
from rulelearn.data.tables.reading.spelling import find_spelling
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError, LimitError, suggestion, warn
from rulelearn.logic.literals import Body, Clause
from rulelearn.logic.terms import ANONYMOUS, Compound, Term, Variable
from rulelearn.rules.parts import Rule, RuleList, conclusion

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet

_COMMA = ", "


def relational_covers(rule_set: RuleSet, table: Table, background: Background | None) -> Bools:
    """Rules by rows: whether each rule's body can be proved for each example."""
    covers = np.zeros((rule_set.n_rules, table.n_rows), dtype=bool)
    questions = list(_questions(rule_set, table, background))
    for position, (prover, clause, examples) in enumerate(questions):
        covers[position, _solved(prover, clause, examples).origin] = True
    goals = (goal for each in _clauses(rule_set) for goal in calls(each.body))
    if background and questions and any(goal.signature in background.relations for goal in goals):
        warn_of_strangers(questions[0][2], background)
    return covers


def proof(
    rule_set: RuleSet,
    table: Table,
    background: Background | None,
    rule_position: int,
    rows: Sequence[int] | Ints,
) -> list[Body | None]:
    """For each of those rows, the rule's body with values in place of its variables, or None."""
    prover, clause, examples = list(_questions(rule_set, table.take(np.asarray(rows)), background))[
        rule_position
    ]
    found = _witnesses(prover, Clause(clause.head, _all_named(clause.body), clause.place), examples)
    written = _all_named(rule_set.rules[rule_position].body)
    return [None if values is None else renamed(written, values) for values in found]


def column_notes(background: Background, signatures: Iterable[Signature]) -> dict[str, str]:
    """Notes of what the arguments are, by which a later table is read even if its columns have moved."""
    named = sorted(each for each in signatures if each[1] > 1 and each in background.column_names)
    return {indicator(each): _COMMA.join(background.column_names[each]) for each in named}


def _questions(
    rule_set: RuleSet, table: Table, background: Background | None
) -> Iterator[tuple[Prover, Clause, Ints]]:
    background = checked_background(background)
    examples = background.encode(_arguments(rule_set, table))
    for name in {rule_set.target, *(rule.head.name for rule in rule_set.rules if rule.head)}:
        background = background.without(name)
    orders = {each: rule_set.notes.get(indicator(each), "").split(_COMMA) for each in background.column_names}
    background = conformed(background, orders, _clauses(rule_set)).with_rules(rule_set.background_rules)
    for member in rule_set.lists:
        prover, asked = _prover(member, rule_set.target, background)
        for signature in asked:
            yield prover, prover.program.rules[signature][0], examples


def _clauses(rule_set: RuleSet) -> list[Clause]:
    return [*(_clause(rule, _head(rule)) for rule in rule_set.rules), *rule_set.background_rules]


def _arguments(rule_set: RuleSet, table: Table) -> Table:
    """The head's arguments: by name if X has any of the model's names, and otherwise by position."""
    names = [find_spelling(column.name, table.names) or column.name for column in rule_set.columns]
    if not set(names).isdisjoint(table.names) and names != list(table.names):
        return Table(np.column_stack([np.asarray(table.values(name), dtype=object) for name in names]))
    for rule in rule_set.rules:
        if rule.head and len(rule.head.args) != len(table.names):
            raise InputError(
                f"Rule {rule.number} is about {indicator(rule.head.signature)}, but the examples have "
                f"{len(table.names)} column(s). Give one column for each argument."
                + " If the last argument is the class, list the classes in an @classes line."
                * (len(rule.head.args) == len(table.names) + 1 and not rule_set.columns)
            )
    return table


def _prover(member: RuleList, target: str, background: Background) -> tuple[Prover, list[Signature]]:
    """A prover to which the target means this list's rules, and the name under which it has each of them."""
    asked = [_clause(rule, Compound(f"rule {at}", _head(rule).args)) for at, rule in enumerate(member.rules)]
    definition = [
        _clause(rule, conclusion(_head(rule), rule.label, target))
        for rule in member.rules
        if rule.label is not False
    ]
    background = background.with_rules([*asked, *definition])
    signatures = [clause.head.signature for clause in asked]
    background.program.check_stratified(signatures)
    unknown = dict(background.program.unknown_calls(signatures))
    empty = {
        called: _no_facts(called, place, target, background.program) for called, place in unknown.items()
    }
    return Prover(background.with_relations(empty) if empty else background), signatures


def _no_facts(signature: Signature, place: str, target: str, program: Program) -> Relation:
    """New cases may have no facts of some predicate. Another arity or letter case is a mistake."""
    if signature[0] != target:
        if any(name.casefold() == signature[0].casefold() for name, _ in (*program.stored, *program.rules)):
            raise program.unknown(signature, place)
        hint = suggestion(signature[0], (name for name, _ in program.stored))
        warn(
            f"{place}: there are no facts of {indicator(signature)}, so it is false for every example.{hint}"
        )
    return Relation(np.empty((signature[1], 0), dtype=np.intp))


def _head(rule: Rule) -> Compound:
    assert rule.head is not None
    return rule.head


def _clause(rule: Rule, head: Compound) -> Clause:
    return Clause(head, rule.body, f"Rule {rule.number}")


def _solved(prover: Prover, clause: Clause, examples: Ints, wanted: Sequence[Variable] = ()) -> Bindings:
    try:
        return prover.solve(
            clause.body, prover.entered(clause.head, range(len(examples)), examples), set(wanted)
        )
    except UnboundError as error:
        error.place = error.place or clause.place
        raise
    except RecursionError as error:
        raise LimitError(f"{clause.place} builds terms that are nested too deeply.") from error


def _witnesses(prover: Prover, clause: Clause, examples: Ints) -> list[dict[Variable, Term] | None]:
    found = _solved(prover, clause, examples, occurrences([clause.head, *clause.body])).firsts()
    values: list[dict[Variable, Term] | None] = [None] * examples.shape[1]
    for row, terms in zip(
        found.origin.tolist(), prover.symbols.decode(found.matrix(found.values)), strict=True
    ):
        values[row] = dict(zip(found.values, terms, strict=True))
    return values


def _all_named(body: Body) -> Body:
    """With a name for each anonymous argument of a positive goal."""
    numbers = count()

    def named(goal: Compound) -> Compound:
        return Compound(
            goal.name, tuple(Variable(f"_{next(numbers)}") if t == ANONYMOUS else t for t in goal.args)
        )

    return tuple(named(literal) if isinstance(literal, Compound) else literal for literal in body)
