"""What the heads of a rule file's `:-` rules mean."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lark import Token

from rulelearn.errors import suggestion
from rulelearn.logic.building import body_of, head_of, operand_of
from rulelearn.logic.literals import Clause, names_called
from rulelearn.logic.syntax import Mistake, Source
from rulelearn.logic.terms import Compound, Term, Variable
from rulelearn.rules.parts import Rule
from rulelearn.rules.text.classes import Classes
from rulelearn.rules.text.statements import Node


class WrittenClause(NamedTuple):
    """A `:-` rule. One with a number, a bracket or a negated head cannot be a helper of the others."""

    clause: Clause
    negated: bool
    may_help: bool
    token: Token

    @classmethod
    def of(cls, node: Node, source: Source) -> "WrittenClause":
        number, (head, token), _, run, *brackets = node.parts
        if negated := head.signature in (("not", 1), ("\\+", 1)):
            head = head.args[0]
        body = body_of(*operand_of(run)) if run else ()
        clause = Clause(head_of(head, token), body, source.place(token.line))
        return cls(clause, negated, not (number or brackets or negated), token)


def helpers_among(written: Sequence[WrittenClause], target: str | None, classes: Classes) -> set[str]:
    """The predicates that the file defines only for its other rules to call, as a domain theory does."""
    called = {
        name for each in written for name in names_called(each.clause.body) if name != each.clause.head.name
    }
    concluded = {each.clause.head.name for each in written if not each.may_help}
    defined = {each.clause.head.name for each in written}
    helpers = {name for name in defined & called - concluded if name != target and classes.find(name) is None}
    return set() if helpers == defined else helpers


class HeadReader:
    """Tells each rule's class from its head, in whichever of the three ways the file uses.

    The head is `t(X)` or `not(t(X))` for True and False, `t(X, class)` where the header declares other
    classes, or `class(X)` where each class has a predicate of its own.
    """

    def __init__(
        self, written: Sequence[WrittenClause], target: str | None, classes: Classes, arity: int
    ) -> None:
        names = Counter(each.clause.head.name for each in written)
        self._classes, self._arity = classes, arity
        self._declared_target = target
        self._names_are_classes = not classes.declared and len(names) > 1
        unclaimed = [name for name, _ in names.most_common() if not self._is_class(name)]
        self._predicate = target if target in names or not unclaimed else unclaimed[0]
        self.target = self._predicate if target is None else target

    def rule(self, written: WrittenClause) -> Rule:
        head, token = written.clause.head, written.token
        label: Term | bool = not written.negated
        if head.name != self._predicate and not self._is_class(head.name):
            hint = suggestion(head.name, [self._predicate, *self._classes.labels])
            raise Mistake(token, f"This rule is not about {self._predicate}, and no rule calls it.{hint}")
        if head.name != self._predicate or self._classes.declared and self._classes.find(True) is not True:
            label, head = self._named_class(written)
        self._arity = self._arity or len(head.args)
        if len(head.args) != self._arity:
            raise Mistake(
                token, f"This head has {len(head.args)} argument(s), but the examples have {self._arity}."
            )
        return Rule(self._classes.resolve(label, token), written.clause.body, head=head)  # type: ignore[arg-type]

    def _is_class(self, name: str) -> bool:
        return self._names_are_classes or (name != self._declared_target and self._classes.find(name) == name)

    def _named_class(self, written: WrittenClause) -> tuple[Term, Compound]:
        head = written.clause.head
        if written.negated:
            raise Mistake(written.token, "A head is negated only where the classes are True and False.")
        if head.name != self._predicate:
            return head.name, head
        if len(head.args) < 2 or isinstance(head.args[-1], Variable | Compound):
            raise Mistake(
                written.token, f"The head's last argument must be a class, such as {self._classes.labels[0]}."
            )
        return head.args[-1], Compound(head.name, head.args[:-1])
