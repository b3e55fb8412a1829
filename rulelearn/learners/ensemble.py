"""Several stochastic rule sets that decide together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, Any

from joblib import Parallel, delayed, effective_n_jobs
from sklearn.base import clone

from rulelearn.errors import InputError
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.covering import CoveringLearner
from rulelearn.learners.foil import FoilClassifier
from rulelearn.learners.hydra import HydraClassifier
from rulelearn.learners.labels import class_weights
from rulelearn.learners.members import members
from rulelearn.learners.rule_learner import RuleLearner
from rulelearn.learners.settings import check_choice, check_number
from rulelearn.rules.parts import Abstention, Label, Pool

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

# Members that pool likelihoods are learned in at least two chains, of at most this many.
LONGEST_CHAIN = 13
_PASSED_ON = ("pos_label", "monotonic_cst", "background", "class_weight")


class RuleEnsembleClassifier(RuleLearner):
    """Each member is a lightly pruned rule set, learned with literals drawn at random.

    By default the members are HYDRA's and pool their likelihoods. FOIL's vote, as all do under `min_votes`.
    """

    def __init__(
        self,
        estimator: CoveringLearner | None = None,
        n_estimators: int = 11,
        *,
        combine: str | None = None,
        min_votes: int | None = None,
        pos_label: Label | None = None,
        monotonic_cst: Mapping[Any, int] | Sequence[int] | None = None,
        background: Background | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: Any = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.combine = combine
        self.min_votes = min_votes
        self.pos_label = pos_label
        self.monotonic_cst = monotonic_cst
        self.background = background
        self.class_weight = class_weight
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _learn(self, training: TrainingSet) -> None:
        check_number("n_estimators", self.n_estimators, 1)
        if self.n_jobs == 0:
            raise InputError("n_jobs must be a number of processes, or -1 for all cores, not 0.")
        member, pool = self._member(), self._pool()
        weights = class_weights(member.class_weight, training.classes, training.y)
        job = member._job(replace(training, class_weights=weights))
        if job.directions and pool is Pool.LIKELIHOOD and isinstance(member, FoilClassifier):
            raise InputError("FOIL members keep to monotonic_cst only when they vote. Set combine='vote'.")
        rngs = member._rng().spawn(self.n_estimators)
        chained = pool is Pool.LIKELIHOOD
        n_batches = max(ceil(len(rngs) / LONGEST_CHAIN), 2) if chained else effective_n_jobs(self.n_jobs)
        share = ceil(len(rngs) / n_batches)
        # A relational space remembers the clauses so far, so threads cannot share one.
        is_shared = job.background is None or effective_n_jobs(self.n_jobs) == 1
        batches = Parallel(self.n_jobs)(
            delayed(members)(member, job if is_shared else replace(job), rngs[start : start + share], chained)
            for start in range(0, len(rngs), share)
        )
        self.rules_ = member._finished(job, [rule_list for batch in batches for rule_list in batch], pool)
        if self.min_votes is not None:
            self.rules_ = self.rules_.abstaining(Abstention(threshold=self.min_votes))

    def _member(self) -> CoveringLearner:
        estimator = HydraClassifier() if self.estimator is None else self.estimator
        if not isinstance(estimator, CoveringLearner):
            raise InputError(
                f"An ensemble's estimator must be FOIL, HYDRA or the scorecard, not {estimator!r}."
            )
        given = {name: getattr(self, name) for name in _PASSED_ON if getattr(self, name) is not None}
        return clone(estimator).set_params(**given | {"stochastic": True, "random_state": self.random_state})

    def _pool(self) -> Pool:
        check_choice("combine", self.combine, (None, *(pool.value for pool in Pool)))
        check_number("min_votes", self.min_votes, 1, optional=True)
        if self.min_votes is None:
            return Pool(
                self.combine or (Pool.VOTE if isinstance(self.estimator, FoilClassifier) else Pool.LIKELIHOOD)
            )
        if self.combine == Pool.LIKELIHOOD:
            raise InputError("min_votes counts votes, so it needs combine='vote'.")
        if self.min_votes > self.n_estimators:
            raise InputError(f"min_votes is {self.min_votes}, but there are only {self.n_estimators} voters.")
        return Pool.VOTE
