"""HYDRA."""

from rulelearn.induction.learning import hydra
from rulelearn.induction.problem import Problem
from rulelearn.learners.covering import CoveringLearner
from rulelearn.learners.job import Job
from rulelearn.rules.parts import Combine, RuleList


class HydraClassifier(CoveringLearner):
    """Clauses for every class. A class scores its prior times the LS of its best satisfied clause."""

    def _induce(self, job: Job, problem: Problem) -> RuleList:
        return RuleList(job.rules_of(hydra(problem), problem), Combine.STRONGEST)
