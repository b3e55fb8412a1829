"""The scorecard."""

from rulelearn.induction.learning import scorecard
from rulelearn.induction.problem import Problem
from rulelearn.learners.covering import CoveringLearner
from rulelearn.learners.job import Job
from rulelearn.rules.parts import Combine, RuleList


class ScorecardClassifier(CoveringLearner):
    """Clauses that carry points. The class whose satisfied clauses add up to the most wins."""

    def _induce(self, job: Job, problem: Problem) -> RuleList:
        return RuleList(job.rules_of(scorecard(problem), problem), Combine.SUM)
