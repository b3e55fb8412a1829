"""One view, by column name, of whatever a user passes as X."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.errors import InputError, suggestion

_NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}
_TIMES = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}
TRUTH_TEXT = {"true": "True", "1": "True", "false": "False", "0": "False"}


class Categories(NamedTuple):
    """A column as positions in `texts`, with -1 for a missing value."""

    codes: Ints
    texts: tuple[str, ...]


class Table:
    """Columns of a DataFrame or a 2-D array, converted when first asked for and never changed.

    Unnamed columns are called x0, x1 and so on, unless `names` says otherwise.
    """

    def __init__(self, X: Any, names: Sequence[str] | None = None) -> None:
        self.source = X if isinstance(X, pd.DataFrame) else _two_dimensional(X)
        self.n_rows: int = self.source.shape[0]
        self.names = tuple(_names_of(self.source) if names is None else names)
        self._positions = {name: position for position, name in enumerate(self.names)}
        self._series: dict[str, pd.Series] = {}
        self._factorised: dict[str, tuple[Ints, list[Any]]] = {}
        self._numbers: dict[str, Floats] = {}
        self._categories: dict[tuple[str, bool], Categories] = {}
        if len(self._positions) < len(self.names):
            repeated = Counter(self.names).most_common(1)[0][0]
            raise InputError(f"Two columns are named {repeated!r}. Rename or remove one of them.")

    @cached_property
    def index(self) -> pd.Index:
        return self.source.index if isinstance(self.source, pd.DataFrame) else pd.RangeIndex(self.n_rows)

    def take(self, rows: Ints | slice) -> "Table":
        part = self.source.iloc[rows] if isinstance(self.source, pd.DataFrame) else self.source[rows]
        return Table(part, self.names)

    def values(self, name: str) -> Any:
        """The column as it came: a Series or a 1-D array."""
        if name not in self._positions:
            raise InputError(f"The data has no column {name!r}.{suggestion(name, self.names)}")
        position = self._positions[name]
        if not isinstance(self.source, pd.DataFrame):
            return self.source[:, position]
        if name not in self._series:
            self._series[name] = self.source[self.source.columns[position]]
        return self._series[name]

    def factorised(self, name: str) -> tuple[Ints, list[Any]]:
        """The column as positions among its distinct values, with -1 for a missing one, and those values."""
        if name not in self._factorised:
            try:
                codes, distinct = pd.factorize(self.values(name))
            except TypeError as error:
                raise InputError(f"A cell must be a string or a number, or else missing: {error}.") from error
            self._factorised[name] = codes, distinct.tolist()
        return self._factorised[name]

    def describe(self, name: str) -> Column | None:
        """The column's kind by its type, or None for dates and times, which rules cannot test."""
        values = self.values(name)
        if isinstance(values.dtype, pd.CategoricalDtype):
            if not values.dtype.ordered:
                return Column(name, Kind.CATEGORY)
            return Column(name, Kind.ORDERED, tuple(map(category_text, values.dtype.categories)))
        inferred = types.infer_dtype(values, skipna=True)
        if inferred == "complex":
            raise InputError(f"Complex data not supported, as in column {name!r}.")
        if inferred in _TIMES:
            return None
        if inferred == "boolean":
            return Column(name, Kind.BOOLEAN)
        return Column(name, Kind.NUMBER if inferred in _NUMERIC else Kind.CATEGORY)

    def numbers(self, column: Column) -> Floats:
        """A number column's values, or an ordered column's ranks; NaN where missing or not in the order."""
        if column.kind is Kind.ORDERED:
            codes, texts = self.categories(column)
            ranks = {text: rank for rank, text in enumerate(column.order)}
            return np.array([*(ranks.get(text, np.nan) for text in texts), np.nan])[codes]
        if column.name not in self._numbers:
            self._numbers[column.name] = _as_numbers(column.name, self.values(column.name))
        return self._numbers[column.name]

    def categories(self, column: Column) -> Categories:
        """The column as categories, in the order of their text."""
        key = column.name, column.kind is Kind.BOOLEAN
        if key not in self._categories:
            self._categories[key] = _as_categories(*self.factorised(column.name), is_boolean=key[1])
        return self._categories[key]


def as_table(X: Any) -> Table:
    return X if isinstance(X, Table) else Table(X)


def _two_dimensional(X: Any) -> Any:
    if hasattr(X, "toarray"):
        raise InputError("Sparse data is not supported. Pass X.toarray().")
    # Lists go through `object`, or one text cell would turn every number into text.
    array = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if array.ndim != 2:
        raise InputError(
            f"Expected a table of rows and columns, got {array.ndim} dimension(s). "
            "Reshape your data: one row is X.iloc[[0]], or X.reshape(1, -1) of an array. "
            "For a file, pass read_table(path)."
        )
    return array


def _names_of(source: Any) -> list[str]:
    labels = source.columns if isinstance(source, pd.DataFrame) else range(source.shape[1])
    return [f"x{label}" if types.is_integer(label) else str(label) for label in labels]


def _as_numbers(name: str, values: Any) -> Floats:
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "biuf":
        return np.asarray(values, dtype=np.float64)
    cells = pd.Series(values).to_numpy(dtype=object, na_value=np.nan)
    try:
        return cells.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"Column {name!r} should hold numbers: {error}. Correct that value or leave it empty."
        ) from error


def _as_categories(codes: Ints, distinct: list[Any], is_boolean: bool) -> Categories:
    texts = [category_text(value) for value in distinct]
    if is_boolean:
        texts = [TRUTH_TEXT.get(text.casefold(), text) for text in texts]
    positions = {text: position for position, text in enumerate(sorted(set(texts)))}
    recoded = np.array([*(positions[text] for text in texts), -1], dtype=np.int32)
    return Categories(recoded[codes], tuple(positions))
