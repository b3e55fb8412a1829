"""The ways to extend a part of a clause, each with the examples it then covers as a column of bits."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.relations.goals import renamed
from rulelearn.data.relations.relation import distinct
from rulelearn.induction.relations.families import Family
from rulelearn.induction.relations.scopes import Scope
from rulelearn.induction.space import GRID
from rulelearn.logic.literals import Body

MAX_EXTENSIONS = 30_000
_GRID = GRID * (1 + 1j)
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0).astype(np.float64)


class _Batch(NamedTuple):
    """Extensions that end in tests of one family. `bits` is extensions by bytes."""

    bits: Ints
    costs: Floats
    literals: Callable[[int], Body]


class Tally:
    """Sums weights over the bits of a byte by table look-up. Negatives' weights are imaginary."""

    def __init__(self, weights: Floats) -> None:
        weights = weights + _GRID - _GRID
        by_byte = np.append(weights, np.zeros(-len(weights) % 8)).reshape(-1, 8)
        self._bytes = np.flatnonzero(by_byte.any(axis=1))
        chosen = by_byte[self._bytes]
        self._sums = (chosen.real @ _BITS + 1j * (chosen.imag @ _BITS)).ravel()
        self._offsets = np.arange(0, self._sums.size, 256)[:, None]
        self.total = complex(weights.sum())

    def __call__(self, bits: Ints) -> Floats:
        return self._sums.take(bits[self._bytes] + self._offsets).sum(axis=0)


class Catalogue:
    """Of extensions that cover the same examples only the cheapest is kept. `bits` is bytes by extensions."""

    def __init__(self, tests: Iterable[tuple[Scope, Family]], n_examples: int) -> None:
        batches = [_batch(scope, family, n_examples) for scope, family in tests if len(family.holds)]
        self._makers = [batch.literals for batch in batches]
        self._starts = list(accumulate((len(batch.costs) for batch in batches), initial=0))
        bits = np.concatenate(
            [np.empty((0, -(-n_examples // 8)), np.uint8), *(batch.bits for batch in batches)]
        )
        costs = np.concatenate([np.empty(0), *(batch.costs for batch in batches)])
        order = costs.argsort(kind="stable")
        self._kept = order[distinct(_fingerprints(bits).take(order)[None])][:MAX_EXTENSIONS]
        self.bits, self.costs = np.ascontiguousarray(bits[self._kept].T), costs[self._kept]

    def __len__(self) -> int:
        return len(self.costs)

    def literals(self, extension: int) -> Body:
        """The whole of the extended part."""
        number = int(self._kept[extension])
        batch = bisect_right(self._starts, number) - 1
        return self._makers[batch](number - self._starts[batch])


def _batch(scope: Scope, family: Family, n_examples: int) -> _Batch:
    bits = _covers(scope, family.holds, n_examples)
    kept = np.flatnonzero(bits.any(axis=1))
    tests, variants = np.divmod(kept, len(scope.variants))
    test_literals = family.literals

    def literals(extension: int) -> Body:
        needed = dict.fromkeys([*scope.literals, *test_literals(int(tests[extension]))])
        return renamed(needed, scope.variants[int(variants[extension])])

    return _Batch(bits[kept], scope.cost + family.costs.take(tests), literals)


def _covers(scope: Scope, holds: Bools, n_examples: int) -> Ints:
    """For each test and variant, the examples that have a binding for which it holds, packed."""
    if not scope.literals:
        return np.packbits(holds, axis=1)
    cells = scope.examples if scope.variant_of is None else scope.variant_of * n_examples + scope.examples
    covers = np.zeros((len(holds), len(scope.variants) * n_examples), dtype=bool)
    tests, bindings = np.divmod(holds.ravel().nonzero()[0], scope.size)
    covers[tests, cells.take(bindings)] = True
    return np.packbits(covers.reshape(-1, n_examples), axis=1)


def _fingerprints(bits: Ints) -> Ints:
    """Equal for equal rows, and for others about once in 2**40."""
    multipliers = np.random.default_rng(0).integers(1 << 44, size=bits.shape[1])
    return bits @ multipliers >> 1
