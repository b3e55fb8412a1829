"""HYDRA."""

from rulelearn.induction.learning import hydra
from rulelearn.induction.problem import Problem
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.covering import CoveringLearner
from rulelearn.rules.parts import Combine, RuleList


class HydraClassifier(CoveringLearner):
    """Clauses for every class. A class scores its prior times the LS of its best satisfied clause."""

    def _induce(self, problem: Problem, training: TrainingSet) -> RuleList:
        entries = sorted(hydra(problem), key=lambda entry: entry.label)
        rules = tuple(problem.space.rule(training.classes[entry.label], entry.body) for entry in entries)
        return RuleList(rules, Combine.STRONGEST)
