"""What the covering loop asks of a search space. Tables and relations each provide one."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.logic.literals import Body
from rulelearn.rules.parts import Label, Rule

# The log of the number of tests that a condition of cost 1 is picked from.
NATS_PER_COST = 5
# Adding and subtracting this leaves weights on a grid where sums are exact, so that ties are ties.
GRID = 2.0**32


class Goal(NamedTuple):
    """What a clause is grown for: to keep the positive examples among `rows` and shed the others.

    `label` is the class's position. `rows` ascend; `is_positive` and `weights` run beside them.
    """

    label: int
    rows: Ints
    is_positive: Bools
    weights: Floats


class Candidates(NamedTuple):
    """For each way to extend a clause: the weight of positives and of negatives that it keeps.

    `size` is the cost of the conditions that it adds, where one is usual. Candidates that differ only
    in a value share a number in `family`, which is less than the number of candidates.
    """

    positive: Floats
    negative: Floats
    size: Floats | None = None
    family: Ints | None = None


class Draft(Protocol):
    """A clause being grown, with the weight of the goal's positives and negatives that it covers."""

    @property
    def body(self) -> Body: ...

    @property
    def positive(self) -> float: ...

    @property
    def negative(self) -> float: ...

    def candidates(self) -> Candidates:
        """Every extension, counted at once. One may add several literals, as a look-ahead does."""

    def extended(self, choice: int) -> "Draft":
        """The clause with that candidate added. This draft stays usable."""


class SearchSpace(Protocol):
    """The loop takes a body as a tuple of hashable parts, and never looks inside one."""

    def draft(self, goal: Goal, body: Body = ()) -> Draft:
        """A clause to grow, starting from `body`."""

    def cover(self, label: int, body: Body) -> Bools:
        """The examples that the body covers, as a clause for that class."""

    def n_conditions(self, body: Body) -> int:
        """The size of the body as it will be printed."""

    def cost(self, body: Body) -> float:
        """Its conditions, each counted as about one: more where it was picked from among more."""

    def generalisations(self, body: Body) -> Iterator[Body]:
        """The legal bodies with one condition less, and without whatever only that one needed."""

    def polished(self, goal: Goal, body: Body) -> Body:
        """The body with its values adjusted to keep the most positive less negative weight.

        The goal's weights are in units of the price of a condition.
        """

    def adopted(self, rule: Rule) -> Iterator[Body]:
        """An expert's rule as bodies of this space: as written and, for relations, operationalised."""

    def accept(self, label: int, body: Body) -> None:
        """Note that the clause is now part of the model, which bears on recursion in later ones."""

    def restart(self) -> None:
        """Forget the accepted clauses, to begin another model."""

    def rule(self, label: Label, body: Body) -> Rule:
        """The clause as it will be printed, still without its number and counts."""
