"""FOIL, HYDRA and the scorecard: the covering loop with a ledger and a tariff each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest

import numpy as np

from rulelearn.induction.covering import Covering
from rulelearn.induction.growth import Score, foil_gain
from rulelearn.induction.ledgers.ledger import Entry, Ledger
from rulelearn.induction.ledgers.strongest import Strongest
from rulelearn.induction.ledgers.summed import Summed
from rulelearn.induction.ledgers.uncovered import NATS_PER_ERROR, Uncovered
from rulelearn.induction.offers import ClauseSearch
from rulelearn.induction.plain import ls_content, separate_and_conquer
from rulelearn.induction.pricing import Pricing, Tariff
from rulelearn.induction.problem import Problem

FOIL = Tariff(noise=2.5, growth=0.025)
HYDRA = Tariff(noise=1.8, growth=0.02, discount=0.7)
SCORECARD = Tariff(noise=2.6, growth=0.025, discount=0.8, per_condition=True)
# Members of an ensemble pay only these parts of the two prices, as their chance patterns cancel out.
MEMBERS_NOISE, MEMBERS_GROWTH = 0.5, 0.1


def foil(problem: Problem, labels: Sequence[int]) -> list[Entry]:
    """A list of clauses for those classes in turn, each learned on what the earlier ones leave."""
    entries: list[Entry] = []
    for label in labels:
        if problem.prune:
            found = _covered(problem, Uncovered(problem.y == label, problem.weights), FOIL, [label])
            found.sort(key=partial(_accuracy, problem), reverse=True)
        else:
            found = [
                entry for entry in separate_and_conquer(problem, label) if _accuracy(problem, entry) >= 0.5
            ]
        entries += found
        is_left = ~np.any([entry.cover for entry in found], axis=0)
        limits = replace(problem.limits, max_rules=problem.limits.max_rules - len(found))
        problem = replace(problem, weights=problem.weights * is_left, limits=limits)
    return entries


def easiest_first(problem: Problem) -> list[int]:
    """The classes by the share of their examples that one clause leaves. The hardest is the default."""
    pricing, totals = Pricing(problem, FOIL), problem.class_totals

    def left_over(label: int) -> float:
        search = ClauseSearch(problem, Uncovered(problem.y == label, problem.weights), pricing, label)
        return 1 - max(search.fresh(retries=0).profit, 0) / NATS_PER_ERROR / (totals[label] + 1)

    return sorted(range(problem.n_classes), key=left_over)


def hydra(problem: Problem) -> list[Entry]:
    if not problem.prune:
        return _each_class_plainly(problem, partial(ls_content, problem))
    return _covered(problem, Strongest(problem.y, problem.weights, problem.n_classes), HYDRA)


def scorecard(problem: Problem) -> list[Entry]:
    if not problem.prune:
        return _each_class_plainly(problem, lambda label: foil_gain)
    return _covered(problem, Summed(problem.y, problem.weights, problem.n_classes), SCORECARD)


def _covered(problem: Problem, ledger: Ledger, tariff: Tariff, labels: Sequence[int] = ()) -> list[Entry]:
    if problem.in_ensemble:
        tariff = replace(tariff, noise=MEMBERS_NOISE * tariff.noise, growth=MEMBERS_GROWTH * tariff.growth)
    Covering(problem, ledger, Pricing(problem, tariff), labels or range(problem.n_classes)).run()
    return ledger.entries


def _each_class_plainly(problem: Problem, score_for: Callable[[int], Score]) -> list[Entry]:
    """Under a limit on rules, the classes take turns."""
    by_class = [separate_and_conquer(problem, label, score_for(label)) for label in range(problem.n_classes)]
    entries = [entry for entry in chain(*zip_longest(*by_class)) if entry is not None]
    return entries[: int(min(problem.limits.max_rules, len(entries)))]


def _accuracy(problem: Problem, entry: Entry) -> float:
    rows = entry.cover.nonzero()[0]
    weights = problem.weights.take(rows)
    return float((weights @ (problem.y.take(rows) == entry.label) + 1) / (weights.sum() + 2))
