"""The labelled rows of X, which may be anything that some classifier takes."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import _safe_indexing, indexable

from rulelearn.arrays import Ints
from rulelearn.errors import InputError, warn
from rulelearn.learners.labels import as_series


@dataclass(frozen=True)
class Rows:
    """`positions` says where these rows stood among the `n_given` that the user passed."""

    X: Any
    y: pd.Series
    positions: Ints
    n_given: int

    @classmethod
    def labelled(cls, X: Any, y: Any) -> "Rows":
        if y is None:
            raise InputError("Judging a model requires y to be passed, but the target y is None.")
        (X,) = indexable(X)
        n_given = X.shape[0] if hasattr(X, "shape") else len(X)
        given = cls(X, _column("y", y, n_given), np.arange(n_given), n_given)
        kept = np.flatnonzero(given.y.notna())
        if len(kept) < 2:
            raise InputError(f"At least 2 rows with a label are needed, but there are {len(kept)} sample(s).")
        if len(kept) < n_given:
            warn(f"{n_given - len(kept)} of {n_given} rows have no label and were left out.")
        rows = given.take(kept)
        return replace(rows, y=_without_room_for_gaps(rows.y))

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> "Rows":
        if np.array_equal(rows, np.arange(len(self))):
            return self
        return Rows(
            _safe_indexing(self.X, rows),
            self.y.iloc[rows],
            self.positions[rows],
            self.n_given,
        )

    def to_learn_from(self, rows: Ints) -> "Rows":
        """These rows, unless holding the others out has left one class."""
        part = self.take(rows)
        if (part.y == part.y.iloc[0]).all() and self.y.nunique() > 1:
            raise InputError(
                f"Once rows are held out, only the class {part.y.iloc[:1].item()!r} is left to learn from. "
                "Give more rows of the other classes, or split them another way."
            )
        return part

    def ranks(self, name: str, values: Any) -> Ints | None:
        """Groups or times, given beside the user's rows, as 0, 1, 2... in their order."""
        if values is None:
            return None
        column = _column(name, values, self.n_given).iloc[self.positions]
        if column.hasnans:
            raise InputError(
                f"{name} is missing for {column.isna().sum()} rows. Fill it in, or leave them out."
            )
        if name == "times" and not _is_in_order(column):
            raise InputError(
                f"Times must be numbers, or dates such as 2024-01-31, not text like {column.iloc[0]!r}."
            )
        ranks = pd.factorize(column, sort=True)[0]
        if not ranks.any():
            raise InputError(f"{name} is the same for all rows, so none are left to test on.")
        return ranks


def _without_room_for_gaps(y: pd.Series) -> pd.Series:
    """scikit-learn would refuse whole numbers held as objects, and turn nullable ones into decimals."""
    return (
        y.astype(y.dtype.numpy_dtype)
        if y.dtype.kind in "biu" and hasattr(y.dtype, "numpy_dtype")
        else y.infer_objects()
    )


def _is_in_order(column: pd.Series) -> bool:
    """Whether sorting these values puts them in their real order, as it does not for "10 May" and "9 May"."""
    return getattr(column.dtype, "ordered", False) or not isinstance(column.iloc[0], str)


def _column(name: str, values: Any, n_rows: int) -> pd.Series:
    column = values if isinstance(values, pd.Series) else as_series(values)
    if len(column) != n_rows:
        raise InputError(
            f"X has {n_rows} rows but {name} has {len(column)}: inconsistent numbers of samples."
        )
    return column
