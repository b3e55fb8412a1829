"""Growing a tree, best split first."""

from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

import numpy as np

from rulelearn.arrays import Ints
from rulelearn.induction.trees.gains import information
from rulelearn.induction.trees.paths import branch_conditions, narrowed
from rulelearn.induction.trees.splits import Split, Splitter
from rulelearn.logic.literals import Body, ColumnTest, count_conditions

# So many splits in a row may be no better than chance, since they can open the way for one that is.
_PATIENCE = 2
_PATIENT_SHARE = 0.002  # but only at a node with this share of all the information


@dataclass(eq=False)
class Node:
    """Training rows by class and, unless it is a leaf, a child for each test and one for other rows."""

    counts: Ints
    tests: tuple[ColumnTest, ...] = ()
    children: list["Node"] = field(default_factory=list)
    luck: float = 0


@dataclass(frozen=True)
class _Bud:
    """A leaf that may yet be split. `weak_run` counts the splits just above it that had no merit."""

    node: Node
    rows: Ints
    path: Body = ()
    weak_run: int = 0


class Grower:
    """No split gets more than `max_branches`, and no leaf's rule more than `max_conditions`."""

    def __init__(self, splitter: Splitter, max_branches: int | None, max_conditions: int | None) -> None:
        self._splitter = splitter
        self._max_tests = (max_branches or len(splitter.y)) - 1
        self._max_conditions = max_conditions or len(splitter.y)
        # The merit that the best of so many columns has by chance. The plain algorithm takes any.
        self._chance = np.log(max(splitter.n_columns, 1)) if splitter.wary else -np.inf
        self._worth_patience = information(np.bincount(splitter.y)) * _PATIENT_SHARE
        self._queue: list[tuple[float, int, _Bud, Split]] = []
        self._arrivals = count()

    def grow(self, rows: Ints) -> list[Node]:
        """The root and then the other nodes that were split, in that order."""
        root, divided = Node(self._splitter.class_counts(rows)), []
        self._offer(_Bud(root, rows))
        while self._queue:
            *_, bud, split = heappop(self._queue)
            self._divide(bud, split)
            divided.append(bud.node)
        return divided or [root]

    def _offer(self, bud: _Bud) -> None:
        room = min(self._max_tests, self._max_conditions - count_conditions(bud.path))
        left_to_gain = information(bud.node.counts)
        is_patient = bud.weak_run < _PATIENCE and left_to_gain > self._worth_patience
        if left_to_gain > self._chance and (
            split := self._splitter.best(bud.rows, room, -np.inf if is_patient else self._chance)
        ):
            heappush(self._queue, (-split.merit, next(self._arrivals), bud, split))

    def _divide(self, bud: _Bud, split: Split) -> None:
        node = bud.node
        node.tests, node.luck = split.tests, split.luck
        node.children = [Node(self._splitter.class_counts(part)) for part in split.parts]
        weak_run = bud.weak_run + 1 if split.merit < self._chance else 0
        for child, part, condition in zip(
            node.children, split.parts, branch_conditions(split.tests), strict=True
        ):
            self._offer(_Bud(child, part, narrowed(bud.path, condition), weak_run))
