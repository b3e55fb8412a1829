"""Sets of tuples as matrices of codes, with a row for each argument, and their indexes."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from rulelearn.arrays import Ints
from rulelearn.data.relations.symbols import MISSING

Positions = tuple[int, ...]

_DIRECT_TABLE = 1 << 16


class Matches(NamedTuple):
    """The tuples that each key finds: `counts` of them, listed in `order` from `starts` on."""

    counts: Ints
    starts: Ints
    order: Ints

    def pairs(self) -> tuple[Ints, Ints]:
        """Every match, as the key's position and the tuple's."""
        keys = np.arange(len(self.counts)).repeat(self.counts)
        shifts = self.starts - self.counts.cumsum() + self.counts
        return keys, self.order.take(shifts.take(keys) + np.arange(len(keys)))


class Relation:
    """Distinct tuples, in the order they were given."""

    def __init__(self, columns: Ints) -> None:
        self.columns = columns.take(distinct(columns), axis=1)
        self._indexes: dict[Positions, _Index] = {}

    def __len__(self) -> int:
        return int(self.columns.shape[1])

    def matches(self, positions: Positions, keys: Ints) -> Matches:
        """Look up each column of `keys` in the arguments at `positions`. A missing value matches nothing."""
        return self._index(positions).matches(keys)

    def equals(self, other: "Relation") -> bool:
        """Whether both have the same tuples, in any order."""
        return len(self) == len(other) == len(distinct(np.concatenate([self.columns, other.columns], axis=1)))

    def is_key(self, positions: Positions) -> bool:
        """Whether those arguments determine the others."""
        return bool(self._index(positions).counts.max() <= 1)

    @cached_property
    def values(self) -> list[Ints]:
        """The distinct codes of each argument."""
        return [pd.unique(column[column != MISSING]) for column in self.columns]

    def _index(self, positions: Positions) -> "_Index":
        if positions not in self._indexes:
            self._indexes[positions] = _Index(self.columns[list(positions)])
        return self._indexes[positions]


def numbered(columns: Ints) -> tuple[Ints, Ints]:
    """A number for each tuple, equal for equal ones and rising as they first appear, and where each does."""
    key, span = np.zeros(columns.shape[1], dtype=np.int64), 1
    for column, radix in zip(columns, (columns.max(axis=1, initial=0) + 1).tolist(), strict=True):
        if span * radix >= 1 << 62:
            key, span = pd.factorize(key)[0], len(key)
        key, span = key * radix + column, span * radix
    numbers = pd.factorize(key)[0]
    return numbers, run_starts(np.maximum.accumulate(numbers))


def distinct(columns: Ints) -> Ints:
    """The position of each tuple's first appearance."""
    return numbered(columns)[1]


def run_starts(first: Ints, *others: Ints) -> Ints:
    """Where each run of equal tuples begins."""
    begins = np.ones(len(first), dtype=bool)
    np.not_equal(first[1:], first[:-1], out=begins[1:])
    for column in others:
        begins[1:] |= column[1:] != column[:-1]
    return begins.nonzero()[0]


class _Ranks:
    """Numbers the given values from 1 up. Zero, and any value not given, has rank 0."""

    def __init__(self, values: Ints) -> None:
        self._table: Ints | None = None
        highest = int(values.max(initial=0))
        if highest < _DIRECT_TABLE + 16 * len(values):
            self._table = np.zeros(highest + 2, dtype=np.intp)
            self._table[values] = 1
            self._known = self._table[1:].nonzero()[0] + 1
            self._table[0], self._table[self._known] = 0, np.arange(1, len(self._known) + 1)
        else:
            self._known = np.sort(pd.unique(values[values > 0]))
        self.span = len(self._known) + 1

    def __call__(self, values: Ints) -> Ints:
        if self._table is not None:
            return self._table.take(values, mode="clip")
        ranks = self._known.searchsorted(values, side="right")
        return ranks * (self._known.take(ranks - 1) == values)


class _Index:
    """Groups tuples by key. Ranking each argument, then each longer prefix, keeps the numbers small."""

    def __init__(self, keys: Ints) -> None:
        self._arguments = [_Ranks(column) for column in keys]
        self._prefixes: list[_Ranks] = []
        groups = self._groups(keys)
        self._order = groups.argsort(kind="stable")
        self.counts = np.bincount(groups, minlength=1)
        self._starts = self.counts.cumsum() - self.counts
        if len(keys):
            self.counts[0] = 0

    def matches(self, keys: Ints) -> Matches:
        groups = self._groups(keys)
        return Matches(self.counts.take(groups), self._starts.take(groups), self._order)

    def _groups(self, keys: Ints) -> Ints:
        if not len(keys):
            return np.zeros(keys.shape[1], dtype=np.intp)
        groups = self._arguments[0](keys[0])
        for step, (ranks, column) in enumerate(zip(self._arguments[1:], keys[1:], strict=True)):
            last = ranks(column)
            joint = groups * ranks.span + last
            if step == len(self._prefixes):
                self._prefixes.append(_Ranks(joint[(groups > 0) & (last > 0)]))
            groups = self._prefixes[step](joint)
        return groups
