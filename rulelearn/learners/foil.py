"""FOIL and FOCL."""

import numpy as np

from rulelearn.induction.learning import foil
from rulelearn.induction.problem import Problem
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.covering import CoveringLearner
from rulelearn.rules.parts import Combine, RuleList


class FoilClassifier(CoveringLearner):
    """An ordered list of Horn clauses, and a default class for the rows that none covers."""

    def _induce(self, problem: Problem, training: TrainingSet) -> RuleList:
        order = np.argsort(-np.bincount(training.y), kind="stable")[::-1].tolist()
        if self.pos_label is not None:
            order.sort(key=training.position_of(self.pos_label, "pos_label").__ne__)
        entries = foil(problem, order[:-1])
        rules = tuple(problem.space.rule(training.classes[entry.label], entry.body) for entry in entries)
        default = order[-1] if rules else int(problem.class_totals.argmax())
        return RuleList(rules, Combine.FIRST, training.classes[default])
