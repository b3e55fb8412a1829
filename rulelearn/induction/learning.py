"""FOIL, HYDRA and the scorecard: the covering loop with a ledger and a tariff each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest

import numpy as np

from rulelearn.arrays import Bools, Ints, sums_by
from rulelearn.induction.chance import could_be_chance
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

FOIL = Tariff(noise=3.0, growth=0.015)
HYDRA = Tariff(noise=1.8, growth=0.013, discount=0.7)
SCORECARD = Tariff(noise=3.0, growth=0.035, discount=0.8, per_condition=True)
# Members of an ensemble pay only these parts of the two prices, as their chance patterns cancel out.
MEMBERS_NOISE, MEMBERS_GROWTH = 0.4, 0.1


def foil(problem: Problem, labels: Sequence[int]) -> list[Entry]:
    """A list of clauses for those classes in turn, each learned on what the earlier ones leave."""
    entries: list[Entry] = []
    rest = problem
    for label in labels:
        if problem.prune:
            found = _covered(rest, Uncovered(rest.y == label, rest.weights), FOIL, [label])
            found.sort(key=partial(_accuracy, rest), reverse=True)
        else:
            found = [entry for entry in separate_and_conquer(rest, label) if _accuracy(rest, entry) >= 0.5]
        entries += found
        rest = replace(rest, weights=rest.weights * _is_uncovered(found))
    return entries if len(entries) <= problem.limits.max_rules else _most_useful(problem, entries)


def _most_useful(problem: Problem, entries: list[Entry]) -> list[Entry]:
    """As many of a list's clauses as the limit allows, picked one by one for the most right answers."""
    default = len(entries)
    labels = np.array([*(entry.label for entry in entries), -1])
    deciding = np.full(len(problem.y), default)

    def with_clause(at: int) -> Ints:
        return np.minimum(deciding, np.where(entries[at].cover, at, default))

    def right_with(at: int) -> float:
        answers = labels.take(with_clause(at))
        left = sums_by(problem.y, problem.weights * (answers < 0), problem.n_classes)
        return float(problem.weights @ (answers == problem.y) + left.max())

    unused = list(range(default))
    for _ in range(int(problem.limits.max_rules)):
        unused.remove(best := max(unused, key=right_with))
        deciding = with_clause(best)
    return [entry for at, entry in enumerate(entries) if at not in unused]


def easiest_first(problem: Problem) -> list[int]:
    """The classes by the share of their examples that one clause leaves, but last the one with most left."""
    pricing, totals = Pricing(problem, FOIL), problem.class_totals
    ledgers = (Uncovered(problem.y == label, problem.weights) for label in range(problem.n_classes))
    offers = (ClauseSearch(problem, ledger, pricing, at).fresh(0) for at, ledger in enumerate(ledgers))
    left = totals - np.maximum([offer.profit for offer in offers], 0) / NATS_PER_ERROR
    return np.lexsort([(left + 1) / (totals + 1), left == left.max()]).tolist()


def commonest_left(problem: Problem, entries: Sequence[Entry], usual: int) -> int:
    """The class with most weight that no clause covers; `usual` if none has more than it."""
    left = sums_by(problem.y, problem.weights * _is_uncovered(entries), problem.n_classes)
    return usual if left[usual] == left.max() else int(left.argmax())


def hydra(problem: Problem) -> list[Entry]:
    if not problem.prune:
        return _each_class_plainly(problem, partial(ls_content, problem))
    return _covered(
        problem, Strongest(problem.y, problem.weights, problem.n_classes, problem.row_weights), HYDRA
    )


def scorecard(problem: Problem) -> list[Entry]:
    if not problem.prune:
        return _each_class_plainly(problem, lambda label: foil_gain)
    return _covered(problem, Summed(problem.y, problem.weights, problem.n_classes), SCORECARD)


def _covered(problem: Problem, ledger: Ledger, tariff: Tariff, labels: Sequence[int] = ()) -> list[Entry]:
    if problem.in_ensemble:
        tariff = replace(tariff, noise=MEMBERS_NOISE * tariff.noise, growth=MEMBERS_GROWTH * tariff.growth)
    Covering(problem, ledger, Pricing(problem, tariff), labels or problem.labels).run()
    is_trusted = problem.in_ensemble or problem.seeds
    return [] if not is_trusted and could_be_chance(problem, ledger) else ledger.entries


def _each_class_plainly(problem: Problem, score_for: Callable[[int], Score]) -> list[Entry]:
    """Under a limit on rules, the classes take turns."""
    by_class = [separate_and_conquer(problem, label, score_for(label)) for label in problem.labels]
    entries = [entry for entry in chain(*zip_longest(*by_class)) if entry is not None]
    return entries[: int(min(problem.limits.max_rules, len(entries)))]


def _is_uncovered(entries: Sequence[Entry]) -> Bools | np.bool_:
    return ~np.any([entry.cover for entry in entries], axis=0)


def _accuracy(problem: Problem, entry: Entry) -> float:
    rows = entry.cover.nonzero()[0]
    weights = problem.weights.take(rows)
    return float((weights @ (problem.y.take(rows) == entry.label) + 1) / (weights.sum() + 2))
