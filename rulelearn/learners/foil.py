"""FOIL and FOCL."""

import numpy as np

from rulelearn.induction.learning import commonest_left, easiest_first, foil
from rulelearn.induction.problem import Problem
from rulelearn.learners.covering import CoveringLearner
from rulelearn.learners.job import Job
from rulelearn.rules.labelling import is_affirmative
from rulelearn.rules.parts import Combine, RuleList


class FoilClassifier(CoveringLearner):
    """An ordered list of Horn clauses, and a default class for the rows that none covers."""

    def _induce(self, job: Job, problem: Problem) -> RuleList:
        *described, last = self._order(job, problem)
        entries = foil(problem, described)
        # With two classes the clauses define one, and whatever they leave is the other.
        default = last if entries and problem.n_classes == 2 else commonest_left(problem, entries, last)
        return RuleList(job.rules_of(entries, problem), Combine.FIRST, job.training.classes[default])

    def _order(self, job: Job, problem: Problem) -> list[int]:
        """The classes in the order in which they are described. The last is left as the default."""
        classes = job.training.classes
        rarest_first = np.argsort(-np.bincount(job.training.y), kind="stable")[::-1].tolist()
        order = easiest_first(problem) if len(classes) > 2 and self.prune else rarest_first
        is_definition = job.background is not None and len(classes) == 2

        def precedence(at: int) -> tuple[bool, ...]:
            affirms = is_definition and is_affirmative(classes[at], job.training.target)
            return classes[at] != self.pos_label, at not in problem.seeds, not affirms

        return sorted(order, key=precedence)
