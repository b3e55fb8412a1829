"""Certifying a model that is already learned, on fresh rows."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rulelearn.abstention.checks import check_share
from rulelearn.abstention.copies import independent_units, one_of_each
from rulelearn.abstention.curves import coverage_curve
from rulelearn.abstention.guarantee import certified_abstention
from rulelearn.arrays import Floats, private_rng
from rulelearn.errors import InputError
from rulelearn.rules.checksums import rules_checksum
from rulelearn.rules.deciding import NO_ANSWER
from rulelearn.rules.labelling import LabelledRows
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
    rows = fresh_rows(rule_set, X, y)
    tested = one_of_each(independent_units(rows.table.source, len(rows.y)))
    verdict = rule_set.verdict(rows.table.take(tested), background)
    guesses = np.where(verdict.answer == NO_ANSWER, np.nan, verdict.answer)
    promise = min_accuracy, confidence_level
    return sealed(rule_set, certified_on_fresh_rows(rows.y[tested], guesses, verdict.confidence, *promise))


def fresh_rows(rule_set: RuleSet, X: Any, y: Any) -> LabelledRows:
    rows = LabelledRows.of(rule_set, X, y)
    if rows.are_familiar():
        raise InputError("A certificate needs fresh rows, and the rules were learned or weighed on these.")
    return rows


def certified_on_fresh_rows(
    truth: Any, guesses: Any, confidence: Floats, min_accuracy: float, confidence_level: float
) -> Abstention:
    """With no training rows at hand, a tenth of these fix the candidate thresholds and the rest test them."""
    shuffled = private_rng().permutation(len(truth))
    reference, tested = np.split(shuffled, [min(len(truth) // 10, _MAX_REFERENCE_ROWS)])
    curve = coverage_curve(truth[tested], guesses[tested], confidence[tested])
    reference_confidence = confidence[reference] if len(reference) else np.zeros(1)
    return certified_abstention(reference_confidence, curve, min_accuracy, confidence_level)


def sealed(rule_set: RuleSet, abstention: Abstention) -> RuleSet:
    """The rules under this way of abstaining, with its certificate, if any, tied to them."""
    if abstention.certificate is not None:
        checksum = rules_checksum(rule_set.abstaining(abstention))
        abstention = replace(abstention, certificate=replace(abstention.certificate, checksum=checksum))
    return rule_set.abstaining(abstention)
