"""Rows that repeat, and when they must count as one."""

from typing import Any

import numpy as np
import pandas as pd

from rulelearn.abstention.holdout import repeat_groups
from rulelearn.arrays import Ints, private_rng
from rulelearn.errors import warn


def copy_groups(X: Any) -> Ints | None:
    """A number that each row shares with its copies, or None if there are none or X is not a table."""
    is_table = isinstance(X, pd.DataFrame | np.ndarray) and X.ndim == 2 and X.size > 0
    return repeat_groups(pd.DataFrame(X)) if is_table else None


def independent_units(X: Any, n_rows: int) -> Ints:
    """A number for each row, which it shares with its copies only if chance cannot explain them.

    Merging the repeats of independent rows would give common cases too little weight in a certificate.
    """
    groups = copy_groups(X)
    if groups is None or not _look_pasted(groups):
        return np.arange(n_rows)
    warn(f"Rows look pasted in repeatedly, so only {groups.max() + 1:,} of {n_rows:,} count as evidence.")
    return groups


def _look_pasted(groups: Ints) -> bool:
    """If f[k] rows occur k times, independent draws give about f[k]^2 <= f[k-1] f[k+1] (k + 1) / k."""
    f = np.append(np.bincount(np.bincount(groups)), 0)
    return bool((f[2:-1] ** 2 > 6 * (f[1:-2] + 3) * (f[3:] + 3)).any())  # with a wide margin for chance


def one_of_each(units: Ints) -> Ints:
    """The position of one row from each unit, drawn at random."""
    shuffled = private_rng().permutation(len(units))
    return np.sort(shuffled[np.unique(units[shuffled], return_index=True)[1]])
