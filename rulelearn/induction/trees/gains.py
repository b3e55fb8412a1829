"""The best split in a histogram of a node's rows. Information is in nats, summed over the rows.

A split's luck is the gain that picking the best of many cuts or categories brings by chance.
Its merit is its gain, less its luck and the price of any branches past two.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints

_FEW_CATEGORIES = 8


def information(weights: Floats | Ints) -> Floats:
    """N times the entropy, N log N - sum of Ni log Ni, with classes along the first axis."""
    return _x_log_x(weights.sum(axis=0)) - _x_log_x(weights).sum(axis=0)


def branch_price(n_classes: int) -> float:
    """The gain that one more branch must bring. It grows slowly, as few classes reach any one branch."""
    return 1.5 * (n_classes - 1) ** 0.25


def _x_log_x(x: Floats | Ints) -> Floats:
    return np.multiply(x, np.log(np.maximum(x, 1e-300)))


@dataclass(frozen=True)
class Histogram:
    """The occupied bins of some columns, side by side, with each column's bin for missing values last.

    `counts` is classes by bins. `column` (counted from 0) and `is_missing` run beside the bins.
    """

    counts: Ints
    class_weights: Floats
    column: Ints
    is_missing: Bools

    @cached_property
    def weights(self) -> Floats:
        return self.counts * self.class_weights[:, None]

    @cached_property
    def starts(self) -> Ints:
        return self.column.searchsorted(np.arange(self.column[-1] + 1))

    @cached_property
    def widths(self) -> Ints:
        return np.bincount(self.column)

    @cached_property
    def totals(self) -> Ints:
        """The node's rows by class, as a column vector."""
        return self.counts[:, : self.widths[0]].sum(axis=1, keepdims=True)


class Cut(NamedTuple):
    """Values up to `last_bin` go one way and the rest the other, as do missing ones unless `missing_low`."""

    merit: float
    luck: float
    last_bin: int
    missing_low: bool


class Naming(NamedTuple):
    """Each of `bins` gets a branch, and the column's other bins share one."""

    merit: float
    luck: float
    bins: Ints


def best_cut(histogram: Histogram, min_rows: int, wary: bool) -> Cut:
    """The cut with the most gain. If `wary`, a column first pays for its choice of cuts."""
    column, totals = histogram.column, histogram.totals
    low = histogram.counts.cumsum(axis=1) - totals * column
    last_bins = np.arange(len(column))
    if histogram.is_missing.any():
        ends = (histogram.starts + histogram.widths - 1)[column]
        again = np.flatnonzero(histogram.is_missing[ends] & (last_bins < ends))
        low = np.hstack([low, low[:, again] + histogram.counts[:, ends[again]]])
        last_bins = np.append(last_bins, again)
    weights = histogram.class_weights[:, None]
    merit = information(totals * weights) - information(low * weights) - information((totals - low) * weights)
    luck = wary * np.log(np.maximum(histogram.widths - 1, 1))[column[last_bins]]
    merit -= luck
    low_rows = low.sum(axis=0)
    merit[np.minimum(low_rows, totals.sum() - low_rows) < min_rows] = -np.inf
    best = int(merit.argmax())
    return Cut(float(merit[best]), float(luck[best]), int(last_bins[best]), best >= len(column))


def best_naming(histogram: Histogram, min_rows: int, max_named: int, wary: bool) -> Naming:
    """The multiway split with the most gain. If `wary`, a column first pays for its branches."""
    weights, starts = histogram.weights, histogram.starts
    named, luck_by_bin = _named_bins(histogram, min_rows, max_named, wary)
    shared = np.add.reduceat(weights * ~named, starts, axis=1)
    after = np.add.reduceat(information(weights) * named, starts) + information(shared)
    n_named, luck = np.add.reduceat(named * 1, starts), np.add.reduceat(luck_by_bin * named, starts)
    merit = information(histogram.totals * histogram.class_weights[:, None]) - after - luck
    merit -= wary * (n_named - 1) * branch_price(len(weights))
    merit[n_named == 0] = -np.inf
    best = int(merit.argmax())
    return Naming(float(merit[best]), float(luck[best]), np.flatnonzero(named & (histogram.column == best)))


def _named_bins(histogram: Histogram, min_rows: int, max_named: int, wary: bool) -> tuple[Bools, Floats]:
    """The categories that get a branch, which are those least like the node, and the luck of each."""
    column, starts, rows = histogram.column, histogram.starts, histogram.counts.sum(axis=0)
    eligible = (rows >= min_rows) & ~histogram.is_missing
    surprise = _surprise(histogram)
    rank = np.lexsort((rows, -surprise.round(9), ~eligible, column)).argsort() - starts[column] + 1
    is_one_of_many = wary & (histogram.widths[column] > _FEW_CATEGORIES)
    luck = is_one_of_many * _luck(histogram, rows, rank)
    stands_out = ~is_one_of_many | (surprise >= luck + branch_price(len(histogram.counts)))
    n_named = np.minimum(np.maximum.reduceat(rank * (eligible & stands_out), starts), max_named)
    n_named -= np.add.reduceat(rows * (rank > n_named[column]), starts) < min_rows  # rows for the last branch
    return rank <= n_named[column], luck


def _surprise(histogram: Histogram) -> Floats:
    """The log likelihood ratio of each bin's own class shares over the node's."""
    totals = histogram.totals[:, 0] * histogram.class_weights
    return -np.log(totals / totals.sum()) @ histogram.weights - information(histogram.weights)


def _luck(histogram: Histogram, rows: Ints, rank: Ints) -> Floats:
    """About the surprise that chance gives a category, for its rank among many and for being small."""
    among_many: Floats = np.log(histogram.widths[histogram.column] / rank)
    for_being_small = np.log1p((len(histogram.counts) - 1) / rows) * rows - 1
    return among_many + for_being_small
