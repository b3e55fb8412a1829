"""The covering loop: add the clauses that pay for their conditions, then go over each one again."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulelearn.induction.ledgers.ledger import Entry, Ledger
from rulelearn.induction.offers import ClauseSearch, Offer
from rulelearn.induction.pricing import Pricing
from rulelearn.induction.problem import Problem

PASSES = 2
RETRIES = 1
_RETRIES_WHILE_EMPTY = 8
# An offer made some clauses ago is grown anew if it has kept less than this part of its profit.
_STILL_FRESH = 0.7
NEWPOLISH = 1
ENOUGH = 0.0
EPASSES = 0
ERETRIES = 0


@dataclass(frozen=True)
class Covering:
    problem: Problem
    ledger: Ledger
    pricing: Pricing
    labels: Sequence[int]

    def run(self) -> None:
        self._adopt_seeds()
        total = self._extend()
        self.ledger.relax()
        for _ in range(EPASSES if self.problem.in_ensemble else PASSES):
            self._take_stock()
            won = sum(map(self._revise, list(self.ledger.entries))) + self._extend()
            total += won
            if won <= ENOUGH * total and _:
                break
        if not self.problem.in_ensemble:
            self._take_stock()
            self._prune()

    def _search(self, label: int) -> ClauseSearch:
        return ClauseSearch(self.problem, self.ledger, self.pricing, label)

    @property
    def _has_room(self) -> bool:
        return len(self.ledger.entries) < self.problem.limits.max_rules

    def _accept(self, offer: Offer) -> None:
        if offer.pays:
            self.ledger.add(offer.entry)
            self.problem.space.accept(offer.entry.label, offer.entry.body)

    def _adopt_seeds(self) -> None:
        """Take the expert's clauses that have gain, as they are or repaired, the best first."""
        seeds = [(label, body) for label in self.labels for body in self.problem.seeds.get(label, ())]
        for label, body in sorted(seeds, key=lambda seed: self._search(seed[0]).offer(seed[1]), reverse=True):
            if self._has_room:
                self._accept(self._search(label).repaired(body))

    def _extend(self) -> float:
        """Add the best of the classes' offers until none pays, and return the profit."""
        won = 0.0
        offers = {label: self._fresh(label) for label in self.labels if self._has_room}
        while self._has_room and (best := max(offers.values())).pays:
            label = best.entry.label
            search = self._search(label)
            offer = search.offer(best.entry.body)
            if offer.profit > _STILL_FRESH * best.profit:
                self._accept(search.polished(offer) if NEWPOLISH else offer)
                self.ledger.settle(if_cheap=True)
                won += offer.profit
            offers[label] = self._fresh(label)
        return won

    def _fresh(self, label: int) -> Offer:
        if not self.ledger.entries and len(self.labels) <= 2:
            return self._search(label).fresh(_RETRIES_WHILE_EMPTY)
        return self._search(label).fresh(ERETRIES if self.problem.in_ensemble else RETRIES)

    def _take_stock(self) -> None:
        self.ledger.settle(if_cheap=False)
        self.pricing.adjust(self.ledger.relative_error())

    def _revise(self, entry: Entry) -> float:
        """Replace the clause by its best variant given all the others, or drop it."""
        if self.problem.limits.time_is_up:
            return 0.0
        self.ledger.remove(entry)
        search = self._search(entry.label)
        before, offer = search.offer(entry.body), search.revised(entry.body)
        self._accept(offer)
        won = max(offer.profit, 0) - max(before.profit, -1e3)
        if won > 0:
            self.ledger.settle(if_cheap=True)
        return won

    def _prune(self) -> None:
        for entry in list(self.ledger.entries):
            self.ledger.remove(entry)
            search = self._search(entry.label)
            self._accept(search.pruned(search.offer(entry.body)))
