"""What every estimator shares: reading X and y, and deriving all answers from one method."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.schema import Column
from rulelearn.data.tables.strays import reason_for_text
from rulelearn.data.tables.table import Table, as_table
from rulelearn.errors import InputError, not_a_class, warn
from rulelearn.learners.labels import as_series, class_weights, encode_labels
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
            raise not_a_class(setting, label, self.classes)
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
        weights = class_weights(self.class_weight, classes, codes)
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
    columns = tuple(column for column in described.values() if column is not None)
    for column in columns:
        if (text := reason_for_text(table, column)) is not None:
            warn(
                f"Column {column.name!r} looks like numbers, but holds the text {text!r}, so it is used as "
                "categories. Convert it with pandas.to_numeric, or give it the dtype 'category'."
            )
    return columns


def _has_names(table: Table) -> bool:
    return isinstance(table.source, pd.DataFrame) and any(isinstance(c, str) for c in table.source.columns)
