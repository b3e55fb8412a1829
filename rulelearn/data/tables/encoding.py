"""Columns as small integers, so that every test on them can be counted from one histogram."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table
from rulelearn.data.tables.thresholds import shortest_threshold
from rulelearn.logic.literals import Value

# Extreme values often matter, so each outer bin is also cut at these parts, if they hold enough rows.
_TAILS, _LEAST_TAIL = np.array([1 / 4, 1 / 16]), 20


@dataclass(frozen=True)
class Binned:
    """A column as bin numbers from 0 to `n_bins` - 1, and `n_bins` itself where the value is missing.

    Unordered categories have a bin each, named in `texts`. Numbers and ordered categories have bins
    in rising order, and row k of `gaps` holds the highest value of bin k and the lowest of the next.
    """

    column: Column
    codes: Ints
    n_bins: int
    texts: tuple[str, ...] = ()
    gaps: Floats | None = None

    def threshold(self, first_bin: int) -> Value:
        """The value t for which `column >= t` holds from that bin up."""
        assert self.gaps is not None
        return threshold_between(self.column, *self.gaps[first_bin - 1])


def threshold_between(column: Column, below: float, above: float) -> Value:
    """What to print for a cut between two of `Table.numbers(column)`."""
    return column.order[int(above)] if column.kind is Kind.ORDERED else shortest_threshold(below, above)


def binned(table: Table, column: Column, max_bins: int | None, landmarks: Sequence[int] = ()) -> Binned:
    """The column in about `max_bins` bins or fewer; with None, in a bin for each value.

    The value in each of the rows `landmarks` starts a bin of its own, beyond that number.
    """
    if column.kind in (Kind.CATEGORY, Kind.BOOLEAN):
        codes, texts = table.categories(column)
        return Binned(column, np.where(codes < 0, len(texts), codes), len(texts), texts)
    values = table.numbers(column)
    gaps = gaps_between(np.sort(values), max_bins, values[list(landmarks)])
    # NaN sorts last, so an edge at NaN gives missing values their own bin.
    codes = np.append(gaps[:, 1], np.nan).searchsorted(values, side="right")
    return Binned(column, codes.astype(np.min_scalar_type(len(gaps) + 1)), len(gaps) + 1, gaps=gaps)


def gaps_between(ascending: Floats, max_bins: int | None, starts: ArrayLike = ()) -> Floats:
    steps = np.flatnonzero(ascending[:-1] < ascending[1:])
    if max_bins is not None and len(steps) >= max_bins:
        # Half a step's measure is its rows, so a column that is mostly one value keeps cuts in its tail.
        measure = steps / steps[-1] + np.arange(len(steps)) / (len(steps) - 1)
        even = measure.searchsorted(np.arange(1, max_bins) * (2 / max_bins))
        tails = (steps[-1] / max_bins * _TAILS).astype(int)
        tails = tails[tails >= _LEAST_TAIL]
        firsts = np.concatenate([ascending.searchsorted(starts), tails, steps[-1] + 2 - tails])
        asked = steps.searchsorted(firsts - 1).clip(max=len(steps) - 1)
        steps = steps[np.union1d(even, asked)]
    return np.column_stack([ascending[steps], ascending[steps + 1]])
