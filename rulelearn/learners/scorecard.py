"""The scorecard."""

from rulelearn.induction.learning import scorecard
from rulelearn.induction.problem import Problem
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.covering import CoveringLearner
from rulelearn.rules.parts import Combine, RuleList


class ScorecardClassifier(CoveringLearner):
    """Clauses that carry points. The class whose satisfied clauses add up to the most wins."""

    def _induce(self, problem: Problem, training: TrainingSet) -> RuleList:
        entries = sorted(scorecard(problem), key=lambda entry: entry.label)
        rules = tuple(problem.space.rule(training.classes[entry.label], entry.body) for entry in entries)
        return RuleList(rules, Combine.SUM)
