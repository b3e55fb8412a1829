"""The naive Bayesian classifier."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table
from rulelearn.learners.base import Classifier, TrainingSet
from rulelearn.learners.inputs import category_positions
from rulelearn.learners.settings import check_choice, check_number


class NaiveBayesClassifier(Classifier):
    """Picks the class that maximises P(class) times the product of P(value | class) over the columns.

    Numbers are cut into `n_bins` ranges of about equal count; by default, the cube root of the number
    of rows. Every count is raised by `alpha`. A gap counts as a value if training had gaps in that
    column; otherwise, like an unseen category, it gives no factor.
    Confidence is the top posterior or, with `confidence_measure="log_joint"`, the log of that product.
    """

    def __init__(
        self,
        *,
        alpha: float = 1.0,
        n_bins: int | None = None,
        confidence_measure: str = "posterior",
        class_weight: Any = None,
    ) -> None:
        self.alpha = alpha
        self.n_bins = n_bins
        self.confidence_measure = confidence_measure
        self.class_weight = class_weight

    def _learn(self, training: TrainingSet) -> None:
        check_number("alpha", self.alpha, 1e-10, whole=False)
        check_number("n_bins", self.n_bins, 2, optional=True)
        check_choice("confidence_measure", self.confidence_measure, ("posterior", "log_joint"))
        n_bins = self.n_bins or max(2, round(training.table.n_rows ** (1 / 3)))
        weighted = np.bincount(training.y) * training.class_weights
        self.class_log_prior_ = np.log(weighted / weighted.sum())
        cells = [_Cells.of(training.table, column, n_bins) for column in training.columns]
        self._factors = [(each, _log_likelihoods(each, training, self.alpha)) for each in cells]

    def predict_joint_log_proba(self, X: Any) -> Floats:
        """ln P(class, row), rows by classes."""
        table = self._table(X)
        joint = np.tile(self.class_log_prior_, (table.n_rows, 1))
        for cells, log_likelihoods in self._factors:
            joint += log_likelihoods.take(cells.positions(table), axis=0)
        return joint

    def predict_proba(self, X: Any) -> Floats:
        return softmax(self.predict_joint_log_proba(X), axis=1)

    def confidence(self, X: Any) -> Floats:
        if self.confidence_measure == "log_joint":
            return self.predict_joint_log_proba(X).max(axis=1)
        return super().confidence(X)


@dataclass(frozen=True)
class _Cells:
    """What is counted in one column: its categories or the upper ends of its ranges, then any gaps."""

    column: Column
    values: Any
    counts_gaps: bool

    @classmethod
    def of(cls, table: Table, column: Column, n_bins: int) -> "_Cells":
        has_gaps = bool(pd.isna(table.values(column.name)).any())
        if column.kind is Kind.NUMBER:
            return cls(column, _range_ends(table.numbers(column), n_bins), has_gaps)
        return cls(column, pd.Index(table.categories(column).texts), has_gaps)

    def __len__(self) -> int:
        return len(self.values) + self.counts_gaps

    def positions(self, table: Table) -> Ints:
        """Each row's cell, or -1 if it has none."""
        found: Ints
        if self.column.kind is Kind.NUMBER and len(self.values):
            numbers = table.numbers(self.column)
            found, gaps = np.searchsorted(self.values[:-1], numbers), np.isnan(numbers)
        else:
            found = category_positions(table, self.column, pd.Index(self.values))
            gaps = table.categories(self.column).codes < 0
        return np.where(gaps, len(self.values) if self.counts_gaps else -1, found)


def _range_ends(numbers: Floats, n_bins: int) -> Floats:
    known = np.sort(numbers[~np.isnan(numbers)])
    if len(distinct := np.unique(known)) <= n_bins:
        return distinct
    return np.unique(known[(np.arange(1, n_bins + 1) * len(known) - 1) // n_bins])


def _log_likelihoods(cells: _Cells, training: TrainingSet, alpha: float) -> Floats:
    """ln P(cell | class), cells by classes, and a last row of zeros for rows that have no cell."""
    shape = len(cells) + 1, len(training.classes)
    pairs = (cells.positions(training.table) + 1) * shape[1] + training.y
    counts = np.bincount(pairs, minlength=shape[0] * shape[1]).reshape(shape)[1:] + alpha
    return np.vstack([np.log(counts / counts.sum(axis=0)), np.zeros(shape[1])])
