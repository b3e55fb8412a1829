"""Clauses over relations, for the covering loop."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce

import numpy as np

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.background import Background
from rulelearn.data.relations.bindings import Bindings
from rulelearn.data.relations.goals import calls
from rulelearn.data.relations.prover import Prover
from rulelearn.data.relations.relation import Relation
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table
from rulelearn.errors import LimitError, warn
from rulelearn.induction.relations.drafts import RelationDraft, within
from rulelearn.induction.relations.extensions import Extensions
from rulelearn.induction.relations.language import Language, Pattern
from rulelearn.induction.relations.parts import CONDITION_COST, Part, Parts, as_parts
from rulelearn.induction.relations.polishing import polished
from rulelearn.induction.relations.recursion import Call, Recursion
from rulelearn.induction.relations.samples import Samples
from rulelearn.induction.relations.theories import operationalised
from rulelearn.induction.relations.writing import joined, named
from rulelearn.induction.space import Goal
from rulelearn.logic.literals import Body, count_conditions
from rulelearn.logic.terms import ANONYMOUS, Compound
from rulelearn.rules.parts import Label, Rule, conclusion
from rulelearn.rules.proving import column_notes
from rulelearn.rules.rule_set import RuleSet

# A base case may cover one example only, yet a whole recursion rests on it.
BASE_CASE_SHARE = 0.3


class RelationSpace:
    """A body here is a tuple of Parts, which `rule` turns into one ordinary clause."""

    def __init__(
        self,
        background: Background,
        table: Table,
        y: Ints,
        classes: Sequence[Label],
        target: str,
        negation: bool = True,
    ) -> None:
        self.n_rows, self._names = table.n_rows, table.names
        self._examples = background.encode(table)
        self.parts = Parts(len(table.names), background)
        self._head = Compound(target, self.parts.head)
        background.check(target, len(table.names))
        self._background = background
        self.language = Language(background, self._head.signature, self._examples, table.names, negation)
        self._recursive = self._recursive_patterns(classes) if background.bias.recursion else {}
        self._prover = Prover(background.without(target).with_relations(self._known_answers(y, classes)))
        self.recursion = Recursion(self._prover, target, self.parts.head)
        self._accepted: defaultdict[int, dict[Part, None]] = defaultdict(dict)
        self._y, self.may_recurse = y, True
        # For a class with recursive clauses, its examples that none of them covers.
        self._roots: dict[int, Bools] = {}
        fan_out = self.language.fan_out(self._examples[:, :: 1 + self.n_rows // 200])
        self.samples = Samples(self.n_rows, fan_out, self._extensions)
        self.part_cover, self.calls_in = cache(self._part_cover), cache(self._calls_in)

    def draft(self, goal: Goal, body: Body = ()) -> RelationDraft:
        return RelationDraft(self, goal, within(goal, self.cover(goal.label, body)), body)

    def cover(self, label: int, body: Body) -> Bools:
        return (
            reduce(np.logical_and, map(self.part_cover, body)) if body else np.ones(self.n_rows, dtype=bool)
        )

    def cost(self, body: Body) -> float:
        share = BASE_CASE_SHARE if self._is_base_case(body) else 1
        return share * CONDITION_COST * sum(map(self.parts.cost, as_parts(body)))

    def n_conditions(self, body: Body) -> int:
        return count_conditions(joined(as_parts(body), self.parts.head, self._background))

    def generalisations(self, body: Body) -> Iterator[Body]:
        for at, part in enumerate(as_parts(body)):
            for wider in self.parts.wider(part):
                yield (*body[:at], *wider, *body[at + 1 :])

    def polished(self, goal: Goal, body: Body) -> Body:
        for at, part in enumerate(as_parts(body)):
            reach = within(goal, self.cover(goal.label, body[:at] + body[at + 1 :]))
            questions = Bindings.of(self.parts.head, self._examples.take(reach.rows, axis=1))
            stakes = np.where(reach.is_positive, reach.weights, -reach.weights)
            literals = polished(part.literals, self._prover, questions, stakes)
            body = (
                *body[:at],
                part if literals is part.literals else self.parts.part(literals),
                *body[at + 1 :],
            )
        return body

    def adopted(self, rule: Rule) -> Iterator[Body]:
        for literals in operationalised(rule, self._head, self._background):
            body = self.parts.split(literals)
            if self.recursion.ends(self.all_calls(body)):
                yield body
            else:
                warn(f"Initial rule {rule.number} was left out, as its recursion may not end.")

    def restart(self, may_recurse: bool = True) -> None:
        self.may_recurse = may_recurse
        self._accepted.clear()
        self._roots.clear()
        self.samples.forget_draws()

    def accept(self, label: int, body: Body) -> None:
        self._accepted[label] |= dict.fromkeys(as_parts(body))
        if self.all_calls(body):
            roots = self._roots.get(label, self._y == label)
            self._roots[label] = roots & ~self.cover(label, body)

    def rule(self, label: Label, body: Body) -> Rule:
        literals = joined(as_parts(body), self.parts.head, self._background)
        head, literals = named(self._head, literals, self._names, self._background)
        return Rule(label, literals, head=head)

    def all_calls(self, body: Body, label: int = -1) -> frozenset[Call]:
        """The recursive calls of the body, and of the class's clauses so far."""
        return frozenset().union(*map(self.calls_in, (*self._accepted[label], *body)))

    @property
    def recursive_labels(self) -> list[int]:
        """The classes for which a recursive clause has been accepted."""
        return list(self._roots)

    def rival_parts(self, label: int) -> list[Part]:
        """The parts of the other classes' clauses so far, less those that recurse."""
        others = (parts for other, parts in self._accepted.items() if other != label)
        return [part for parts in others for part in parts if not self.calls_in(part)]

    def _is_base_case(self, body: Body) -> bool:
        """Whether it makes no mistake, and covers a good part of the examples at which a recursion ends."""
        for label, roots in self._roots.items():
            cover = self.cover(label, body)
            if (self._y[cover] == label).all() and 3 * np.count_nonzero(cover & roots) >= max(
                int(roots.sum()), 1
            ):
                return True
        return False

    def _extensions(self, rows: Ints) -> Extensions:
        examples = self._examples.take(rows, axis=1)
        return Extensions(
            self.language, self._prover, self.recursion, self._recursive, self.parts.head, examples
        )

    def _part_cover(self, part: Part) -> Bools:
        try:
            return self._prover.holds(part.literals, Bindings.of(self.parts.head, self._examples))
        except LimitError:  # a clause too costly to test would be too costly to use
            return np.zeros(self.n_rows, dtype=bool)

    def _calls_in(self, part: Part) -> frozenset[Call]:
        return self.recursion.calls_in(part.literals)

    def _recursive_patterns(self, classes: Sequence[Label]) -> dict[int, Pattern]:
        blank = Compound(self._head.name, (ANONYMOUS,) * len(self._head.args))
        return {
            position: Pattern(
                conclusion(blank, label, blank.name), self.language.head, tuple(range(len(blank.args)))
            )
            for position, label in enumerate(classes)
            if label is not False
        }

    def _known_answers(self, y: Ints, classes: Sequence[Label]) -> dict[tuple[str, int], Relation]:
        """What a recursive call sees while learning: the training examples, and no others."""
        if all(isinstance(label, bool) for label in classes):
            return {self._head.signature: Relation(self._examples[:, np.array(classes)[y]])}
        labels = self._background.symbols.encode(classes).take(y)
        return {(self._head.name, len(self._examples) + 1): Relation(np.vstack([self._examples, labels]))}


def with_background(rule_set: RuleSet, background: Background, table: Table) -> RuleSet:
    """The rule set as a relational model, which carries the background rules that it uses."""
    program = background.without(rule_set.target).program
    used = program.reached(goal.signature for rule in rule_set.rules for goal in calls(rule.body))
    return replace(
        rule_set,
        relational=True,
        columns=tuple(table.describe(name) or Column(name, Kind.CATEGORY) for name in table.names),
        notes={**rule_set.notes, **column_notes(background, used)},
        background_rules=tuple(rule for rule in program.clauses if rule.head.signature in used),
        background=background,
    )
