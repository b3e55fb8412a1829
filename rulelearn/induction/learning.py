"""FOIL, HYDRA and the scorecard: the covering loop with a ledger each."""

from dataclasses import replace

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.induction.covering import Covering
from rulelearn.induction.ledgers.ledger import Entry, Ledger
from rulelearn.induction.ledgers.odds import Strongest, Summed
from rulelearn.induction.ledgers.uncovered import Uncovered
from rulelearn.induction.problem import Problem

P = dict(foil=4.0, hydra=2.5, score=2.5, share=3e-4, tiny=8)


def foil(problem: Problem, order: list[int]) -> list[Entry]:
    """A list of clauses for the classes in that order, each learned on what the earlier ones leave."""
    entries: list[Entry] = []
    weights = problem.weights
    prices = _prices(problem, P["foil"])
    for label in order:
        ledger = Uncovered(problem.y == label, weights)
        limits = replace(problem.limits, max_rules=problem.limits.max_rules - len(entries))
        _cover(replace(problem, limits=limits), ledger, prices, [label])
        entries += sorted(ledger.entries, key=lambda entry: -_accuracy(entry, problem, weights))
        weights = weights * ledger.open
    return entries


def hydra(problem: Problem) -> list[Entry]:
    ledger = Strongest(problem.y, problem.weights, problem.n_classes)
    return _cover(problem, ledger, _prices(problem, P["hydra"]), list(range(problem.n_classes)))


def scorecard(problem: Problem) -> list[Entry]:
    ledger = Summed(problem.y, problem.weights, problem.n_classes)
    return _cover(problem, ledger, _prices(problem, P["score"]), list(range(problem.n_classes)))


def _cover(problem: Problem, ledger: Ledger, prices: Floats, labels: list[int]) -> list[Entry]:
    Covering(problem.space, ledger, prices.tolist(), problem.limits, problem.rng, problem.stochastic).run(
        labels
    )
    return ledger.entries


def _prices(problem: Problem, price: float) -> Floats:
    inside = problem.class_totals + 1e-9
    outside = inside.sum() - inside
    uncertainty = inside * np.log1p(outside / inside) + outside * np.log1p(inside / outside)
    return np.minimum(np.maximum(price, P["share"] * uncertainty), uncertainty / P["tiny"])


def _accuracy(entry: Entry, problem: Problem, weights: Floats) -> float:
    covered = weights * entry.cover
    return (covered @ (problem.y == entry.label) + 1) / (covered.sum() + 2)
