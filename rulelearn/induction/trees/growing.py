"""Growing a tree, best split first."""

from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

import numpy as np

from rulelearn.arrays import Ints
from rulelearn.induction.trees.paths import branch_conditions, narrowed
from rulelearn.induction.trees.splits import Split, Splitter
from rulelearn.logic.literals import Body, ColumnTest, count_conditions

# So many splits in a row may be no better than chance, since they can open the way for one that is.
_PATIENCE = 2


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
    def __init__(self, splitter: Splitter, max_leaves: int | None, max_conditions: int | None) -> None:
        self._splitter = splitter
        self._spare_leaves = (max_leaves or len(splitter.y)) - 1
        self._max_conditions = max_conditions or len(splitter.y)
        self._queue: list[tuple[float, int, _Bud, Split]] = []
        self._arrivals = count()

    def grow(self, rows: Ints) -> list[Node]:
        """The tree's nodes, each after its parent."""
        nodes = [Node(self._splitter.class_counts(rows))]
        self._offer(_Bud(nodes[0], rows))
        while self._queue and self._spare_leaves:
            *_, bud, split = heappop(self._queue)
            if len(split.tests) > self._spare_leaves:
                self._offer(bud)
            else:
                nodes += self._divide(bud, split)
        return nodes

    def _offer(self, bud: _Bud) -> None:
        room = min(self._spare_leaves, self._max_conditions - count_conditions(bud.path))
        split = self._splitter.best(bud.rows, room)
        if split is not None and not (self._is_weak(split) and bud.weak_run >= _PATIENCE):
            heappush(self._queue, (-split.merit, next(self._arrivals), bud, split))

    def _divide(self, bud: _Bud, split: Split) -> list[Node]:
        node = bud.node
        node.tests, node.luck = split.tests, split.luck
        node.children = [Node(self._splitter.class_counts(part)) for part in split.parts]
        self._spare_leaves -= len(split.tests)
        weak_run = bud.weak_run + 1 if self._is_weak(split) else 0
        for child, part, condition in zip(
            node.children, split.parts, branch_conditions(split.tests), strict=True
        ):
            self._offer(_Bud(child, part, narrowed(bud.path, condition), weak_run))
        return node.children

    def _is_weak(self, split: Split) -> bool:
        return self._splitter.wary and split.merit < np.log(self._splitter.n_columns)
