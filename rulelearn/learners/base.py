"""What every estimator shares: reading X and y, and deriving all answers from one method."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, column_or_1d

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.schema import Column
from rulelearn.data.tables.table import Table, as_table
from rulelearn.errors import InputError, suggestion, warn
from rulelearn.rules.decisions import decision_frame
from rulelearn.rules.fingerprints import fingerprint
from rulelearn.rules.parts import Evidence, Label


@dataclass(frozen=True)
class TrainingSet:
    """The labelled rows. `y` holds positions in `classes`, and `class_weights` runs beside `classes`."""

    table: Table
    columns: tuple[Column, ...]
    y: Ints
    classes: tuple[Label, ...]
    class_weights: Floats
    target: str

    @cached_property
    def evidence(self) -> Evidence:
        counts = dict(zip(self.classes, np.bincount(self.y).tolist(), strict=True))
        return Evidence(counts, fingerprint=fingerprint(self.table, self.y, self.classes))

    def position_of(self, label: object, setting: str) -> int:
        if label not in self.classes:
            raise InputError(
                f"{setting} names {label!r}, which is not a class.{suggestion(label, self.classes)}"
            )
        return self.classes.index(label)


class TableEstimator(BaseEstimator):
    """Takes DataFrames by column name and arrays by position, with text and gaps as they come."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _labelled_rows(self, X: Any, y: Any) -> tuple[Table, Any]:
        """Note X's columns, and return the rows that have a label, with those labels."""
        if y is None:
            raise InputError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        table = as_table(X)
        labels = y if isinstance(y, pd.Series) else as_series(y)
        if len(labels) != table.n_rows:
            raise InputError(
                f"X has {table.n_rows} rows but y has {len(labels)}: inconsistent numbers of samples."
            )
        if not table.names:
            raise InputError(
                f"X has 0 feature(s) (shape=({table.n_rows}, 0)) while a minimum of 1 is required."
            )
        labelled = np.flatnonzero(labels.notna())
        if not len(labelled):
            raise InputError("There are no rows with a label to learn from.")
        self._note_columns(table)
        if len(labelled) == table.n_rows:
            return table, labels
        warn(f"{table.n_rows - len(labelled)} of {table.n_rows} rows have no label and were left out.")
        return table.take(labelled), labels.iloc[labelled]

    def _note_columns(self, table: Table) -> None:
        self._column_names = table.names
        self.n_features_in_ = len(table.names)
        self.__dict__.pop("feature_names_in_", None)
        if _has_names(table):
            self.feature_names_in_ = np.array(table.names, dtype=object)

    def _table(self, X: Any) -> Table:
        """New rows, under the names that the columns had in training."""
        check_is_fitted(self)
        table = as_table(X)
        if _has_names(table) and hasattr(self, "feature_names_in_"):
            return table
        if isinstance(table.source, pd.DataFrame) and set(self._column_names) <= set(table.names):
            return table
        if len(table.names) != self.n_features_in_:
            raise InputError(
                f"X has {len(table.names)} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return Table(table.source, self._column_names)


class Classifier(ClassifierMixin, TableEstimator):
    """A learner supplies `_learn` and `predict_proba`. Its other answers follow from those."""

    class_weight: Mapping[Any, float] | str | None

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the rows of X that have a label in y."""
        table, labels = self._labelled_rows(X, y)
        codes, self.classes_ = encode_labels(labels)
        classes = tuple(self.classes_.tolist())
        target = labels.name if isinstance(labels.name, str) else "class"
        weights = _class_weights(self.class_weight, classes, codes)
        self._learn(TrainingSet(table, usable_columns(table), codes, classes, weights, target))
        return self

    def _learn(self, training: TrainingSet) -> None:
        raise NotImplementedError

    def predict_proba(self, X: Any) -> Floats:
        raise NotImplementedError

    def predict(self, X: Any) -> Any:
        """The best guess for every row."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def confidence(self, X: Any) -> Floats:
        """How sure each guess is. Higher is surer."""
        return self.predict_proba(X).max(axis=1)

    def decide(self, X: Any) -> pd.DataFrame:
        """Each row's `prediction`, `confidence`, `abstained` and `rule`."""
        table = self._table(X)
        best = self.predict_proba(table).argmax(axis=1)
        no_rule = np.zeros(table.n_rows, dtype=bool)
        return decision_frame(self.classes_, best, self.confidence(table), best, no_rule, table.index)


def usable_columns(table: Table) -> tuple[Column, ...]:
    described = {name: table.describe(name) for name in table.names}
    if dates := [name for name, column in described.items() if column is None]:
        names = ", ".join(dates)
        warn(f"Date and time columns were set aside: {names}. To use one, derive an age or a weekday.")
    return tuple(column for column in described.values() if column is not None)


def check_number(name: str, value: Any, minimum: float, whole: bool = True, optional: bool = False) -> None:
    """Refuse a setting that is not a number of at least `minimum`."""
    if value is None and optional:
        return
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral if whole else Real)
        or not float(value) >= minimum
    ):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{name} must be {kind} of at least {minimum}, not {value!r}.")


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def _has_names(table: Table) -> bool:
    return isinstance(table.source, pd.DataFrame) and any(isinstance(c, str) for c in table.source.columns)


def as_series(y: Any) -> pd.Series:
    array = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    if array.dtype.kind == "c":
        raise InputError("Complex data not supported, as in y.")
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise InputError(f"y should be a 1d array with one label a row, got shape {array.shape}.")
    return pd.Series(array if array.ndim == 1 else column_or_1d(array, warn=True))


def encode_labels(labels: pd.Series) -> tuple[Ints, Any]:
    codes, distinct = pd.factorize(labels)
    found = [label.item() if isinstance(label, np.generic) else label for label in distinct.tolist()]
    if not all(isinstance(label, str) for label in found) and not all(
        isinstance(label, Real) for label in found
    ):
        raise InputError("Unknown label type: the classes must be all text, all numbers or all true/false.")
    if any(isinstance(label, float) and not label.is_integer() for label in found):
        raise InputError(
            f"Unknown label type: the target is continuous, with {len(found)} different numbers. "
            "Group it into classes first, such as above and below a threshold."
        )
    if len(found) < 2:
        raise InputError(f"There is only one class, {found[0]!r}, so there is nothing to tell apart.")
    is_plain = isinstance(labels.dtype, np.dtype) and labels.dtype.kind in "biuf"
    classes = np.array(found, dtype=labels.dtype) if is_plain else pd.Series(found).to_numpy()
    order = np.argsort(classes)
    return np.argsort(order)[codes], classes[order]


def _class_weights(setting: Any, classes: tuple[Label, ...], y: Ints) -> Floats:
    if setting is None:
        return np.ones(len(classes))
    if isinstance(setting, str) and setting == "balanced":
        weights = len(y) / len(classes) / np.bincount(y)
        return np.array([float(f"{weight:.3g}") for weight in weights])  # as they will be printed
    if not isinstance(setting, Mapping):
        raise InputError(f"class_weight must be 'balanced' or a dict from class to weight, not {setting!r}.")
    # A fold may lack a rare class, so a stray name is a mistake only if some class has no weight.
    strays = [label for label in setting if label not in classes]
    if strays and any(label not in setting for label in classes):
        raise InputError(
            f"class_weight names {strays[0]!r}, which is not a class.{suggestion(strays[0], classes)}"
        )
    for label, weight in setting.items():
        if not isinstance(weight, Real) or not 0 < float(weight) < np.inf:
            raise InputError(f"The class_weight of {label!r} must be a positive number, not {weight!r}.")
    return np.array([setting.get(label, 1.0) for label in classes], dtype=float)
