"""The search for one class's most profitable clause, while the rest of the model stands still."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from math import inf

import numpy as np

from rulelearn.induction.growth import Grower
from rulelearn.induction.ledgers.ledger import Entry, Ledger
from rulelearn.induction.pricing import Pricing
from rulelearn.induction.problem import Problem
from rulelearn.induction.space import Goal
from rulelearn.logic.literals import Body

# Growth stops at a literal that gains less than this part of its price.
LEAST_GAIN = 0.3


@dataclass(frozen=True, order=True, slots=True)
class Offer:
    """A clause, and what it gains beyond its price. Offers compare by that profit."""

    profit: float
    entry: Entry = field(compare=False)

    @property
    def pays(self) -> bool:
        return self.profit > 0


class ClauseSearch:
    """With `per_condition`, an offer's profit is divided by its number of conditions."""

    def __init__(
        self, problem: Problem, ledger: Ledger, pricing: Pricing, label: int, per_condition: bool = False
    ) -> None:
        self._problem, self._space, self._ledger, self._pricing = problem, problem.space, ledger, pricing
        self._label, self._price = label, pricing.of_condition[label]
        self._per_condition = per_condition
        self._offers: dict[Body, Offer] = {}

    def offer(self, body: Body) -> Offer:
        if body not in self._offers:
            entry = Entry(self._label, body, self._space.cover(self._label, body))
            self._offers[body] = Offer(self._profit(entry), entry)
        return self._offers[body]

    def fresh(self, retries: int) -> Offer:
        """A new clause. If the greedy one does not pay, others are tried with literals drawn at random."""
        offer = self._grown((), self._problem.stochastic)
        if retries and offer.entry.body and not offer.pays:  # a pattern may be narrower than a bin
            offer = self._pruned(self._adjusted(offer))
        for _ in range(retries):
            if not offer.pays:
                offer = self._grown((), stochastic=True)
        return offer

    def revised(self, body: Body) -> Offer:
        """The best of the clause as it is, widened, and with its weakest condition replaced."""
        offer = self.trimmed(body)
        if wider := self._wider(offer):
            offer = max(offer, self._grown(max(wider).entry.body, self._problem.stochastic))
        return self._polished(offer)

    def repaired(self, seed: Body) -> Offer:
        """The best of an expert's clause as it is, widened and narrowed."""
        offer = self.trimmed(seed)
        return max(offer, self._grown(offer.entry.body, self._problem.stochastic))

    def trimmed(self, body: Body) -> Offer:
        return self._pruned(self.offer(body))

    def _pruned(self, offer: Offer) -> Offer:
        """Drop conditions while that loses no profit."""
        while (wider := self._wider(offer)) and not max(wider) < offer:
            offer = max(wider)
        return offer

    def _polished(self, offer: Offer) -> Offer:
        """A value nearer the middle of the plausible ones is worth a little profit, but not an expert's."""
        if offer.profit < -self._price:
            return offer
        seeds = self._problem.seeds.get(self._label, ())
        leeway = 0 if any(part in seed for seed in seeds for part in offer.entry.body) else self._price
        adjusted = self._adjusted(offer)
        return adjusted if adjusted.profit > max(offer.profit - leeway, 0) else offer

    def _adjusted(self, offer: Offer) -> Offer:
        return self.offer(self._space.polished(self._stakes(offer.entry), offer.entry.body))

    @cached_property
    def _goal(self) -> Goal:
        return self._ledger.goal(self._label)

    def _profit(self, entry: Entry) -> float:
        if not entry.body or not self._problem.allows(entry.body):
            return -inf
        min_rows = self._problem.limits.min_rule_rows
        if min_rows > 1 and self._ledger.support(entry) < min_rows:
            return -inf
        profit = self._ledger.gain(entry) - self._pricing.of_body(self._label, entry.body)
        return profit / self._space.n_conditions(entry.body) if self._per_condition else profit

    def _grown(self, start: Body, stochastic: bool) -> Offer:
        grower = Grower(
            self._problem, price=self._price, least_gain=LEAST_GAIN * self._price, stochastic=stochastic
        )
        path = list(grower.grown(self._goal, start))
        return self._pruned(self._peak(reversed(path))) if path else self.offer(start)

    def _peak(self, narrowest_first: Iterable[Body]) -> Offer:
        """Wide clauses are the slowest to judge, so stop once a paying one has been passed."""
        best = self.offer(())
        for offer in map(self.offer, narrowest_first):
            if best.pays and offer < best:
                break
            best = max(offer, best)
        return best

    def _wider(self, offer: Offer) -> list[Offer]:
        return [self.offer(body) for body in self._space.generalisations(offer.entry.body) if body]

    def _stakes(self, entry: Entry) -> Goal:
        """On the examples that fail one condition at most, as no adjustment reaches the others."""
        covers = (self._space.cover(self._label, body) for body in self._space.generalisations(entry.body))
        stakes = self._ledger.stakes(entry, reduce(np.logical_or, covers, entry.cover).nonzero()[0])
        return stakes._replace(weights=stakes.weights / self._price)
