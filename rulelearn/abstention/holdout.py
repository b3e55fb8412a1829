"""Holding rows out so that no copy of a tested row is learned from."""

import numpy as np
import pandas as pd

from rulelearn.arrays import Ints, private_rng

_N_FOLDS = 3
# From this many rows up, one fold measures a model well enough.
_ROWS_FOR_ONE_FOLD = 300
_CROWDED = 0.1
_MANY_REPEATS = 5
_COMMON_CASE = 0.1


def repeat_groups(X: pd.DataFrame) -> Ints | None:
    """A number for each row that it shares with its copies, or None if no row is a copy.

    A table with few possible rows, or with one very common row, repeats them by nature, and so will new rows.
    """
    codes, distinct = pd.factorize(pd.util.hash_pandas_object(X, index=False).to_numpy())
    if len(distinct) == len(X) or np.bincount(codes).max() > max(_COMMON_CASE * len(X), _MANY_REPEATS):
        return None
    if len(X) >= _MANY_REPEATS * len(distinct):
        possible = np.log(X.nunique(dropna=False).to_numpy()).sum()
        if np.log(len(distinct) / _CROWDED) >= possible:
            return None
    return codes


def holdout_folds(y: pd.Series, groups: Ints | None, seed: int) -> list[Ints]:
    """The rows to test on: a third of each class or, in a small table, each third in turn.

    A group is never parted, and counts as its rarest class. The only group of a class is never tested.
    """
    labels = pd.factorize(y)[0]
    by_rarity = np.argsort(np.argsort(np.bincount(labels)))[labels]
    groups = np.arange(len(y)) if groups is None else pd.factorize(groups)[0]
    fold = _fold_of_each(pd.Series(by_rarity).groupby(groups).agg(["min", "size"]), seed)[groups]
    usable = (n for n in range(_N_FOLDS) if n in fold and len(np.unique(labels[fold != n])) > 1)
    folds: list[Ints] = [np.flatnonzero(fold == number) for number in usable]
    return folds[:1] if len(y) >= _ROWS_FOR_ONE_FOLD else folds


def random_parts(X: pd.DataFrame, share: float, seed: int = 0) -> tuple[Ints, Ints]:
    """About this share of the rows, and the rest, drawn whatever their labels. Copies stay together."""
    groups = np.arange(len(X)) if (copies := repeat_groups(X)) is None else copies
    ranks = private_rng(seed).permutation(groups.max() + 1)
    is_first = ranks[groups] < share * len(ranks)
    return np.flatnonzero(is_first), np.flatnonzero(~is_first)


def _fold_of_each(groups: pd.DataFrame, seed: int) -> Ints:
    """Lay each class's groups end to end in random order, and cut the line into equal parts."""
    sizes = groups["size"].iloc[private_rng(seed).permutation(len(groups))]
    by_class = sizes.groupby(groups["min"])
    middle = (by_class.cumsum() - sizes / 2) / by_class.transform("sum")
    return (middle * _N_FOLDS).astype(int).where(by_class.transform("size") > 1, -1).sort_index().to_numpy()
