"""Checks on the arguments that the wrapper, certificates and studies share."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Ints
from rulelearn.errors import InputError, warn


def check_share(name: str, value: Any, may_be_one: bool = False) -> None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and (0 < value < 1 or (may_be_one and value == 1))):
        top = "at most 1" if may_be_one else "below 1"
        raise InputError(f"{name} must be a share above 0 and {top}, such as 0.9, not {value!r}.")


def labelled_rows(X: Any, y: Any) -> tuple[Ints, pd.Series]:
    """The positions of the rows that have a label, and y as a Series. X may be anything with rows."""
    if y is None:
        raise InputError("Judging a model requires y to be passed, but the target y is None.")
    labels = one_per_row("y", y, X)
    rows = np.flatnonzero(labels.notna())
    if len(rows) < 2:
        raise InputError(f"At least 2 rows with a label are needed, but there are {len(rows)} sample(s).")
    if len(rows) < len(labels):
        warn(f"{len(labels) - len(rows)} of {len(labels)} rows have no label and were left out.")
    return rows, labels


def one_per_row(name: str, values: Any, X: Any) -> pd.Series:
    n_rows = len(X) if isinstance(X, list | tuple) else np.shape(X)[0]
    if np.shape(values) not in ((n_rows,), (n_rows, 1)):
        raise InputError(
            f"X has {n_rows} rows, so {name} needs as many values, not shape {np.shape(values)}."
        )
    if isinstance(values, pd.Series):
        return values
    return pd.DataFrame(values if isinstance(values, pd.DataFrame | list) else np.asarray(values)).iloc[:, 0]
