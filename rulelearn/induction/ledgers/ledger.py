"""What the covering loop asks of a model under construction."""

from dataclasses import dataclass
from typing import Protocol

from rulelearn.arrays import Bools, Ints
from rulelearn.induction.space import Goal
from rulelearn.logic.literals import Body


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """A clause for the class at position `label`, and the examples that it covers."""

    label: int
    body: Body
    cover: Bools


class Ledger(Protocol):
    """The clauses so far, and their loss on the examples, in nats."""

    entries: list[Entry]

    def goal(self, label: int) -> Goal:
        """What the class's next clause should cover and avoid."""

    def gain(self, entry: Entry) -> float:
        """How much the loss would fall if the clause were added."""

    def stakes(self, entry: Entry, rows: Ints) -> Goal:
        """What covering each of those rows would win or lose for a clause of this one's strength."""

    def add(self, entry: Entry) -> None: ...

    def remove(self, entry: Entry) -> None: ...

    def support(self, entry: Entry) -> int:
        """The number of examples that the clause would be printed as covering."""

    def relative_error(self) -> float:
        """The weight of the model's errors, as a share of those of always naming the largest class."""

    def relax(self) -> None:
        """Stop shunning negatives more than they deserve.

        That is right at first, when a positive that one clause misses may still be covered by the next.
        """

    def settle(self, if_cheap: bool) -> None:
        """Bring weights that depend on each other up to date."""
