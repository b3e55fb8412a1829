"""Every test that a clause may add, and how to count them all from one histogram."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.tables.encoding import Binned
from rulelearn.induction.tables.hints import agrees
from rulelearn.logic.literals import Comparison, IsMissing, Literal, Not

_MISSING = "is missing"
_BOUNDS = (">=", "<")


@dataclass(frozen=True)
class _Family:
    """Tests that differ only in their value: one for each of `bins`."""

    binned: Binned
    operator: str
    bins: Ints
    negated: bool = False

    def literal(self, member: int) -> Literal:
        name, at = self.binned.column.name, int(self.bins[member])
        test: Literal
        if self.operator == _MISSING:
            test = IsMissing(name)
        else:
            value = self.binned.threshold(at) if self.operator in _BOUNDS else self.binned.texts[at]
            test = Comparison(name, self.operator, value)
        return Not((test,)) if self.negated else test

    def spans(self) -> Ints:
        """Rows a, b, c, d, where each test holds on the bins from a up to b, but for those from c to d."""
        at, missing = self.bins, self.binned.n_bins
        spans = np.zeros((4, len(at)), dtype=np.intp)
        inner = spans[2:] if self.negated or self.operator == "!=" else spans[:2]
        spans[1] = missing + self.negated
        inner[0] = 0 if self.operator == "<" else at
        inner[1] = missing if self.operator == ">=" else at + (self.operator != "<")
        return spans


class Catalogue:
    """The columns' bins laid end to end, and the tests on them, plainest first so that those win ties."""

    def __init__(self, columns: Sequence[Binned], n_rows: int, negation: bool, min_rows: int) -> None:
        starts = np.cumsum([1, *(binned.n_bins + 1 for binned in columns)])  # bin 0 stays empty
        self.n_bins = int(starts[-1])
        self.codes = np.empty((n_rows, len(columns)), dtype=np.min_scalar_type(self.n_bins))
        placed = []
        for position, (binned, start) in enumerate(zip(columns, starts.tolist(), strict=False)):
            self.codes[:, position] = binned.codes.astype(self.codes.dtype) + start
            placed += [(family, start) for family in _families(binned, negation, min_rows)]
        placed.sort(key=lambda pair: (pair[0].negated, pair[0].operator == "!="))
        self._families = [family for family, _ in placed]
        spans = [family.spans() + (start - 1) for family, start in placed]
        self._spans = np.concatenate([np.zeros((4, 0), dtype=np.intp), *spans], axis=1)
        self._firsts = np.cumsum([0, *(len(family.bins) for family in self._families)])
        positions = np.searchsorted(starts, [start for _, start in placed])
        self.column_of = positions.repeat(np.diff(self._firsts))
        self.is_negated = np.repeat([family.negated for family in self._families], np.diff(self._firsts))
        self._literals: dict[int, Literal] = {}

    def tallies(self, rows: Ints, weights: Floats) -> Floats:
        """For each test, the weight of those rows that pass it."""
        codes = self.codes.take(rows, axis=0)
        histogram = np.bincount(codes.ravel(), weights.repeat(codes.shape[1]), self.n_bins)
        start, stop, gap_start, gap_stop = histogram.cumsum(dtype=float).take(self._spans)
        return stop - start + gap_start - gap_stop

    def literal(self, choice: int) -> Literal:
        if choice not in self._literals:
            family = int(self._firsts.searchsorted(choice, side="right")) - 1
            self._literals[choice] = self._families[family].literal(choice - self._firsts[family])
        return self._literals[choice]

    def agreeing_with(self, directions: Mapping[str, int]) -> Bools:
        """The tests that never stop holding as a column moves in its direction."""
        return np.array(
            [
                family.binned.column.name not in directions or agrees(family.literal(member), directions)
                for family in self._families
                for member in range(len(family.bins))
            ]
        )


def _families(binned: Binned, negation: bool, min_rows: int) -> Iterator[_Family]:
    sizes = np.bincount(binned.codes, minlength=binned.n_bins + 1)
    if binned.gaps is not None:
        operators, bins = list(_BOUNDS), np.arange(1, binned.n_bins)
    else:
        operators, bins = ["="], np.flatnonzero((sizes[:-1] >= min_rows) & (sizes[:-1] < sizes.sum()))
        if binned.n_bins > 2 and len(bins):
            yield _Family(binned, "!=", bins)
    plain = [_Family(binned, operator, bins) for operator in operators if len(bins)]
    yield from plain
    # Without missing values, each negation is just one of the plain tests.
    if 0 < sizes[-1] < sizes.sum():
        plain.append(_Family(binned, _MISSING, np.array([binned.n_bins])))
        yield plain[-1]
        if negation:
            yield from (_Family(binned, family.operator, family.bins, negated=True) for family in plain)
