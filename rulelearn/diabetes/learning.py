"""Learning one question's rules from the earlier part of a log."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.data.tables.table import Table
from rulelearn.data.tables.thresholds import plain_number
from rulelearn.diabetes.questions import TARGET
from rulelearn.diabetes.scoring import Cases
from rulelearn.diabetes.timeline import count_days
from rulelearn.errors import RuleLearnWarning
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.covering import CoveringLearner
from rulelearn.learners.ensemble import RuleEnsembleClassifier
from rulelearn.learners.foil import FoilClassifier
from rulelearn.learners.rule_learner import assemble
from rulelearn.learners.scorecard import ScorecardClassifier
from rulelearn.logic.literals import Comparison
from rulelearn.rules.comparing import without_repeats
from rulelearn.rules.parts import Rule, RuleList
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.updating import updated

_SENSOR_STEP = 30  # minutes
# A sensor's readings carry no meal tags, and always follow each other closely.
_NOT_FOR_SENSORS = ("CGM", "CGP", "LGM", "LGP", "ELGV")
# These change about once a day, so in a short log they would only name the days on which things happened.
_DAILY = ("weekday", "weekend", "mean_24h", "lowest_24h", "basal", "since_basal", "LREG")
_FEWEST_DAYS_FOR_DAILY = 42
# A higher value of these never makes a high less likely. In a diary the last reading can: lows rebound.
_RISING = ("usual", "expected", "mean_3", "mean_24h", "lowest_24h")
_RISING_IN_SENSORS = ("LGV", "projected", "change_15m", "change_1h")
_LEAST_STEADINESS = 1.5
_STARTING_RULES = 4


def learned_rules(cases: Cases, max_rules: int, ensemble: bool) -> RuleSet:
    sample = _thinned(cases)
    X = sample.table.drop(columns=_unsuitable(sample), errors="ignore").dropna(axis="columns", how="all")
    is_seeded = cases.question.name == "mean" and "expected" in X and max_rules > _STARTING_RULES
    learner = _learner(sample, X.columns, max_rules - _STARTING_RULES * is_seeded)
    model = RuleEnsembleClassifier(learner, class_weight=learner.class_weight) if ensemble else learner
    with warnings.catch_warnings(action="ignore", category=RuleLearnWarning):  # the finding says it better
        found = model.fit(X, sample.truth).rules_
    lists = list(found.lists)
    if is_seeded:
        margins = np.linspace(0.25, 1.5, len(lists)) if ensemble else [0.6]
        lists = [_seeded(member, sample, margin) for member, margin in zip(lists, margins, strict=True)]
        lists = list(map(_without_pointless, _with_lists(found, lists, Table(X), sample.truth).lists))
    elif cases.question.name != "mean":
        lists = [_without_flukes(member, found, sample) for member in lists]
    # People share these files, and the rows' fingerprint would let a guess at a reading be confirmed.
    evidence = found.evidence and replace(found.evidence, fingerprint="")
    return replace(_with_lists(found, lists, Table(X), sample.truth), evidence=evidence)


def _thinned(cases: Cases) -> Cases:
    """A sensor's near-identical readings would pass for that much more evidence."""
    if not cases.question.horizon:
        return cases
    _, firsts = np.unique(cases.minutes // _SENSOR_STEP, return_index=True)
    return Cases(cases.question, cases.table.iloc[firsts])


def _unsuitable(cases: Cases) -> list[str]:
    if not cases.question.horizon:
        return [TARGET]
    is_short = count_days(cases.table.index) < _FEWEST_DAYS_FOR_DAILY
    return [TARGET, *_NOT_FOR_SENSORS, *(_DAILY if is_short else ())]


def _learner(cases: Cases, columns: pd.Index, max_rules: int) -> CoveringLearner:
    """Both sides of the mean get rules. Highs and lows get their own only, and more weight if rare."""
    question, share = cases.question, cases.events.base_rate
    rising = columns.intersection([*_RISING, *(_RISING_IN_SENSORS if question.horizon else ())])
    directions = dict.fromkeys(rising, -1 if question.name == "low" else 1)
    shared: dict[str, Any] = {
        "max_rules": max_rules,
        "negation": False,
        "pos_label": question.yes,
        "monotonic_cst": directions,
    }
    if question.name == "mean":
        return ScorecardClassifier(max_literals=1, min_rule_rows=25, **shared)
    weights = {question.yes: max(1, round(((1 - share) / share) ** 0.4, 1)), question.no: 1}
    # A third condition seldom holds up on later days.
    return FoilClassifier(max_literals=2, min_rule_rows=10, class_weight=weights, **shared)


def _seeded(member: RuleList, cases: Cases, margin: float) -> RuleList:
    """Add what holds for nearly everyone: a reading falls on the side of the mean where it is expected.

    It does so more surely `margin` standard deviations out. A few hundred readings place these
    thresholds worse than that, but they do decide the rules' weights.
    """
    question = cases.question
    starting = []
    for distance in (0, margin * cases.table["expected"].std()):
        for label, operator, sign in ((question.yes, ">=", 1), (question.no, "<", -1)):
            bound = plain_number(round(float(question.threshold + sign * distance), question.unit.places))
            starting.append(Rule(label, (Comparison("expected", operator, bound),)))
    return replace(member, rules=(*starting, *member.rules))


def _without_pointless(member: RuleList) -> RuleList:
    return replace(member, rules=tuple(rule for rule in member.rules if rule.weight))


def _without_flukes(member: RuleList, model: RuleSet, cases: Cases) -> RuleList:
    kept = tuple(
        _steady_rules(member.rules, replace(model, lists=(member,), pool=None).covers(cases.table).T, cases)
    )
    return replace(member, rules=kept, default=member.default if kept else cases.majority)


def _steady_rules(rules: Iterable[Rule], covers: Iterable[np.ndarray], cases: Cases) -> Iterator[Rule]:
    """The rules whose lead over the base rate is spread over several days, and not owed to one or two."""
    happened = cases.are(cases.question.yes)
    is_open = np.ones(len(cases), dtype=bool)
    for rule, cover in zip(rules, covers, strict=True):
        daily = cases.by_day((cover & is_open) * (happened - happened.mean()))
        if daily.sum() > _LEAST_STEADINESS * np.linalg.norm(daily):
            is_open &= ~cover
            yield rule


def _with_lists(model: RuleSet, lists: Iterable[RuleList], table: Table, truth: pd.Series) -> RuleSet:
    columns = tuple(filter(None, map(table.describe, table.names)))
    weights = np.array([model.class_weights.get(label, 1) for label in model.classes])
    y = pd.Index(model.classes).get_indexer(pd.Index(truth))
    training = TrainingSet(table, columns, y, model.classes, weights, model.target)
    members = [replace(member, rules=without_repeats(member.rules)) for member in lists]
    return updated(assemble(training, members, model.pool), table, truth)
