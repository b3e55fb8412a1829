"""Certifying a model that is already learned, on fresh rows."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rulelearn.abstention.checks import check_share, labelled_rows
from rulelearn.abstention.curves import coverage_curve
from rulelearn.abstention.guarantee import certified_abstention
from rulelearn.arrays import Floats
from rulelearn.rules.checksums import rules_checksum
from rulelearn.rules.parts import Abstention
from rulelearn.rules.rule_set import RuleSet

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

_MAX_REFERENCE_ROWS = 300


def certify(
    rule_set: RuleSet,
    X: Any,
    y: Any,
    min_accuracy: float,
    confidence_level: float = 0.95,
    background: Background | None = None,
) -> RuleSet:
    """The same rules, with a threshold and certificate from rows that did not shape them or their weights."""
    check_share("min_accuracy", min_accuracy)
    check_share("confidence_level", confidence_level)
    rows, labels = labelled_rows(X, y)
    verdict = rule_set.verdict(X, background)
    guesses = np.array([*rule_set.classes, None], dtype=object)[verdict.answer[rows]]
    abstention = certified_on_fresh_rows(
        labels.iloc[rows], guesses, verdict.confidence[rows], min_accuracy, confidence_level
    )
    return sealed(rule_set, abstention)


def certified_on_fresh_rows(
    truth: pd.Series, guesses: Any, confidence: Floats, min_accuracy: float, confidence_level: float
) -> Abstention:
    """With no training rows at hand, a tenth of these fix the candidate thresholds and the rest test them."""
    shuffled = np.random.default_rng(0).permutation(len(truth))
    reference, tested = np.split(shuffled, [np.clip(len(truth) // 10, 1, _MAX_REFERENCE_ROWS)])
    curve = coverage_curve(truth.iloc[tested], guesses[tested], confidence[tested])
    return certified_abstention(confidence[reference], curve, min_accuracy, confidence_level)


def sealed(rule_set: RuleSet, abstention: Abstention) -> RuleSet:
    """The rules under this way of abstaining, with its certificate, if any, tied to them."""
    if abstention.certificate is not None:
        checksum = rules_checksum(rule_set.abstaining(abstention))
        abstention = replace(abstention, certificate=replace(abstention.certificate, checksum=checksum))
    return rule_set.abstaining(abstention)
