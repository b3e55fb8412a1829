"""The ways a study divides rows between learning and testing."""

import math
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn import model_selection

from rulelearn.abstention.checks import check_share
from rulelearn.abstention.copies import copy_groups
from rulelearn.arrays import Ints
from rulelearn.errors import InputError, LimitError
from rulelearn.learners.settings import check_number
from rulelearn.pages.wording import counted

MAX_SPLITS = 10_000
_TIME_FOLDS = 5

Split = tuple[Ints, Ints]


@dataclass(frozen=True)
class Plan:
    """A study's splits, made one at a time as they are needed, and how to say what they are."""

    description: str
    n_splits: int
    splits: Iterable[Split]

    def __post_init__(self) -> None:
        if self.n_splits > MAX_SPLITS:
            raise LimitError(
                f"A study runs at most {MAX_SPLITS:,} splits, not {self.n_splits:,}. Use 10 folds."
            )


@dataclass(frozen=True)
class Units:
    """What a split never parts: single rows, or groups of them. `of_row` numbers them from 0."""

    of_row: Ints
    labels: Ints
    noun: str

    @classmethod
    def of(cls, X: Any, y: pd.Series, groups: Ints | None) -> "Units":
        """A group is stratified by the class of its first row."""
        noun = "groups"
        if groups is None:
            copies = copy_groups(X)
            groups, noun = (np.arange(len(y)), "rows") if copies is None else (copies, "distinct rows")
        return cls(groups, pd.factorize(y, sort=True)[0][np.unique(groups, return_index=True)[1]], noun)

    def __len__(self) -> int:
        return len(self.labels)

    def split(self, splitter: Any) -> Iterator[Split]:
        splits = splitter.split(self.labels, self.labels)
        # A class with fewer rows than there are folds is no fault here: some folds just lack it.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            first = next(splits)
        for _, test in chain([first], splits):
            is_tested = np.isin(self.of_row, test)
            yield np.flatnonzero(~is_tested), np.flatnonzero(is_tested)


def repeated_holdout(units: Units, trials: int, test_size: float, seed: int) -> Plan:
    check_number("trials", trials, 1)
    check_share("test_size", test_size)
    n_test = min(math.ceil(test_size * len(units)), len(units) - 1)
    counts = np.unique(units.labels, return_counts=True)[1]
    can_stratify = counts.min() > 1 and len(counts) <= min(n_test, len(units) - n_test)
    kind = model_selection.StratifiedShuffleSplit if can_stratify else model_selection.ShuffleSplit
    description = f"{counted(trials, 'random split')}, each testing on {test_size:.0%} of the {units.noun}"
    return Plan(description, trials, units.split(kind(trials, test_size=n_test, random_state=seed)))


def k_fold(units: Units, k: int, seed: int) -> Plan:
    check_number("The number of folds", k, 2)
    if k > len(units):
        raise InputError(f"{k} folds need at least {k} {units.noun}, but there are {len(units)}.")
    kind = model_selection.StratifiedKFold if k <= np.bincount(units.labels).max() else model_selection.KFold
    splits = units.split(kind(k, shuffle=True, random_state=seed))
    return Plan(f"{k}-fold cross-validation over {units.noun}", k, splits)


def leave_one_out(units: Units) -> Plan:
    return Plan(f"leave-one-out over {units.noun}", len(units), units.split(model_selection.LeaveOneOut()))


def in_time_order(moments: Ints, k: int) -> Plan:
    """`moments` ranks the rows in time. Rows of one moment stay together."""
    check_number("The number of folds", k, 2)
    n_moments = moments.max() + 1
    if n_moments <= k:
        raise InputError(f"{k} tests in time order need {k + 1} different times, but there are {n_moments}.")
    order = np.argsort(moments, kind="stable")
    splits = (
        (order[moments[order] <= past[-1]], order[np.isin(moments[order], following)])
        for past, following in model_selection.TimeSeriesSplit(k).split(np.arange(n_moments))
    )
    return Plan(
        f"{k} splits in time order, each learning from the past and testing on what follows", k, splits
    )


def plan_splits(
    X: Any, y: pd.Series, cv: Any, groups: Any, times: Any, trials: int, test_size: float, seed: int
) -> Plan:
    """The plan that a study's arguments ask for. `groups` and `times` are ranks, or None."""
    name = cv if isinstance(cv, str) else None
    if times is not None or name == "time":
        if groups is not None or not (cv is None or name == "time" or isinstance(cv, Integral)):
            raise InputError("Time order goes with a number of folds only, not with groups or other splits.")
        k = int(cv) if isinstance(cv, Integral) else _TIME_FOLDS
        return in_time_order(np.arange(len(y)) if times is None else times, k)
    if cv is None:
        return repeated_holdout(Units.of(X, y, groups), trials, test_size, seed)
    if isinstance(cv, Integral):
        return k_fold(Units.of(X, y, groups), int(cv), seed)
    if name == "loo":
        return leave_one_out(Units.of(X, y, groups))
    if name is not None or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise InputError(
            f"cv must be 'loo', 'time', a number of folds, a splitter or a list of splits, not {cv!r}."
        )
    return _own_plan(cv, X, y, groups)


def _own_plan(cv: Any, X: Any, y: pd.Series, groups: Any) -> Plan:
    splitter = model_selection.check_cv(cv)
    n_splits = splitter.get_n_splits(X, y, groups)
    if not n_splits:
        raise InputError("cv holds no splits.")
    splits = (_checked(split, groups, len(y)) for split in splitter.split(X, y, groups))
    return Plan(counted(n_splits, "given split"), n_splits, splits)


def _checked(split: Any, groups: Any, n_rows: int) -> Split:
    if not all(map(len, split)):
        raise InputError("A split in cv has no rows to learn from, or none to test on.")
    train, test = (np.arange(n_rows)[np.asarray(part)] for part in split)
    units = np.arange(n_rows) if groups is None else groups
    if np.isin(units[test], units[train]).any():
        raise InputError(
            f"A split in cv tests on {'rows' if groups is None else 'groups'} that it learns from."
        )
    return train, test
