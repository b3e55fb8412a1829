"""Comparing how learners trade coverage for accuracy, on the same splits."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.frozen import FrozenEstimator
from sklearn.utils import check_random_state

from rulelearn.abstention.averaging import MeanCurve
from rulelearn.abstention.curves import CoverageCurve, coverage_curve
from rulelearn.abstention.rows import Rows
from rulelearn.abstention.splits import plan_splits
from rulelearn.abstention.trials import Outcome, run_trials
from rulelearn.arrays import Ints
from rulelearn.errors import InputError
from rulelearn.learners.labels import encode_labels

BASELINE = "majority"
# Test sets smaller than this have no curve worth the name, so their rows are pooled into one.
_LEAST_TEST_ROWS = 10


@dataclass(frozen=True, eq=False)
class Study:
    """A study's results. `baseline` always answers with the commonest class.

    `sizes` holds each learner's mean number of rules and conditions, and `method` says how rows were split.
    """

    learners: Mapping[str, MeanCurve]
    baseline: MeanCurve
    sizes: pd.DataFrame
    class_counts: pd.Series
    target: str
    method: str

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each learner and for the baseline."""
        figures = {name: curve.summary for name, curve in {**self.learners, BASELINE: self.baseline}.items()}
        return pd.DataFrame(list(figures.values()), pd.Index(figures, name="learner")).join(self.sizes)

    @cached_property
    def curves(self) -> pd.DataFrame:
        """A row for each learner and threshold."""
        frames = {name: curve.by_threshold for name, curve in self.learners.items()}
        return pd.concat(frames, names=["learner"]).reset_index("learner").reset_index(drop=True)

    def __str__(self) -> str:
        columns = ["accuracy", "accuracy_se", "accuracy_at_75", "accuracy_at_50", "aurc", "rules"]
        table = (
            self.summary[columns]
            .round({"rules": 1})
            .round(3)
            .reset_index()
            .to_string(index=False, na_rep="-")
        )
        return f"{self.target}: {self.class_counts.sum():,} rows; {self.method}\n{table}"

    __repr__ = __str__


def study(
    learners: Any,
    X: Any,
    y: Any,
    *,
    cv: Any = None,
    trials: int = 20,
    test_size: float = 1 / 3,
    groups: Any = None,
    times: Any = None,
    random_state: int | np.random.RandomState | None = 0,
    n_jobs: int | None = None,
    scheduler: str | None = None,
) -> Study:
    """Fit and test every learner on the same splits. `learners` is a dict by name, a list, or just one.

    By default there are `trials` random splits, each testing on `test_size` of the rows. `cv` may
    instead be a number of folds, "loo", "time" (the rows are in time order), a scikit-learn splitter or
    a list of (train, test) positions. Rows that share a value of `groups` stay on one side, as copies
    of a row do by default. With `times`, learners are tested only on later rows than they learned from.

    `n_jobs` processes, or the Dask cluster at `scheduler`, share the work and give the same results.
    """
    named = _named(learners)
    rows = Rows.labelled(X, y)
    if len(rows) < rows.n_given and isinstance(cv, Iterable) and not isinstance(cv, str):
        raise InputError("The positions in cv count rows that have no label. Leave those rows out first.")
    codes, classes = encode_labels(rows.y)
    groups, times, seed = rows.ranks("groups", groups), rows.ranks("times", times), _seed(random_state)
    plan = plan_splits(rows.X, rows.y, cv, groups, times, trials, test_size, seed)
    outcomes = run_trials(named, rows, plan, seed, n_jobs, scheduler)
    return _gathered(outcomes, rows.y, pd.Series(np.bincount(codes), classes), plan.description)


def _gathered(
    outcomes: dict[str, list[Outcome]], y: pd.Series, class_counts: pd.Series, method: str
) -> Study:
    tests = [outcome.rows for outcome in next(iter(outcomes.values()))]
    pooled = _needs_pooling(tests)

    def curves(guesses: Sequence[Any], confidences: Sequence[Any]) -> list[CoverageCurve]:
        parts = (tests, guesses, confidences)
        trials = [map(np.concatenate, parts)] if pooled else zip(*parts, strict=True)
        return [coverage_curve(y.iloc[rows], guessed, confidence) for rows, guessed, confidence in trials]

    learners = {
        name: MeanCurve(
            curves([run.guesses for run in runs], [run.confidence for run in runs]), runs[0].scale
        )
        for name, runs in outcomes.items()
    }
    commonest = [np.full(len(rows), class_counts.idxmax()) for rows in tests]
    baseline = MeanCurve(curves(commonest, [np.zeros(len(rows)) for rows in tests]))
    sizes = [np.mean([run.size for run in runs], axis=0) for runs in outcomes.values()]
    return Study(
        learners,
        baseline,
        pd.DataFrame(sizes, list(outcomes), ["rules", "conditions"]),
        class_counts,
        target=y.name if isinstance(y.name, str) else "class",
        method=f"{method}, pooled into one curve" if pooled else method,
    )


def _needs_pooling(tests: list[Ints]) -> bool:
    are_small = np.median([len(rows) for rows in tests]) < _LEAST_TEST_ROWS
    return bool(are_small and np.bincount(np.concatenate(tests)).max() == 1)


def _named(learners: Any) -> dict[str, Any]:
    if not isinstance(learners, Mapping):
        learners = _by_class_name(learners if isinstance(learners, list | tuple) else [learners])
    if not learners or BASELINE in learners:
        raise InputError(f"A study needs at least one learner, and none may be named {BASELINE!r}.")
    for learner in learners.values():
        if isinstance(learner, type) or not hasattr(learner, "fit"):
            kind = type(learner).__name__
            raise InputError(f"The learners come first, and are like HydraClassifier(), not of type {kind}.")
        if isinstance(learner, FrozenEstimator):
            raise InputError(
                "A frozen model may have seen the test rows. Use coverage_curve on rows it has not."
            )
    return {str(name): learner for name, learner in learners.items()}


def _by_class_name(learners: Sequence[Any]) -> dict[str, Any]:
    named, seen = {}, Counter[str]()
    for learner in learners:
        name = type(learner).__name__.removesuffix("Classifier")
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name} {seen[name]}"] = learner
    return named


def _seed(random_state: Any) -> int:
    """A whole number stays as it is, so that the folds are those scikit-learn makes from that seed."""
    generator = check_random_state(random_state)
    return random_state if isinstance(random_state, int) else int(generator.randint(2**31))
