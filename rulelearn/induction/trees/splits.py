"""Finding the split with the most information gain for a node's rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.encoding import Binned, binned, threshold_between
from rulelearn.data.tables.schema import Column
from rulelearn.data.tables.table import Table
from rulelearn.induction.trees.gains import Cut, Histogram, Naming, best_cut, best_naming
from rulelearn.logic.literals import ColumnTest, Comparison, IsMissing

_MIN_BINS = 254
_SPARE_CELLS = 1 << 14  # a narrow table spends these on more bins
_BLOCK_CELLS = 1 << 18  # columns are counted in blocks that fit the processor's cache


class Split(NamedTuple):
    """A branch for each test, and a last one for the rows that pass none. `parts` are their rows."""

    tests: tuple[ColumnTest, ...]
    parts: list[Ints]
    merit: float
    luck: float


class _Classes(NamedTuple):
    """A node's rows by class, counting only the classes that it has."""

    y: Ints
    weights: Floats


class _Candidate(NamedTuple):
    choice: Cut | Naming
    column: Binned
    bins: Ints  # the column's own bins: those named, or the two beside the cut


class _Columns:
    """Columns of one sort, with their bins numbered in one run."""

    def __init__(self, columns: Sequence[Binned]) -> None:
        self.columns = columns
        sizes = np.array([column.n_bins + 1 for column in columns])
        self.edges = np.append(0, sizes.cumsum())
        self.widest = int(sizes.max())
        self.column_of_bin = np.repeat(np.arange(len(columns)), sizes)
        self.codes = np.stack([c.codes.astype(np.min_scalar_type(self.widest)) for c in columns])

    def histograms(self, rows: Ints, classes: _Classes) -> Iterator[tuple[Histogram, Ints]]:
        """Block by block, the histogram and the numbers of its bins."""
        n_classes = len(classes.weights)
        step = max(1, _BLOCK_CELLS // max(len(rows), self.edges[-1] // len(self.columns) * n_classes))
        for first in range(0, len(self.columns), step):
            edges = self.edges[first : first + step + 1]
            width = edges[-1] - edges[0]
            cells = self.codes[first : first + step].take(rows, axis=1) + classes.y * width
            cells += (edges[:-1] - edges[0])[:, None]
            counts = np.bincount(cells.ravel(), minlength=n_classes * width).reshape(n_classes, width)
            occupied = np.flatnonzero(counts.any(axis=0))
            bins = occupied + edges[0]
            column = self.column_of_bin[bins]
            is_missing = bins == self.edges[column + 1] - 1
            yield Histogram(counts.take(occupied, axis=1), classes.weights, column - first, is_missing), bins

    def candidate(self, choice: Cut | Naming, bins: Ints) -> _Candidate:
        position = self.column_of_bin[bins[0]]
        return _Candidate(choice, self.columns[position], bins - self.edges[position])


class Splitter:
    """Encodes a table once. If `wary`, columns with many values pay for their better chance of a fluke."""

    def __init__(
        self,
        table: Table,
        columns: Sequence[Column],
        y: Ints,
        class_weights: Floats,
        min_rows: int,
        wary: bool,
    ) -> None:
        self.table, self.y, self.min_rows, self.wary = table, y, min_rows, wary
        self.class_weights = class_weights / class_weights[y].mean()
        max_bins = max(_MIN_BINS, _SPARE_CELLS // (max(len(columns), 1) * len(class_weights)))
        encoded = [binned(table, column, max_bins) for column in columns]
        ordered = [column for column in encoded if column.gaps is not None]
        unordered = [column for column in encoded if column.gaps is None]
        self.n_columns = len(encoded)
        self._ordered = _Columns(ordered) if ordered else None
        self._unordered = _Columns(unordered) if unordered else None

    def class_counts(self, rows: Ints) -> Ints:
        return np.bincount(self.y[rows], minlength=len(self.class_weights))

    def best(self, rows: Ints, max_tests: int) -> Split | None:
        """The best split of these rows, or None if they are of one class or cannot be divided."""
        present = self.class_counts(rows) > 0
        if present.sum() < 2 or len(rows) < 2 * self.min_rows or max_tests < 1:
            return None
        classes = _Classes((present.cumsum() - 1)[self.y[rows]], self.class_weights[present])
        candidates = [*self._namings(rows, classes, max_tests), *self._cuts(rows, classes)]
        if not candidates:
            return None
        best = max(candidates, key=lambda candidate: round(candidate.choice.merit, 9))
        if isinstance(best.choice, Naming):
            return _multiway(best, rows)
        return self._two_way(best, rows, classes)

    def _namings(self, rows: Ints, classes: _Classes, max_tests: int) -> Iterator[_Candidate]:
        if self._unordered is not None:
            for histogram, bins in self._unordered.histograms(rows, classes):
                naming = best_naming(histogram, self.min_rows, max_tests, self.wary)
                if naming.merit > -np.inf:
                    yield self._unordered.candidate(naming, bins[naming.bins])

    def _cuts(self, rows: Ints, classes: _Classes) -> Iterator[_Candidate]:
        if self._ordered is not None:
            for histogram, bins in self._ordered.histograms(rows, classes):
                cut = best_cut(histogram, self.min_rows, self.wary)
                if cut.merit > -np.inf:
                    yield self._ordered.candidate(cut, bins[cut.last_bin : cut.last_bin + 2])

    def _two_way(self, best: _Candidate, rows: Ints, classes: _Classes) -> Split:
        """Place the cut exactly, among the values of the two bins beside it."""
        column, codes = best.column.column, best.column.codes[rows]
        values = self.table.numbers(column)[rows]
        near = (codes >= best.bins[0]) & (codes <= min(best.bins[1], best.column.n_bins - 1))
        below, above, missing_low = self._exact_cut(values, np.unique(values[near]), classes)
        test: ColumnTest
        if np.isnan(above):
            test, passes = IsMissing(column.name), np.isnan(values)
        else:
            # Values that never occurred here follow the majority.
            if not np.isnan(values).any():
                missing_low = 2 * np.count_nonzero(values < above) > len(rows)
            test = Comparison(
                column.name, ">=" if missing_low else "<", threshold_between(column, below, above)
            )
            passes = values >= above if missing_low else values < above
        return Split((test,), [rows[passes], rows[~passes]], best.choice.merit, best.choice.luck)

    def _exact_cut(self, values: Floats, near: Floats, classes: _Classes) -> tuple[float, float, bool]:
        """The values on both sides of the best cut next to one of `near`, and where missing ones go."""
        edges = np.append(near, [np.nextafter(near[-1], np.inf), np.nan])
        codes, width = edges.searchsorted(values, side="right"), len(edges) + 1
        counts = np.bincount(classes.y * width + codes, minlength=len(classes.weights) * width)
        bins = np.flatnonzero(counts.reshape(-1, width).any(axis=0))
        counts = counts.reshape(-1, width)[:, bins]
        histogram = Histogram(counts, classes.weights, np.zeros_like(bins), bins == width - 1)
        cut = best_cut(histogram, self.min_rows, wary=False)
        below, above = (values[codes == bins[cut.last_bin + side]] for side in (0, 1))
        return below.max(), above.min(), cut.missing_low


def _multiway(best: _Candidate, rows: Ints) -> Split:
    column = best.column
    branch_of_bin = np.full(column.n_bins + 1, len(best.bins), dtype=np.min_scalar_type(len(best.bins)))
    branch_of_bin[best.bins] = np.arange(len(best.bins))
    branches = branch_of_bin[column.codes[rows]]
    parts = np.split(rows[branches.argsort(kind="stable")], np.bincount(branches).cumsum()[:-1])
    tests = tuple(Comparison(column.column.name, "=", column.texts[code]) for code in best.bins)
    return Split(tests, parts, best.choice.merit, best.choice.luck)
