"""One learner's curves, averaged over trials, with standard errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.abstention.curves import CoverageCurve, class_column
from rulelearn.arrays import Floats, private_rng

SUMMARY_COVERAGES = (90, 75, 50, 25)
_CURVE_COVERAGES = np.arange(1, 101) / 100
_MAX_THRESHOLDS = 200
_BOOTSTRAP_SAMPLES = 100

Measure = Callable[[CoverageCurve], dict[str, Any]]


@dataclass(frozen=True, eq=False)
class MeanCurve:
    """Means over trials. Each figure `x` comes with its standard error `x_se`.

    With several trials that is their standard deviation over the root of their number. With one, it
    is the standard deviation over bootstrap samples of the rows. `scale` says what the confidence is.
    """

    trials: Sequence[CoverageCurve]
    scale: str = "confidence"

    @cached_property
    def summary(self) -> pd.Series:
        """Accuracy, AURC, AUGRC, accuracy at a few coverages, and how each class fares at full and half."""
        return self._estimate(_summary_of).iloc[0].rename(None)

    @cached_property
    def by_threshold(self) -> pd.DataFrame:
        """Coverage and accuracy, and each class's coverage and recall, under common thresholds."""
        thresholds = self._common_thresholds()
        means = self._estimate(lambda curve: curve.columns_at(thresholds), by_answers=True)
        return pd.concat([pd.Series(thresholds, name="threshold"), means], axis=1)

    @cached_property
    def by_coverage(self) -> pd.DataFrame:
        """The same figures when each trial answers `at_least` 1%, 2%, ... of its rows."""
        means = self._estimate(lambda curve: curve.columns_at(curve.threshold_at(_CURVE_COVERAGES)))
        return pd.concat([pd.Series(_CURVE_COVERAGES, name="at_least"), means], axis=1)

    def _common_thresholds(self) -> Floats:
        confidence = np.sort(np.concatenate([curve.confidence for curve in self.trials]))
        if len(np.unique(confidence)) > _MAX_THRESHOLDS:
            confidence = confidence[np.linspace(0, len(confidence) - 1, _MAX_THRESHOLDS).astype(int)]
        return np.unique(confidence)[::-1]

    def _estimate(self, measure: Measure, by_answers: bool = False) -> pd.DataFrame:
        """With `by_answers`, a trial that answers two rows does not sway accuracy as one that answers 200."""
        values = _stacked([measure(curve) for curve in self.trials])
        resampled = self._bootstrapped(measure) if len(self.trials) == 1 else {}
        columns = {}
        for name, by_trial in values.items():
            mean, error = _mean_and_error(
                by_trial, values["coverage"] if by_answers and name == "accuracy" else 1
            )
            columns[name] = mean.filled(np.nan)
            columns[f"{name}_se"] = (resampled[name].std(axis=0, ddof=1) if resampled else error).filled(
                np.nan
            )
        return pd.DataFrame(columns)

    def _bootstrapped(self, measure: Measure) -> dict[str, np.ma.MaskedArray]:
        generator = private_rng()
        return _stacked([measure(self.trials[0].resampled(generator)) for _ in range(_BOOTSTRAP_SAMPLES)])


def _summary_of(curve: CoverageCurve) -> dict[str, Any]:
    figures = {"accuracy": curve.is_right.mean(), "aurc": curve.aurc, "augrc": curve.augrc}
    points = curve.columns_at([*curve.threshold_at(np.array(SUMMARY_COVERAGES) / 100), -np.inf])
    for position, percent in enumerate(SUMMARY_COVERAGES):
        figures |= {f"{name}_at_{percent}": points[name][position] for name in ("accuracy", "coverage")}
    half = SUMMARY_COVERAGES.index(50)
    for label in curve.classes:
        figures[class_column("recall", label)] = points[class_column("recall", label)][-1]
        for name in "coverage", "recall":
            figures[class_column(f"{name}_at_50", label)] = points[class_column(name, label)][half]
    return {name: [figure] for name, figure in figures.items()}


def _stacked(measured: list[dict[str, Any]]) -> dict[str, np.ma.MaskedArray]:
    """Each figure as trials by points, masked where a trial has no rows to compute it from."""
    names = list(
        dict.fromkeys(name for figures in sorted(measured, key=len, reverse=True) for name in figures)
    )
    absent = np.full(len(measured[0]["accuracy"]), np.nan)
    return {name: np.ma.masked_invalid([figures.get(name, absent) for figures in measured]) for name in names}


def _mean_and_error(values: np.ma.MaskedArray, weights: Any) -> tuple[np.ma.MaskedArray, np.ma.MaskedArray]:
    """The weighted mean of the trials. With equal weights, its error is the usual s / sqrt(n)."""
    weights = np.ma.ones(values.shape) * weights * ~np.ma.getmaskarray(values)
    shares = weights / weights.sum(axis=0)
    mean, n = (shares * values).sum(axis=0), values.count(axis=0)
    return mean, np.ma.sqrt(((shares * (values - mean)) ** 2).sum(axis=0) * n / (n - 1))
