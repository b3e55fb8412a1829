"""Histograms of a node's rows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.encoding import Binned
from rulelearn.induction.trees.gains import Histogram

_BLOCK_CELLS = 1 << 18  # columns are counted in blocks that fit the processor's cache
_NARROW_SHARE = 1 / 8


class Classes(NamedTuple):
    """A node's rows by class, counting only the classes that it has."""

    y: Ints
    weights: Floats


class Columns:
    """Columns of one sort, with their bins numbered in one run."""

    def __init__(self, columns: Sequence[Binned]) -> None:
        self.columns = columns
        sizes = np.array([column.n_bins + 1 for column in columns])
        self.edges = np.append(0, sizes.cumsum())
        self.column_of_bin = np.repeat(np.arange(len(columns)), sizes)
        self.codes = np.stack([c.codes.astype(np.min_scalar_type(sizes.max())) for c in columns])

    def histograms(self, rows: Ints, classes: Classes) -> Iterator[tuple[Histogram, Ints]]:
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

    def locate(self, bins: Ints) -> tuple[int, Ints]:
        """The position of the column that has these bins, and its own numbers for them."""
        position = int(self.column_of_bin[bins[0]])
        return position, bins - self.edges[position]

    def zoom(self, position: int, rows: Ints, values: Floats) -> None:
        """Once a node's values lie in a few of a column's bins, spread them over all of its bins again."""
        n_bins, is_known = self.columns[position].n_bins, ~np.isnan(values)
        codes = self.codes[position, rows[is_known]]
        if len(codes) and codes.max() - codes.min() < n_bins * _NARROW_SHARE:
            distinct, ranks = np.unique(values[is_known], return_inverse=True)
            self.codes[position, rows[is_known]] = ranks * n_bins // len(distinct)
