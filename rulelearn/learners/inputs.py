"""A table as the inputs of a net."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table

# Rarer categories than a column's commonest this many get no unit, and act as unseen ones do.
MAX_CATEGORIES = 200
_MAX_KNOTS = 256
_FARTHEST_DEVIATIONS = 1000


def _by_rank(distinct: Floats, shares: Floats) -> Floats:
    """Points on the curve from values to their normal scores, which skew and outliers do not affect."""
    scores = ndtri(shares.cumsum() - shares / 2)
    scores -= shares @ scores
    kept = np.linspace(0, len(distinct) - 1, min(len(distinct), _MAX_KNOTS)).round().astype(int)
    return np.array([distinct, scores / np.sqrt(shares @ scores**2)])[:, kept]


def _by_deviation(distinct: Floats, shares: Floats) -> Floats:
    """The ends of the line from values to their distance from the mean, in standard deviations."""
    mean, ends = shares @ distinct, np.array([-_FARTHEST_DEVIATIONS, _FARTHEST_DEVIATIONS])
    return np.array([mean + ends * np.sqrt(shares @ (distinct - mean) ** 2), ends])


SCALINGS = {"ranks": _by_rank, "standard": _by_deviation}


@dataclass(frozen=True)
class Scale:
    """An input that rises with its column, and a flag for gaps if training had any."""

    column: Column
    knots: Floats
    levels: Floats
    flags_gaps: bool

    @classmethod
    def of(cls, table: Table, column: Column, scaling: str) -> "Scale":
        values = magnitudes(table, column)
        distinct, counts = np.unique(_made_finite(values[~np.isnan(values)]), return_counts=True)
        curve = SCALINGS[scaling](distinct, counts / counts.sum()) if len(distinct) > 1 else np.zeros((2, 1))
        return cls(column, curve[0], curve[1], flags_gaps=bool(np.isnan(values).any()))

    @property
    def width(self) -> int:
        return 1 + self.flags_gaps

    def scaled(self, table: Table) -> Floats:
        """The input for each row. A gap gets 0, which is the mean."""
        values = magnitudes(table, self.column)
        return np.where(np.isnan(values), 0, np.interp(values, self.knots, self.levels))

    def unscaled(self, levels: Floats) -> Floats:
        return np.interp(levels, self.levels, self.knots)

    def fill(self, units: Floats, table: Table) -> None:
        units[0] = self.scaled(table)
        units[1:] = np.isnan(magnitudes(table, self.column))


@dataclass(frozen=True)
class Indicators:
    """An input for each category, 1 where the row has it."""

    column: Column
    texts: pd.Index

    @classmethod
    def of(cls, table: Table, column: Column) -> "Indicators":
        codes, texts = table.categories(column)
        commonest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:MAX_CATEGORIES]
        return cls(column, pd.Index(texts)[commonest])

    @property
    def width(self) -> int:
        return len(self.texts)

    def fill(self, units: Floats, table: Table) -> None:
        units[:] = category_positions(table, self.column, self.texts) == np.arange(self.width)[:, None]


class InputCoder:
    """Standardises the columns that have an order, and gives the other columns' categories a unit each."""

    def __init__(self, table: Table, columns: tuple[Column, ...], scaling: str) -> None:
        self.parts = [
            Indicators.of(table, column) if column.kind is Kind.CATEGORY else Scale.of(table, column, scaling)
            for column in columns
        ]
        self.scales = [part for part in self.parts if isinstance(part, Scale)]
        ends = np.cumsum([0, *(part.width for part in self.parts)]).tolist()
        self.starts: dict[str, int] = dict(zip((column.name for column in columns), ends, strict=False))
        self.n_inputs: int = ends[-1] + 1

    def inputs(self, table: Table, dtype: type = np.float64) -> Floats:
        """Inputs by rows, the last input being all ones."""
        inputs: Floats = np.ones((self.n_inputs, table.n_rows), dtype=dtype)
        for part, start in zip(self.parts, self.starts.values(), strict=True):
            part.fill(inputs[start : start + part.width], table)
        return inputs


def _made_finite(values: Floats) -> Floats:
    """The values, with infinities brought in to a little past the others."""
    finite = values[np.isfinite(values)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    margin = (high - low) / 10 or max(abs(high), 1)
    return values.clip(low - margin, high + margin)


def magnitudes(table: Table, column: Column) -> Floats:
    """A number column's values, an ordered column's ranks, or 0 and 1 for false and true."""
    if column.kind is not Kind.BOOLEAN:
        return table.numbers(column)
    return np.array([0, 1, np.nan])[category_positions(table, column, pd.Index(["False", "True"]))]


def category_positions(table: Table, column: Column, known: pd.Index) -> Ints:
    """Each row's position among the `known` categories, or -1 if it is missing or not among them."""
    codes, texts = table.categories(column)
    return np.append(known.get_indexer(texts), -1)[codes]
