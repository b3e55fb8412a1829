"""New tables in the terms of a model: its order of columns, and its spelling of constants."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from networkx.utils import UnionFind

from rulelearn.arrays import Ints
from rulelearn.data.relations.background import Background
from rulelearn.data.relations.bias import Signature
from rulelearn.data.relations.builtins import COMPARISONS
from rulelearn.data.relations.goals import calls
from rulelearn.data.relations.relation import Relation
from rulelearn.data.tables.reading.spelling import find_spelling, known_spellings
from rulelearn.errors import InputError
from rulelearn.logic.literals import Clause
from rulelearn.logic.terms import ANONYMOUS, Term, Variable

_TESTS = {*COMPARISONS, "=", "\\="}
_TRUTHS: dict[Term, Term] = {0: "false", 1: "true"}


def conformed(
    background: Background, orders: Mapping[Signature, Sequence[str]], clauses: Iterable[Clause]
) -> Background:
    """`orders` has the column names that tables had when the clauses were learned."""
    if not background.column_names:
        return background
    tested, changed = _tested_constants(clauses), {}
    for signature, names in background.column_names.items():
        if (relation := background.relations.get(signature)) is None:
            continue
        order = _column_order(signature[0], names, orders.get(signature, ()))
        columns = [
            _respelt(relation, at, names[at], tested[signature, position], background)
            for position, at in enumerate(order)
        ]
        if order != sorted(order) or any(column is not None for column in columns):
            kept = [
                relation.columns[at] if new is None else new for at, new in zip(order, columns, strict=True)
            ]
            changed[signature] = Relation(np.array(kept))
    return background.with_relations(changed) if changed else background


def _column_order(table: str, names: Sequence[str], known: Sequence[str]) -> list[int]:
    """Where each known column is now: by name if all are there, and otherwise where it was."""
    found = [find_spelling(name, names) for name in known] if len(known) == len(names) else []
    places = {at: names.index(name) for at, name in enumerate(found) if name is not None}
    if len(set(places.values())) == len(names):
        return list(places.values())
    if len(set(names)) == len(names) and any(old != new for old, new in places.items()):
        raise InputError(
            f"The table {table} has the columns {', '.join(names)}, but the rules were learned with "
            f"{', '.join(known)}. Give them those names, or that order."
        )
    return list(range(len(names)))


def _tested_constants(clauses: Iterable[Clause]) -> Mapping[tuple[Signature, int], set[Term]]:
    """The constants with which each argument is compared. Those that are joined share theirs."""
    groups, constants = UnionFind(), []
    for number, clause in enumerate(clauses):
        for turn, goal in enumerate(calls([clause.head, *clause.body])):
            for position, term in enumerate(goal.args):
                place = (number, turn) if goal.name in _TESTS else (goal.signature, position)
                if not isinstance(term, Variable):
                    constants.append((groups[place], term))
                elif term != ANONYMOUS:
                    groups.union(place, (number, term))
    tested: dict[Any, set[Term]] = defaultdict(set)
    for group in groups.to_sets():
        tested.update(dict.fromkeys(group, {term for place, term in constants if place in group}))
    return tested


def _respelt(
    relation: Relation, at: int, name: str, tested: set[Term], background: Background
) -> Ints | None:
    """The codes of an argument, if it writes some of the tested constants in another way."""
    symbols, codes = background.symbols, relation.values[at]
    texts = sorted(term for term in tested if isinstance(term, str))
    if not tested or (len(codes) > len(_TRUTHS) and np.isin(symbols.encode(texts), codes).all()):
        return None
    held = [symbols.terms[code] for code in codes]
    changes: Mapping[Any, Term] = {}
    if set(held) <= set(_TRUTHS) and set(texts) & set(_TRUTHS.values()):
        changes = _TRUTHS
    elif set(held) <= set(_TRUTHS.values()) and not texts:
        changes = {word: number for number, word in _TRUTHS.items()}
    elif not background.keep_case and not set(texts) <= set(held):
        words = [term for term in held if isinstance(term, str)]
        spellings = zip(words, known_spellings(name, words, texts), strict=True)
        changes = {word: new for word, new in spellings if new != word and new in texts}
    if not changes:
        return None
    recoded = np.arange(len(symbols.terms))
    recoded[codes] = symbols.encode([changes.get(term, term) for term in held])
    return recoded.take(relation.columns[at])
