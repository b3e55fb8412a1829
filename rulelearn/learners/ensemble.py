"""Several stochastic rule sets that decide together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sklearn.base import clone

from rulelearn.errors import InputError
from rulelearn.learners.base import TrainingSet, check_choice, check_number
from rulelearn.learners.covering import CoveringLearner
from rulelearn.learners.hydra import HydraClassifier
from rulelearn.learners.rule_learner import RuleLearner
from rulelearn.rules.parts import Abstention, Label, Pool

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

_PASSED_ON = ("pos_label", "monotonic_cst", "background", "class_weight", "random_state")


class RuleEnsembleClassifier(RuleLearner):
    def __init__(
        self,
        estimator: CoveringLearner | None = None,
        n_estimators: int = 11,
        *,
        combine: str = "likelihood",
        min_votes: int | None = None,
        pos_label: Label | None = None,
        monotonic_cst: Mapping[Any, int] | Sequence[int] | None = None,
        background: Background | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: Any = None,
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
        check_choice("combine", self.combine, tuple(pool.value for pool in Pool))
        member = clone(HydraClassifier() if self.estimator is None else self.estimator)
        if not isinstance(member, CoveringLearner):
            raise InputError(f"An ensemble's estimator must be FOIL, HYDRA or the scorecard, not {member!r}.")
        given = {name: getattr(self, name) for name in _PASSED_ON if getattr(self, name) is not None}
        member.set_params(stochastic=True, **given)
        problem = member._problem(training)
        lists = [
            member._induce(replace(problem, rng=rng), training)
            for rng in problem.rng.spawn(self.n_estimators)
        ]
        self.rules_ = member._finished(training, lists, Pool(self.combine))
        if self.min_votes is not None:
            self.rules_ = self.rules_.abstaining(Abstention(threshold=self.min_votes))
