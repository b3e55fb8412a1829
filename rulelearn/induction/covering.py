"""The covering loop: add the clauses that pay for their conditions, then go over each one again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import takewhile
from math import inf
from time import monotonic
from typing import NamedTuple

import numpy as np

from rulelearn.induction.growth import best, drawn, foil_gain, grown
from rulelearn.induction.ledgers.ledger import Entry, Ledger
from rulelearn.induction.problem import Limits
from rulelearn.induction.space import Goal, SearchSpace
from rulelearn.logic.literals import Body, count_conditions

T = dict(
    passes=2,
    patience=1,
    smoothing=1e-9,
    least=0.2,
    rule_price=0.0,
    regrow=1,
    swap=1,
    polish=1,
    ratio=0,
    extend=1,
    newpolish=1,
)


class Offer(NamedTuple):
    """A clause, and what it gains beyond its price."""

    profit: float
    entry: Entry


@dataclass
class Covering:
    """`prices` holds, for each class, the nats that a condition must gain."""

    space: SearchSpace
    ledger: Ledger
    prices: Sequence[float]
    limits: Limits
    rng: np.random.Generator
    stochastic: bool = False

    def run(self, labels: Sequence[int], seeds: Iterable[tuple[int, Body]] = ()) -> None:
        self._extend(labels)
        for _ in range(T["passes"]):
            self.ledger.settle()
            changed = [self._revise(entry) for entry in list(self.ledger.entries)]
            if not any(changed):
                break
            self.ledger.settle()
            self._extend(labels)
        self.ledger.settle()
        for entry in list(self.ledger.entries):
            self.ledger.remove(entry)
            offer = self._pruned(self._offer(entry.label, entry.body))
            if offer.profit > 0:
                self.ledger.add(offer.entry)

    def _extend(self, labels: Sequence[int]) -> None:
        """Add the best of the classes' offers, until none pays."""
        offers = {label: self._proposal(label) for label in labels}
        while len(self.ledger.entries) < self.limits.max_rules:
            offers = {label: offer for label, offer in offers.items() if offer.profit > 0}
            if not offers:
                return
            label = max(offers, key=lambda label: offers[label].profit)
            stale = offers[label]
            offer = self._offer(label, stale.entry.body)
            if offer.profit > 0.7 * stale.profit:
                if T["newpolish"]:
                    offer = self._polished(offer)
                self.ledger.add(offer.entry)
                self.space.accept(label, offer.entry.body)
            offers[label] = self._proposal(label)

    def _proposal(self, label: int) -> Offer:
        goal = self.ledger.goal(label)
        offer = self._best(label, self._grown(goal))
        for _ in range(T["patience"]):
            if offer.profit > 0:
                break
            shaken = goal._replace(weights=goal.weights * self.rng.exponential(size=len(goal.rows)))
            offer = self._best(label, self._grown(shaken))
        return offer

    def _grown(self, goal: Goal, start: Body = ()) -> Iterator[Body]:
        choose = partial(drawn, self.rng) if self.stochastic else best
        score = partial(foil_gain, smoothing=T["smoothing"])
        least_weight = self.limits.min_rule_rows * goal.weights.mean() if self.limits.min_rule_rows > 2 else 0
        drafts = grown(
            self.space.draft(goal, start), score, choose, T["least"] * self.prices[goal.label], least_weight
        )
        return takewhile(self._may_try, (draft.body for draft in drafts))

    def _may_try(self, body: Body) -> bool:
        return count_conditions(body) <= self.limits.max_literals and not self.limits.time_is_up

    def _best(self, label: int, bodies: Iterable[Body]) -> Offer:
        offers = [self._offer(label, body) for body in bodies]
        if not offers:
            return Offer(-inf, Entry(label, (), np.zeros(self.space.n_rows, dtype=bool)))
        if T["ratio"]:
            return self._pruned(
                max(
                    offers,
                    key=lambda o: o.profit / (len(o.entry.body) + T["ratio"]) if o.profit > 0 else o.profit,
                )
            )
        return self._pruned(max(offers, key=_profit))

    def _pruned(self, offer: Offer) -> Offer:
        """Drop conditions while that pays."""
        while True:
            wider = [
                self._offer(offer.entry.label, body)
                for body in self.space.generalisations(offer.entry.body)
                if body
            ]
            if not wider or (simpler := max(wider, key=_profit)).profit < offer.profit:
                return offer
            offer = simpler

    def _offer(self, label: int, body: Body) -> Offer:
        entry = Entry(label, body, self.space.cover(label, body))
        if np.count_nonzero(entry.cover) < self.limits.min_rule_rows:
            return Offer(-inf, entry)
        return Offer(
            self.ledger.gain(entry) - self.prices[label] * (count_conditions(body) + T["rule_price"]), entry
        )

    def _stakes(self, entry: Entry) -> Goal:
        """On the examples that fail one condition at most, as no small change reaches the others."""
        covers = (self.space.cover(entry.label, body) for body in self.space.generalisations(entry.body))
        return self.ledger.stakes(entry, reduce(np.logical_or, covers, entry.cover).nonzero()[0])

    def _polished(self, offer: Offer) -> Offer:
        body = self.space.polished(self._stakes(offer.entry), offer.entry.body)
        if body == offer.entry.body:
            return offer
        return max(self._offer(offer.entry.label, body), offer, key=_profit)

    def _revise(self, entry: Entry) -> bool:
        """Replace the clause by its best variant given all the others, or drop it."""
        label = entry.label
        self.ledger.remove(entry)
        offer = self._pruned(self._offer(label, entry.body))
        if T["swap"]:
            stakes = self._stakes(offer.entry)
            starts = [*self.space.generalisations(offer.entry.body), offer.entry.body]
            swaps = []
            for start in starts:
                draft = self.space.draft(stakes, start)
                candidates = draft.candidates()
                net = candidates.positive - candidates.negative - 1e9 * (candidates.positive == 0)
                choice = int(net.argmax())
                swaps.append((net[choice] - self.prices[label] * len(start), draft, choice))
            _, draft, choice = max(swaps, key=lambda s: s[0])
            body = draft.extended(choice).body
            if self._may_try(body):
                offer = max(offer, self._offer(label, body), key=_profit)
        if T["regrow"]:
            goal = self.ledger.goal(label)
            offer = max(offer, self._best(label, self._grown(goal)), key=_profit)
        if T["polish"]:
            offer = self._polished(offer)
        if offer.profit > 0:
            self.ledger.add(offer.entry)
        return offer.profit <= 0 or not np.array_equal(offer.entry.cover, entry.cover)


def _profit(offer: Offer) -> float:
    return offer.profit
