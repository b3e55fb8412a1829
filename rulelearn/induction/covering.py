"""The covering loop: add the clauses that pay for their conditions, then go over each one again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rulelearn.induction.ledgers.ledger import Ledger
from rulelearn.induction.offers import ClauseSearch, Offer
from rulelearn.induction.pricing import Pricing
from rulelearn.induction.problem import Problem
from rulelearn.logic.literals import Body

RETRIES = 2
_RETRIES_WHILE_EMPTY = 8
# An offer made some clauses ago is grown anew if it has kept less than this part of its profit.
_STILL_FRESH = 0.7


@dataclass(frozen=True)
class Covering:
    problem: Problem
    ledger: Ledger
    pricing: Pricing
    labels: Sequence[int]

    def run(self) -> None:
        self._adopt_seeds()
        self._extend(retries=0)
        self.ledger.relax()
        if self.problem.in_ensemble:
            self._extend(retries=0)
            return
        self._go_over(ClauseSearch.revised)
        revised = {entry.body for entry in self.ledger.entries}
        self._extend(RETRIES)
        self._go_over(lambda search, body: search.trimmed(body) if body in revised else search.revised(body))

    def _search(self, label: int, per_condition: bool = False) -> ClauseSearch:
        return ClauseSearch(self.problem, self.ledger, self.pricing, label, per_condition)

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

    def _extend(self, retries: int) -> None:
        """Add the best of the classes' offers until none pays."""
        offers = {label: self._fresh(label, retries) for label in self.labels if self._has_room}
        while self._has_room and (best := max(offers.values())).pays:
            label = best.entry.label
            offer = self._search(label, self.pricing.tariff.per_condition).offer(best.entry.body)
            if offer.profit > _STILL_FRESH * best.profit:
                self._accept(offer)
                self._note_change()
            offers[label] = self._fresh(label, retries)

    def _fresh(self, label: int, retries: int) -> Offer:
        if not self.ledger.entries and len(self.labels) <= 2:
            retries = _RETRIES_WHILE_EMPTY
        return self._search(label, self.pricing.tariff.per_condition).fresh(retries)

    def _note_change(self, is_last: bool = False) -> None:
        self.ledger.settle(if_cheap=not is_last)
        self.pricing.note_size(sum(len(entry.body) for entry in self.ledger.entries))

    def _go_over(self, improved: Callable[[ClauseSearch, Body], Offer]) -> None:
        """Replace each clause by its best variant given all the others, or drop it."""
        self.pricing.note_errors(self.ledger.relative_error())
        self._note_change(is_last=True)
        for entry in list(self.ledger.entries):
            if self.problem.limits.time_is_up:
                return
            self.ledger.remove(entry)
            offer = improved(self._search(entry.label), entry.body)
            self._accept(offer)
            if not offer.pays or offer.entry.body != entry.body:
                self._note_change()
