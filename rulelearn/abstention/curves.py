"""Accuracy against coverage, as the threshold on confidence moves."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.errors import InputError


@dataclass(frozen=True, eq=False)
class CoverageCurve:
    """One point for each distinct confidence, the strictest threshold first.

    A threshold answers the rows whose confidence is at least that. The fields describe the rows,
    surest first: `truth` holds positions in `classes`, and `confidence` ends before the rows that
    have no prediction, which no threshold answers.
    """

    classes: pd.Index
    truth: Ints
    is_right: Bools
    confidence: Floats

    @property
    def n_rows(self) -> int:
        return len(self.truth)

    @cached_property
    def answered(self) -> Ints:
        is_last_of_tie = self.confidence != np.append(self.confidence[1:], np.nan)
        return np.flatnonzero(is_last_of_tie) + 1

    @cached_property
    def correct(self) -> Ints:
        return self.is_right.cumsum()[self.answered - 1]

    @cached_property
    def threshold(self) -> Floats:
        return self.confidence[self.answered - 1]

    @property
    def coverage(self) -> Floats:
        return self.answered / self.n_rows

    @property
    def accuracy(self) -> Floats:
        return self.correct / self.answered

    @property
    def aurc(self) -> float:
        """The mean, over k, of the error rate among the k surest rows. Tied rows share their errors."""
        k = np.arange(1, len(self.confidence) + 1)
        return float(np.mean(self._errors_among(k) / k)) if len(k) else np.nan

    @property
    def augrc(self) -> float:
        """The area, over coverage, under the share of all rows that are answered wrongly."""
        k = np.append(0, self.answered)
        return float(np.trapezoid(self._errors_among(k), k) / self.n_rows**2)

    def _errors_among(self, k: Ints) -> Floats:
        return np.interp(k, np.append(0, self.answered), np.append(0, self.answered - self.correct))

    def threshold_at(self, coverage: ArrayLike) -> Any:
        """The strictest threshold that answers at least this share of the rows; NaN if none does."""
        return np.append(self.threshold, np.nan)[self._point_covering(coverage)]

    def accuracy_at(self, coverage: ArrayLike) -> Any:
        """The accuracy under `threshold_at(coverage)`."""
        return np.append(self.accuracy, np.nan)[self._point_covering(coverage)]

    def _point_covering(self, coverage: ArrayLike) -> Any:
        shares = np.asarray(coverage, dtype=float)
        if not ((shares >= 0) & (shares <= 1)).all():
            raise InputError(f"A coverage is a share between 0 and 1, such as 0.8, not {coverage!r}.")
        return np.searchsorted(self.coverage, shares - 1e-12)  # 0.1 * 3 must not ask for more than 3 in 10

    def counts_at(self, threshold: ArrayLike) -> tuple[Ints, Ints]:
        """How many rows each threshold answers, and how many of those correctly."""
        n_points = np.searchsorted(-self.threshold, -np.asarray(threshold, dtype=float), side="right")
        return np.append(0, self.answered)[n_points], np.append(0, self.correct)[n_points]

    def columns_at(self, threshold: ArrayLike) -> dict[str, Floats]:
        """Coverage and accuracy under each threshold, then each class's coverage and recall.

        Recall is the share of all the class's rows that are answered correctly, so a referral is a miss.
        """
        answered, correct = self.counts_at(threshold)
        columns = {"coverage": answered / self.n_rows, "accuracy": _share(correct, answered)}
        for position, label in enumerate(self.classes):
            ranks = np.flatnonzero(self.truth == position)
            for name, counted in ("coverage", ranks), ("recall", ranks[self.is_right[ranks]]):
                columns[class_column(name, label)] = _share(np.searchsorted(counted, answered), len(ranks))
        return columns

    def to_frame(self) -> pd.DataFrame:
        """A row for each point."""
        counts = {"threshold": self.threshold, "answered": self.answered, "correct": self.correct}
        return pd.DataFrame(counts | self.columns_at(self.threshold))

    def resampled(self, generator: np.random.Generator) -> "CoverageCurve":
        """The curve of a bootstrap sample of the rows."""
        rows = np.sort(generator.integers(self.n_rows, size=self.n_rows))
        predicted = rows[rows < len(self.confidence)]
        return CoverageCurve(self.classes, self.truth[rows], self.is_right[rows], self.confidence[predicted])

    def __repr__(self) -> str:
        return f"<CoverageCurve: {self.n_rows} rows, {len(self.answered)} points, AURC {self.aurc:.4f}>"


def coverage_curve(y_true: Any, y_pred: Any, confidence: Any) -> CoverageCurve:
    """The trade of coverage for accuracy on these rows. Rows of equal confidence are never parted."""
    truth, predicted, sureness = _checked(y_true, y_pred, confidence)
    codes, classes = pd.factorize(truth, sort=True)
    classes = pd.Index(classes.tolist())
    has_prediction = predicted.notna().to_numpy()
    if np.isnan(sureness[has_prediction]).any():
        raise InputError("Some rows have a prediction but no confidence.")
    order = np.argsort(np.where(has_prediction, -sureness, np.nan), kind="stable")
    is_right = _matches(classes, codes, predicted)
    return CoverageCurve(classes, codes[order], is_right[order], sureness[order[: has_prediction.sum()]])


def class_column(measure: str, label: object) -> str:
    """The name of the column that holds a measure for one class."""
    return f"{measure}[{label}]"


def _checked(y_true: Any, y_pred: Any, confidence: Any) -> tuple[pd.Series, pd.Series, Floats]:
    shapes = [np.shape(values) for values in (y_true, y_pred, confidence)]
    if len(set(shapes)) > 1 or len(shapes[0]) != 1 or shapes[0] == (0,):
        raise InputError(
            "y_true, y_pred and confidence must each hold one value a row, for at least one row. "
            f"Their shapes are {', '.join(map(str, shapes))}."
        )
    truth = pd.Series(y_true)
    if truth.hasnans:
        raise InputError(f"{truth.isna().sum()} rows have no true label. Leave them out first.")
    try:
        return truth, pd.Series(y_pred), pd.Series(confidence).to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"confidence must hold numbers: {error}.") from error


def _matches(classes: pd.Index, truth: Ints, predicted: pd.Series) -> Bools:
    codes, distinct = pd.factorize(predicted)
    guesses, labels = distinct.tolist(), classes.tolist()
    if guesses and isinstance(guesses[0], str) != isinstance(labels[0], str):
        raise InputError(
            f"The true labels are like {labels[0]!r} but the predictions are like {guesses[0]!r}. "
            "Give both as text, or neither."
        )
    positions = {label: position for position, label in enumerate(labels)}
    return np.array([*(positions.get(guess, -1) for guess in guesses), -1])[codes] == truth


def _share(part: Any, whole: Any) -> Floats:
    return part / np.where(whole, whole, np.nan)
