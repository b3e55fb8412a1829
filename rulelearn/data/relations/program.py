"""Rules, and which predicates depend on which."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

import networkx as nx

from rulelearn.data.relations.bias import Signature, indicator
from rulelearn.data.relations.builtins import BUILTINS
from rulelearn.data.relations.goals import calls, equality, occurrences
from rulelearn.errors import InputError, suggestion
from rulelearn.logic.building import conjuncts
from rulelearn.logic.literals import Body, Clause, Literal, Not
from rulelearn.logic.terms import Compound, Term

CUT = Compound("!")
_CONTROL = {("!", 0), ("var", 1), ("fail", 0), ("false", 0), ("\\=", 2)}
_UNSUPPORTED = {"findall", "bagof", "setof", "forall", "aggregate_all", "assert", "assertz", "retract"}
BRANCHING = {(";", 2), ("->", 2), ("once", 1)}


class Program:
    """`clauses` are as written. In `rules`, each disjunction has become a predicate of its own."""

    def __init__(self, clauses: Iterable[Clause], stored: Collection[Signature]) -> None:
        self.clauses = tuple(clauses)
        self.stored = stored
        self.rules: dict[Signature, list[Clause]] = {}
        self._graph = nx.DiGraph()
        for clause in self.clauses:
            self._add(clause)

    def defines(self, signature: Signature) -> bool:
        return signature in self.stored or signature in self.rules

    def knows(self, signature: Signature) -> bool:
        return self.defines(signature) or signature in BUILTINS or signature in _CONTROL

    def reached(self, signatures: Iterable[Signature]) -> set[Signature]:
        """Those predicates and all that their rules lead to."""
        starts = set(signatures)
        return starts.union(*nx.bfs_layers(self._graph, [start for start in starts if start in self._graph]))

    def resting_on(self, name: str) -> set[Signature]:
        """The predicates of that name, and all whose rules lead to one."""
        named = {signature for signature in (*self.stored, *self._graph) if signature[0] == name}
        return named.union(*(nx.ancestors(self._graph, each) for each in named if each in self._graph))

    @cached_property
    def groups(self) -> dict[Signature, frozenset[Signature]]:
        """For each predicate, those that it is mutually recursive with, and itself."""
        groups = map(frozenset, nx.strongly_connected_components(self._graph))
        return {signature: group for group in groups for signature in group}

    def is_recursive(self, signature: Signature) -> bool:
        return len(self.groups[signature]) > 1 or self._graph.has_edge(signature, signature)

    def unknown_calls(self, signatures: Iterable[Signature]) -> Iterator[tuple[Signature, str]]:
        """What the rules behind those predicates call and nothing defines, with the place of the call."""
        edges = self._graph.edges(sorted(self.reached(signatures) & set(self.rules)), data="place")
        return ((called, place) for _, called, place in edges if not self.knows(called))

    def unknown(self, signature: Signature, place: str) -> InputError:
        if signature[0] in _UNSUPPORTED:
            return error_at(place, f"{indicator(signature)} is not supported. Add its results as facts.")
        known = [*self.stored, *self.rules, *BUILTINS]
        others = " and ".join(indicator(other) for other in known if other[0] == signature[0])
        hint = f" There is {others}." if others else suggestion(signature[0], (name for name, _ in known))
        return error_at(place, f"{indicator(signature)} has no facts or rules.{hint}")

    def check_stratified(self, signatures: Iterable[Signature]) -> None:
        for caller, called, edge in self._graph.edges(sorted(self.reached(signatures)), data=True):
            if "negated_at" in edge and called in self.groups[caller]:
                back = map(indicator, nx.shortest_path(self._graph, called, caller))
                raise error_at(
                    edge["negated_at"],
                    f"{indicator(caller)} depends on its own negation: {indicator(caller)} -> not "
                    f"{' -> '.join(back)}. Rewrite one of these rules to break the cycle.",
                )

    def _add(self, clause: Clause) -> None:
        caller = clause.head.signature
        self._graph.add_node(caller)
        rules = self.rules.setdefault(caller, [])
        rules.append(Clause(clause.head, self._plain(clause.body, clause), clause.place))
        for literal in rules[-1].body:
            for goal in calls([literal]):
                self._graph.add_edge(caller, goal.signature, place=clause.place)
                if isinstance(literal, Not):
                    self._graph.edges[caller, goal.signature]["negated_at"] = clause.place

    def _plain(self, body: Body, clause: Clause) -> Body:
        return tuple(self._plain_literal(literal, clause) for literal in body)

    def _plain_literal(self, literal: Literal, clause: Clause) -> Literal:
        match literal:
            case Not((Compound("var", (term,)),)):
                return Compound("nonvar", (term,))
            case Not(body):
                return Not(self._plain(body, clause))
            case Compound("\\=", (left, right)) if isinstance(left, Compound) or isinstance(right, Compound):
                return Not((equality(left, right),))
            case Compound() if literal.signature in BRANCHING:
                return self._auxiliary(literal, clause)
        return literal

    def _auxiliary(self, goal: Compound, clause: Clause) -> Compound:
        inside, everywhere = occurrences([goal]), occurrences([clause.head, *clause.body])
        shared = tuple(name for name in dict.fromkeys(inside) if everywhere.count(name) > inside.count(name))
        head = Compound(f"{clause.head.name} (branch {len(self.rules)})", shared)
        for branch in branches(goal):
            self._add(Clause(head, branch, clause.place))
        return head


def error_at(place: str, message: str) -> InputError:
    return InputError(f"{place}: {message}" if place else message)


def branches(term: Term) -> list[Body]:
    match term:
        case Compound(";", (left, right)):
            return branches(left) + branches(right)
        case Compound("->", (condition, then)):
            return [(*_as_body(condition), CUT, *_as_body(then))]
        case Compound("once", (goal,)):
            return [(*_as_body(goal), CUT)]
    return [_as_body(term)]


def _as_body(term: Term) -> Body:
    return tuple(map(_as_literal, conjuncts(term)))


def _as_literal(term: Term) -> Literal:
    match term:
        case Compound("\\+" | "not", (goal,)):
            return Not(_as_body(goal))
        case Compound():
            return term
    return Compound(term) if isinstance(term, str) else Compound("call", (term,))
