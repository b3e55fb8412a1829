"""One learner's curves, averaged over trials, with standard errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rulelearn.abstention.curves import CoverageCurve
from rulelearn.arrays import Floats

SUMMARY_COVERAGES = (25, 50, 75, 90)
_CURVE_COVERAGES = np.arange(1, 101) / 100
_MAX_THRESHOLDS = 200
_BOOTSTRAP_SAMPLES = 100

Measure = Callable[[CoverageCurve], dict[str, Floats]]


@dataclass(frozen=True, eq=False)
class MeanCurve:
    """Means over trials. Each figure `x` comes with its standard error `x_se`.

    With several trials that is their standard deviation over the root of their number. With one, it
    is the standard deviation over bootstrap samples of the rows. `scale` says what the confidence is.
    """

    trials: Sequence[CoverageCurve]
    scale: str = "Confidence"

    @cached_property
    def summary(self) -> pd.Series:
        """Accuracy on all rows, AURC, AUGRC, and accuracy at a few coverages."""
        return self._estimate(_summary_of).iloc[0].rename(None)

    @cached_property
    def by_threshold(self) -> pd.DataFrame:
        """Coverage and accuracy, and each class's coverage and recall, under common thresholds."""
        thresholds = self._common_thresholds()
        means = self._estimate(lambda curve: curve.columns_at(thresholds))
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

    def _estimate(self, measure: Measure) -> pd.DataFrame:
        names, values = _stacked([measure(curve) for curve in self.trials])
        if len(self.trials) > 1:
            errors = _deviation(values) / np.sqrt(np.maximum(np.isfinite(values).sum(axis=0), 1))
        else:
            generator = np.random.default_rng(0)
            samples = [measure(self.trials[0].resampled(generator)) for _ in range(_BOOTSTRAP_SAMPLES)]
            errors = _deviation(_stacked(samples)[1])
        means = np.ma.masked_invalid(values).mean(axis=0).filled(np.nan)
        columns = {}
        for name, mean, error in zip(names, means, errors, strict=True):
            columns[name], columns[f"{name}_se"] = mean, error
        return pd.DataFrame(columns)


def _summary_of(curve: CoverageCurve) -> dict[str, Floats]:
    figures = {"accuracy": curve.is_right.mean(), "aurc": curve.aurc, "augrc": curve.augrc}
    figures |= {f"accuracy_at_{percent}": curve.accuracy_at(percent / 100) for percent in SUMMARY_COVERAGES}
    return {name: np.array([figure]) for name, figure in figures.items()}


def _stacked(measured: list[dict[str, Floats]]) -> tuple[list[str], Floats]:
    """Trials by figures by points. A trial without rows of some class has NaN for that class."""
    fullest_first = sorted(measured, key=len, reverse=True)
    names = list(dict.fromkeys(name for columns in fullest_first for name in columns))
    absent = np.full(len(measured[0][names[0]]), np.nan)
    return names, np.array([[columns.get(name, absent) for name in names] for columns in measured])


def _deviation(values: Floats) -> Floats:
    return np.ma.masked_invalid(values).std(axis=0, ddof=1).filled(np.nan)
