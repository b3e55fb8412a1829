"""Telling a pattern from what a search finds in any labels."""

import numpy as np

from rulelearn.induction.ledgers.ledger import Entry, Ledger
from rulelearn.induction.problem import Problem
from rulelearn.induction.space import NATS_PER_COST
from rulelearn.induction.trees.gains import information

# A model that leaves less than this share of the baseline's errors is believed, however few the examples.
_CONVINCING = 1 / 3
# Neighbouring thresholds are nearly the same test, so the choice is narrower than their number says.
_INDEPENDENT = 0.85


def likelihood_ratio(positive: float, negative: float, all_positive: float, all_negative: float) -> float:
    """Half the G statistic of a clause's two-by-two table: what it says about the class, in nats."""
    table = np.array([[positive, all_positive - positive], [negative, all_negative - negative]]).clip(0)
    return float(information(table.sum(axis=1)) - information(table).sum())


def could_be_chance(problem: Problem, ledger: Ledger) -> bool:
    """Whether no clause is significant, given the number of others that it was picked from."""
    is_significant = (_surplus(problem, entry) > 0 for entry in ledger.entries)
    return not any(is_significant) and ledger.relative_error() > _CONVINCING


def _surplus(problem: Problem, entry: Entry) -> float:
    inside = problem.weights * (problem.y == entry.label)
    outside = problem.weights - inside
    counts = inside @ entry.cover, outside @ entry.cover, inside.sum(), outside.sum()
    evidence = likelihood_ratio(*map(float, counts))
    return evidence - _INDEPENDENT * NATS_PER_COST * problem.space.cost(entry.body)
