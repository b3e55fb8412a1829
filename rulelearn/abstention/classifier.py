"""Letting any classifier say "I don't know"."""

from __future__ import annotations

import math
from copy import copy
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, MetaEstimatorMixin, clone
from sklearn.frozen import FrozenEstimator
from sklearn.utils import Tags, _safe_indexing, check_random_state, get_tags, indexable
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from rulelearn.abstention.calibrating import certified_on_fresh_rows, sealed
from rulelearn.abstention.checks import check_share, labelled_rows
from rulelearn.abstention.confidence import confidence_of, has_rules, unwrapped
from rulelearn.abstention.costs import cost_abstention
from rulelearn.abstention.curves import coverage_curve
from rulelearn.abstention.guarantee import certified_abstention, thresholds_covering
from rulelearn.arrays import Floats, Ints
from rulelearn.errors import InputError
from rulelearn.learners.base import check_number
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

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the estimator, and settle when it abstains."""
        self._check_settings()
        rows, labels = labelled_rows(X, y)
        (X,) = indexable(X)
        training, held_out = self._split(rows)
        model = clone(self.estimator)
        if len(training):
            model.fit(_safe_indexing(X, training), labels.iloc[training])
        model = unwrapped(model)
        check_is_fitted(model)
        abstention = self._abstention_for(model, X, labels, training, held_out)
        if has_rules(model):
            model = copy(model)  # a frozen model is still its owner's
            model.rules_ = sealed(model.rules_, abstention)
            abstention = model.rules_.abstention
        self.estimator_, self.classes_, self.calibration_rows_ = model, model.classes_, held_out
        self.abstention_ = abstention
        self.threshold_, self.certificate_ = abstention.threshold, abstention.certificate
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

    def _split(self, rows: Ints) -> tuple[Ints, Ints]:
        """Rows to learn from, and rows to set the threshold by."""
        if isinstance(self.estimator, FrozenEstimator):
            return rows[:0], rows
        if self.coverage is None and self.min_accuracy is None:
            return rows, rows[:0]
        # Not stratified: the binomial test is exact only for rows drawn without looking at their labels.
        shuffled = check_random_state(self.random_state).permutation(rows)
        n_held_out = np.clip(round(self.calibration_size * len(rows)), 1, len(rows) - 1)
        return np.sort(shuffled[n_held_out:]), np.sort(shuffled[:n_held_out])

    def _abstention_for(self, model: Any, X: Any, y: pd.Series, training: Ints, held_out: Ints) -> Abstention:
        if self.threshold is not None:
            return Abstention(float(self.threshold))
        if self.referral_cost is not None:
            return cost_abstention(self.costs, self.referral_cost, model.classes_.tolist())
        unseen = _safe_indexing(X, held_out)
        confidence = confidence_of(model, unseen)
        if self.min_accuracy is None:
            return Abstention(thresholds_covering(confidence, np.array([self.coverage])).item())
        outcomes = y.iloc[held_out], model.predict(unseen), confidence
        promise = self.min_accuracy, self.confidence_level
        if not len(training):
            return certified_on_fresh_rows(*outcomes, *promise)
        reference = confidence_of(model, _safe_indexing(X, training))
        return certified_abstention(reference, coverage_curve(*outcomes), *promise)


def _facts(background: Background | None) -> dict[str, Any]:
    """Only relational learners take the argument at all."""
    return {} if background is None else {"background": background}
