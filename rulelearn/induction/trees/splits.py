"""Finding the split with the most information gain for a node's rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.tables.encoding import binned, threshold_between
from rulelearn.data.tables.schema import Column
from rulelearn.data.tables.table import Table
from rulelearn.induction.trees.counting import Classes, Columns
from rulelearn.induction.trees.gains import Cut, Histogram, Naming, best_cut, best_naming
from rulelearn.logic.literals import ColumnTest, Comparison, IsMissing

_BINS = 128
_FEW_CELLS = 1 << 16  # a table with no more rows times columns times classes gets a bin for each value


class Split(NamedTuple):
    """A branch for each test, and a last one for the rows that pass none. `parts` are their rows."""

    tests: tuple[ColumnTest, ...]
    parts: list[Ints]
    merit: float
    luck: float


class _Candidate(NamedTuple):
    choice: Cut | Naming
    columns: Columns
    position: int
    bins: Ints  # the column's own bins: those named, or the two beside the cut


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
        max_bins = _BINS if len(y) * len(columns) * len(class_weights) > _FEW_CELLS else None
        encoded = [binned(table, column, max_bins) for column in columns]
        ordered = [column for column in encoded if column.gaps is not None]
        unordered = [column for column in encoded if column.gaps is None]
        self.n_columns = len(encoded)
        self._ordered = Columns(ordered) if ordered else None
        self._unordered = Columns(unordered) if unordered else None

    def class_counts(self, rows: Ints) -> Ints:
        return np.bincount(self.y[rows], minlength=len(self.class_weights))

    def best(self, rows: Ints, max_tests: int, min_merit: float) -> Split | None:
        """The best split of these rows, or None if they are of one class or no split has that merit."""
        present = self.class_counts(rows) > 0
        if present.sum() < 2 or len(rows) < 2 * self.min_rows or max_tests < 1:
            return None
        classes = Classes((present.cumsum() - 1)[self.y[rows]], self.class_weights[present])
        candidates = [*self._namings(rows, classes, max_tests), *self._cuts(rows, classes)]
        best = max(candidates, key=lambda candidate: round(candidate.choice.merit, 9), default=None)
        if best is None or best.choice.merit < min_merit:
            return None
        if isinstance(best.choice, Naming):
            return _multiway(best, rows)
        return self._two_way(best, best.choice.missing_low, rows, classes)

    def _namings(self, rows: Ints, classes: Classes, max_tests: int) -> Iterator[_Candidate]:
        if self._unordered is not None:
            for histogram, bins in self._unordered.histograms(rows, classes):
                naming = best_naming(histogram, self.min_rows, max_tests, self.wary)
                if naming.merit > -np.inf:
                    yield _Candidate(naming, self._unordered, *self._unordered.locate(bins[naming.bins]))

    def _cuts(self, rows: Ints, classes: Classes) -> Iterator[_Candidate]:
        if self._ordered is not None:
            for histogram, bins in self._ordered.histograms(rows, classes):
                cut = best_cut(histogram, self.min_rows, self.wary)
                if cut.merit > -np.inf:
                    yield _Candidate(cut, self._ordered, *self._ordered.locate(bins[cut.last_bin :][:2]))

    def _two_way(self, best: _Candidate, missing_low: bool, rows: Ints, classes: Classes) -> Split:
        column, codes = best.columns.columns[best.position].column, best.columns.codes[best.position, rows]
        values = self.table.numbers(column)[rows]
        near = np.unique(values[(codes == best.bins[0]) | (codes == best.bins[1])])
        # A bin may hold many values, and the best cut may lie among them.
        below, above, missing_low = (
            (near[0], near[1], missing_low) if len(near) == 2 else self._exact_cut(values, near, classes)
        )
        test, passes = _cut_test(column, values, below, above, missing_low)
        for side in (passes, ~passes):
            best.columns.zoom(best.position, rows[side], values[side])
        return Split((test,), [rows[passes], rows[~passes]], best.choice.merit, best.choice.luck)

    def _exact_cut(self, values: Floats, near: Floats, classes: Classes) -> tuple[float, float, bool]:
        """The values on both sides of the best cut next to one of `near`, and where missing ones go."""
        near = near[~np.isnan(near)]
        edges = np.concatenate([near, [np.nextafter(near[-1], np.inf), np.nan]])
        codes, width = edges.searchsorted(values, side="right"), len(edges) + 1
        cells = classes.y * width + codes
        counts = np.bincount(cells, minlength=len(classes.weights) * width).reshape(-1, width)
        bins = np.flatnonzero(counts.any(axis=0))
        histogram = Histogram(counts[:, bins], classes.weights, np.zeros_like(bins), bins == width - 1)
        cut = best_cut(histogram, self.min_rows, wary=False)
        below, above = (values[codes == bins[cut.last_bin + side]] for side in (0, 1))
        return float(below.max()), float(above.min()), cut.missing_low


def _cut_test(
    column: Column, values: Floats, below: float, above: float, missing_low: bool
) -> tuple[ColumnTest, Bools]:
    """The test for the side that missing values do not take, and the rows that pass it."""
    if np.isnan(above):
        return IsMissing(column.name), np.isnan(values)
    is_low, is_high = values < above, values >= above
    n_low, n_high = np.count_nonzero(is_low), np.count_nonzero(is_high)
    if n_low + n_high == len(values):  # none is missing here, so any that are later follow the majority
        missing_low = bool(n_low > n_high)
    test = Comparison(column.name, ">=" if missing_low else "<", threshold_between(column, below, above))
    return test, is_high if missing_low else is_low


def _multiway(best: _Candidate, rows: Ints) -> Split:
    column = best.columns.columns[best.position]
    branch_of_bin = np.full(column.n_bins + 1, len(best.bins), dtype=np.min_scalar_type(len(best.bins)))
    branch_of_bin[best.bins] = np.arange(len(best.bins))
    branches = branch_of_bin[column.codes[rows]]
    parts = np.split(rows[branches.argsort(kind="stable")], np.bincount(branches).cumsum()[:-1])
    tests = tuple(Comparison(column.column.name, "=", column.texts[code]) for code in best.bins)
    return Split(tests, parts, best.choice.merit, best.choice.luck)
