"""Which arguments hold the same sort of thing, and what may be asked of their values."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from networkx.utils import UnionFind

from rulelearn.arrays import Ints
from rulelearn.data.relations.background import Background
from rulelearn.data.relations.bias import Signature
from rulelearn.data.relations.builtins import COMPARISONS
from rulelearn.data.relations.goals import calls, occurrences
from rulelearn.data.relations.relation import Relation
from rulelearn.logic.literals import Clause
from rulelearn.logic.terms import Variable

Place = tuple[Signature, int]

# More values than this, in a predicate's first argument, name things and do not describe them.
_MANY = 20
_NO_NAME = re.compile(r"(?:arg|x|)\d*", re.IGNORECASE)
_ID_NAME = re.compile(r"(?:(.*?)[ _.-]|)(?:id|key|no|nr)|(.*[a-z])(?-i:I[dD])", re.IGNORECASE)


class Role(Enum):
    KEY = auto()  # only joined on: a constant or a threshold would learn the examples by heart
    CATEGORY = auto()
    QUANTITY = auto()


class Argument(NamedTuple):
    """`type` is equal for arguments that may share a variable, and None for one that takes anything."""

    type: int | None
    role: Role


class _Values:
    """What one argument holds. `refers_to` is "car" for a column car_id, or for id in the table cars."""

    def __init__(self, place: Place, name: str, codes: Ints, background: Background) -> None:
        self.place, self.codes = place, codes
        numbers = background.symbols.numbers(codes)
        self.is_numeric = bool(len(codes)) and not np.isnan(numbers).any()
        self.is_whole = self.is_numeric and bool((numbers == numbers.round()).all())
        self.low = float(numbers.min()) if self.is_numeric else 0
        self.high = float(numbers.max()) if self.is_numeric else 0
        self.name = "" if _NO_NAME.fullmatch(name) else _stem(name)
        named = _ID_NAME.fullmatch(name) if self.is_whole else None
        self.refers_to = _stem(named[1] or named[2] or place[0][0]) if named else ""
        self.is_key = self.is_whole and (place[1] == 0 or bool(self.refers_to))

    def is_named_like(self, other: "_Values") -> bool:
        return bool(self.name) and (self.refers_to or self.name) == (other.refers_to or other.name)

    def range_overlap(self, other: "_Values") -> float:
        whole = max(self.high, other.high) - min(self.low, other.low)
        return (min(self.high, other.high) - max(self.low, other.low)) / whole if 0 < whole < np.inf else 1


class Types:
    """Declared types where there are any. The other arguments are grouped by the values they share."""

    def __init__(self, background: Background, target: Signature, examples: Ints, names: Sequence[str] = ()):
        self._background, self._target, self._examples = background, target, examples
        reached = background.program.reached(background.usable(target[0]))
        relations = {key: relation for key, relation in background.relations.items() if key in reached}
        self._columns = list(self._described({**relations, target: Relation(examples)}, names))
        self._groups = UnionFind()
        self._declared = self._unite_declared()
        self._like_keys: set[Place] = set()
        self._unite_by_values()
        self._unite_through_rules(reached)
        self._by_type: dict[object, list[_Values]] = {}
        for column in self._columns:
            self._by_type.setdefault(self._groups[column.place], []).append(column)
        self._numbers: dict[object, int] = {}

    def of(self, signature: Signature) -> tuple[Argument, ...]:
        return tuple(self._argument((signature, position)) for position in range(signature[1]))

    def named(self, name: str) -> int:
        return self._numbers.setdefault(self._groups[name], len(self._numbers))

    def members(self, place: Place) -> Ints:
        """The codes of every known value of the argument's type."""
        listed = self._background.bias.members.get(self._declared.get(place, ""))
        if listed:
            return self._background.symbols.encode(listed)
        held = [column.codes for column in self._by_type.get(self._groups[place], ())]
        return pd.unique(np.concatenate([np.empty(0, dtype=np.intp), *held]))

    def _argument(self, place: Place) -> Argument:
        group = self._groups[place]
        if group not in self._by_type:
            return Argument(
                self.named(self._declared[place]) if place in self._declared else None, Role.QUANTITY
            )
        return Argument(
            self._numbers.setdefault(group, len(self._numbers)), self._role(place, self._by_type[group])
        )

    def _role(self, place: Place, columns: list[_Values]) -> Role:
        bias, declared = self._background.bias, self._declared.get(place, "")
        own = next((column for column in columns if column.place == place), columns[0])
        if bias.members.get(declared):
            return Role.QUANTITY if own.is_numeric and declared in bias.ordered else Role.CATEGORY
        in_head = [column for column in columns if column.place[0] == self._target]
        stored = [column for column in columns if column.place[0] != self._target]
        n_examples = self._examples.shape[1]
        is_thing = any(len(column.codes) > _MANY and column.place[1] == 0 for column in stored) or any(
            stored and len(column.codes) > min(_MANY if own.is_numeric else 5, n_examples / 4)
            for column in in_head
        )
        if not own.is_numeric:
            return Role.KEY if is_thing else Role.CATEGORY
        is_key = own.refers_to or (
            is_thing and (own.is_key or own.place in self._like_keys or own in in_head)
        )
        return Role.KEY if is_key else Role.QUANTITY

    def _described(self, relations: dict[Signature, Relation], names: Sequence[str]) -> Iterator[_Values]:
        for signature, relation in relations.items():
            labels = names if signature == self._target else self._background.column_names.get(signature)
            for position, codes in enumerate(relation.values):
                yield _Values(
                    (signature, position), labels[position] if labels else "", codes, self._background
                )

    def _unite_declared(self) -> dict[Place, str]:
        bias = self._background.bias
        declared: dict[Place, str] = {}
        for signature, names in [*((mode.signature, mode.types) for mode in bias.modes), *bias.types.items()]:
            for position, name in enumerate(names):
                # A comparison is declared once for each type that it takes, and does not make them one.
                if name and declared.setdefault((signature, position), name) == name:
                    self._groups.union((signature, position), name)
        for (name, members), (other, others) in combinations(bias.members.items(), 2):
            if not set(members).isdisjoint(others):
                self._groups.union(name, other)
        return declared

    def _unite_by_values(self) -> None:
        columns = self._columns
        if all(column.place in self._declared for column in columns):
            return
        shared = _shared_counts([column.codes for column in columns])
        entities = {column.refers_to for column in columns if column.refers_to == _stem(column.place[0][0])}
        alike = [
            (one, other, shared[i, j] / max(len(one.codes), len(other.codes), 1))
            for (i, one), (j, other) in combinations(enumerate(columns), 2)
            if not {one.place, other.place} <= self._declared.keys() and _are_alike(one, other, shared[i, j])
        ]
        alike.sort(key=lambda pair: (not pair[0].is_named_like(pair[1]), -pair[2]))
        identifiers = [column for column in columns if column.refers_to in entities]
        for one, other, share in alike:
            # Every table numbers its rows from 1, but customer 7 has nothing to do with product 7.
            both = self._groups[one.place], self._groups[other.place]
            if len({each.refers_to for each in identifiers if self._groups[each.place] in both}) <= 1:
                self._groups.union(*both)
                if (one.is_key or other.is_key) and share >= 0.8:
                    self._like_keys |= {one.place, other.place}
        sizes = shared.diagonal()
        for i, column in enumerate(columns):
            if (
                column.is_key
                and sum(self._groups[each.place] == self._groups[column.place] for each in columns) == 1
            ):
                self._unite_with_closest(i, shared[i] * (shared[i] >= 0.8 * sizes[i]) / sizes.clip(1))

    def _unite_with_closest(self, position: int, closeness: Ints) -> None:
        """A few whole numbers, as in small(1), belong to the narrowest other argument that has them."""
        column = self._columns[position]
        closeness = closeness * [other.place[0] != column.place[0] for other in self._columns]
        if closeness.any() and column.place not in self._declared:
            self._groups.union(column.place, self._columns[int(closeness.argmax())].place)

    def _unite_through_rules(self, reached: set[Signature]) -> None:
        program = self._background.program
        for signature in sorted(reached & set(program.rules)):
            if (signature, 0) not in self._declared:
                for rule in program.rules[signature]:
                    self._unite_in(rule)

    def _unite_in(self, rule: Clause) -> None:
        for goal in calls([rule.head, *rule.body]):
            if self._background.program.defines(goal.signature):
                for position, term in enumerate(goal.args):
                    if isinstance(term, Variable) and not term.is_anonymous:
                        self._groups.union((goal.signature, position), (id(rule), term))
            elif goal.name in (*COMPARISONS, "=", "\\=", "is"):
                self._groups.union(*((id(rule), variable) for variable in occurrences([goal])))


def _are_alike(one: _Values, other: _Values, n_shared: int) -> bool:
    share = n_shared / max(min(len(one.codes), len(other.codes)), 1)
    if not (one.is_numeric and other.is_numeric):
        return share >= (0.8 if one.is_numeric or other.is_numeric else 0.05)
    if one.is_named_like(other):
        return True
    for key, plain in (one, other), (other, one):
        if key.refers_to and plain.name and not plain.is_key:  # an age is among the row numbers by chance
            return n_shared == len(plain.codes) and one.range_overlap(other) >= 0.95
    if one.is_key or other.is_key:
        return share >= 0.3 and one.range_overlap(other) >= 0.5
    return one.range_overlap(other) >= 0.25


def _shared_counts(columns: list[Ints]) -> Ints:
    """How many codes each pair of columns has in common."""
    codes = np.concatenate(columns)
    owners = np.arange(len(columns)).repeat([len(column) for column in columns])
    holders = Relation(np.array([codes, owners]))
    found = (holders.matches((0,), column[None]).pairs()[1] for column in columns)
    return np.array([np.bincount(owners.take(each), minlength=len(columns)) for each in found])


def _stem(name: str) -> str:
    """The same for car and cars, city and cities, address and addresses."""
    return name.casefold().rstrip("eisy") or name.casefold()
