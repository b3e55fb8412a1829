"""Letting any classifier say "I don't know"."""

from __future__ import annotations

import math
from copy import copy
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.frozen import FrozenEstimator
from sklearn.utils import Tags, check_random_state, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from rulelearn.abstention.calibrating import certified_on_fresh_rows, fresh_rows, sealed
from rulelearn.abstention.checks import check_share
from rulelearn.abstention.confidence import confidence_of, has_rules, unwrapped
from rulelearn.abstention.copies import independent_units, one_of_each
from rulelearn.abstention.costs import cost_abstention
from rulelearn.abstention.curves import coverage_curve
from rulelearn.abstention.guarantee import certified_abstention, thresholds_covering
from rulelearn.abstention.rows import Rows
from rulelearn.arrays import Floats, Ints
from rulelearn.errors import InputError, warn
from rulelearn.learners.settings import check_number
from rulelearn.rules.decisions import answers_under, decision_frame
from rulelearn.rules.parts import Abstention

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background
    from rulelearn.rules.rule_set import RuleSet

_WAYS = ("threshold", "coverage", "min_accuracy", "referral_cost")


class AbstainingClassifier(ClassifierMixin, MetaEstimatorMixin, BaseEstimator):
    """A classifier whose `decide` leaves the hard rows unanswered. `predict` still guesses at all.

    Give exactly one of:

    - `threshold`: answer where the estimator's confidence is at least this.
    - `coverage`: answer about this share of new rows, the surest ones.
    - `min_accuracy`: answer as many as possible while promising this accuracy on them. With independent
      rows, the chance that the promise is false is at most 1 - `confidence_level`.
    - `referral_cost`: answer where the expected cost is no more than this. `costs[true][answered]`
      prices the answers, by position in `classes_` or by class; an error costs 1 unless it says otherwise.

    For `coverage` and `min_accuracy`, a random `calibration_size` of the rows is kept from the
    estimator, which is never refitted. A `FrozenEstimator` is not fitted at all: pass rows it has not seen.

    Fitting sets `estimator_`, `threshold_`, `certificate_` (None without a promise), `calibration_rows_`
    (positions in X) and, for a rule learner, `rules_`, which saves the threshold and certificate too.
    """

    def __init__(
        self,
        estimator: Any,
        *,
        threshold: float | None = None,
        coverage: float | None = None,
        min_accuracy: float | None = None,
        confidence_level: float = 0.95,
        costs: Any = None,
        referral_cost: float | None = None,
        calibration_size: float = 1 / 3,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.estimator = estimator
        self.threshold = threshold
        self.coverage = coverage
        self.min_accuracy = min_accuracy
        self.confidence_level = confidence_level
        self.costs = costs
        self.referral_cost = referral_cost
        self.calibration_size = calibration_size
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Learn the estimator, and settle when it abstains.

        Rows that share a value of `groups`, such as one patient's visits, are held out together. A
        promise then rests on one row from each group, and is about a row from a new group.
        """
        self._check_settings()
        rows = Rows.labelled(X, y)
        if self.coverage is None and self.min_accuracy is None:
            model, self.calibration_rows_ = self._fitted(rows), rows.positions[:0]
            self._adopt(model, self._given_abstention(model))
            self._check_reach(rows)
        else:
            self._calibrate(rows, rows.ranks("groups", groups))
        return self

    def decide(self, X: Any, background: Background | None = None) -> pd.DataFrame:
        """Each row's `prediction` (missing where it abstains), `confidence`, `abstained` and `rule`."""
        check_is_fitted(self)
        if has_rules(self.estimator_):
            return self.estimator_.decide(X, background)
        guesses = pd.Index(self.classes_).get_indexer(self.predict(X, background))
        confidence = self.confidence(X, background)
        answer = answers_under(
            self.abstention_, guesses, confidence, lambda: self.predict_proba(X, background)
        )
        index = X.index if isinstance(X, pd.DataFrame | pd.Series) else pd.RangeIndex(len(answer))
        return decision_frame(self.classes_, answer, confidence, answer, np.zeros(len(answer), bool), index)

    def predict(self, X: Any, background: Background | None = None) -> Any:
        check_is_fitted(self)
        return self.estimator_.predict(X, **_facts(background))

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: Any, background: Background | None = None) -> Floats:
        check_is_fitted(self)
        return self.estimator_.predict_proba(X, **_facts(background))

    def confidence(self, X: Any, background: Background | None = None) -> Floats:
        check_is_fitted(self)
        return confidence_of(self.estimator_, X, **_facts(background))

    @property
    def rules_(self) -> RuleSet:
        return self.estimator_.rules_

    @property
    def n_features_in_(self) -> int:
        return self.estimator_.n_features_in_

    @property
    def feature_names_in_(self) -> Any:
        return self.estimator_.feature_names_in_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags

    def _check_settings(self) -> None:
        if not hasattr(self.estimator, "fit"):
            raise InputError(
                f"estimator must be a classifier, such as HydraClassifier(), not {self.estimator!r}."
            )
        if self.costs is not None and self.referral_cost is None:
            raise InputError("costs needs a referral_cost, the price of leaving a row to a person.")
        given = [way for way in _WAYS if getattr(self, way) is not None]
        if len(given) != 1:
            raise InputError(f"Give exactly one of {', '.join(_WAYS)}; got {' and '.join(given) or 'none'}.")
        if self.referral_cost is not None and not hasattr(self.estimator, "predict_proba"):
            raise InputError("Expected costs need probabilities, and this estimator has no predict_proba.")
        check_number("threshold", self.threshold, -math.inf, whole=False, optional=True)
        check_number("referral_cost", self.referral_cost, 0, whole=False, optional=True)
        for name in {"coverage", "min_accuracy"}.intersection(given) | {
            "confidence_level",
            "calibration_size",
        }:
            check_share(name, getattr(self, name), may_be_one=name == "coverage")

    def _calibrate(self, rows: Rows, groups: Ints | None) -> None:
        units = independent_units(rows.X, len(rows)) if groups is None else groups
        training, held_out = self._split(units)
        learned = rows.to_learn_from(training) if len(training) else None
        model, self.calibration_rows_ = self._fitted(learned or rows), rows.positions[held_out]
        if self.coverage is None:
            tested = rows.take(held_out[one_of_each(units[held_out])])
            self._adopt(model, self._certified(model, learned, tested))
        else:
            confidence = confidence_of(model, rows.take(held_out).X)
            self._adopt(model, Abstention(thresholds_covering(confidence, np.array([self.coverage])).item()))

    def _split(self, units: Ints) -> tuple[Ints, Ints]:
        """Rows to learn from, and rows to set the threshold by."""
        n_units = units.max() + 1
        n_held_out = np.clip(round(self.calibration_size * n_units), 1, n_units - 1)
        # Not stratified: the binomial test is exact only for rows drawn without looking at their labels.
        lots = check_random_state(self.random_state).permutation(n_units)[units]
        is_held_out = (lots < n_held_out) | isinstance(self.estimator, FrozenEstimator)
        return np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)

    def _fitted(self, rows: Rows) -> Any:
        return unwrapped(clone(self.estimator).fit(rows.X, rows.y))

    def _given_abstention(self, model: Any) -> Abstention:
        if self.referral_cost is None:
            return Abstention(self.threshold)
        return cost_abstention(self.costs, self.referral_cost, model.classes_.tolist())

    def _check_reach(self, rows: Rows) -> None:
        if self.threshold is not None and (surest := self.confidence(rows.X).max()) < self.threshold:
            warn(
                f"No training row reaches the threshold of {self.threshold:g}, so the model may abstain on "
                f"everything. The highest confidence is {surest:.3g}."
            )

    def _certified(self, model: Any, learned: Rows | None, tested: Rows) -> Abstention:
        outcomes = tested.y.to_numpy(), model.predict(tested.X), confidence_of(model, tested.X)
        promise: Any = self.min_accuracy, self.confidence_level
        if learned is not None:
            return certified_abstention(confidence_of(model, learned.X), coverage_curve(*outcomes), *promise)
        if has_rules(model):
            fresh_rows(model.rules_, tested.X, tested.y)
        return certified_on_fresh_rows(*outcomes, *promise)

    def _adopt(self, model: Any, abstention: Abstention) -> None:
        if has_rules(model):
            model = copy(model)  # a frozen model is still its owner's
            model.rules_ = sealed(model.rules_, abstention)
            abstention = model.rules_.abstention
        self.estimator_, self.classes_, self.abstention_ = model, model.classes_, abstention
        self.threshold_, self.certificate_ = abstention.threshold, abstention.certificate


def _facts(background: Background | None) -> dict[str, Any]:
    """Only relational learners take the argument at all."""
    return {} if background is None else {"background": background}
