"""Learning one question's rules from the earlier part of a log."""

from dataclasses import replace

import numpy as np
from sklearn.base import clone

from rulelearn.diabetes.questions import TARGET
from rulelearn.diabetes.scoring import Cases
from rulelearn.learners.foil import FoilClassifier
from rulelearn.learners.rule_learner import RuleLearner
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.weighing import weighed

MAX_RULES = 8
FEWEST_DAYS_A_RULE = 3
_SENSOR_STEP = 15  # minutes
# A sensor's readings carry no meal tags, and always follow each other closely.
_NOT_FOR_SENSORS = ("CGM", "CGP", "LGM", "LGP", "ELGV")


def learned_rules(cases: Cases, learner: RuleLearner | None, max_rules: int) -> RuleSet:
    sample = _thinned(cases)
    unused = [TARGET, *(_NOT_FOR_SENSORS if cases.question.horizon else ())]
    model = _default_learner(sample, max_rules) if learner is None else clone(learner)
    model.fit(sample.table.drop(columns=unused).dropna(axis="columns", how="all"), sample.truth)
    return _without_flukes(model.rules_, sample)


def _default_learner(cases: Cases, max_rules: int) -> RuleLearner:
    question, share = cases.question, cases.events.base_rate
    weight = max(1, round(((1 - share) / share) ** 0.5, 1))
    return FoilClassifier(
        max_rules=max_rules,
        max_literals=3,
        min_rule_rows=10,
        pos_label=question.yes,
        negation=False,
        class_weight={question.yes: weight, question.no: 1},
    )


def _thinned(cases: Cases) -> Cases:
    """A sensor's near-identical readings would pass for that much more evidence."""
    if not cases.question.horizon:
        return cases
    _, firsts = np.unique(cases.minutes // _SENSOR_STEP, return_index=True)
    return Cases(cases.question, cases.table.iloc[firsts])


def _without_flukes(rules: RuleSet, cases: Cases) -> RuleSet:
    return rules
