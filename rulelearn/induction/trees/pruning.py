"""Cutting a grown tree back. `nodes` are the root and the other split nodes, in the order of growth."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.induction.trees.gains import branch_price, information
from rulelearn.induction.trees.growing import Node
from rulelearn.induction.trees.paths import any_of

# No split need explain more of the whole entropy than this, so that a dozen examples can teach a tree.
MOST_SHARE = 0.25


def answer_at(node: Node, class_weights: Floats) -> int:
    return int((node.counts * class_weights).argmax())


def prune_flukes(nodes: list[Node], n_columns: int) -> None:
    """Keep a subtree only if its gain in log likelihood exceeds the price of its splits."""
    dearest = MOST_SHARE * float(information(nodes[0].counts))
    surplus: dict[Node, float] = defaultdict(float)
    for node in reversed(nodes):
        if node.children:
            below = sum(surplus[child] for child in node.children)
            surplus[node] = max(0, _gain(node) - min(_price(node, n_columns), dearest) + below)
            if not surplus[node]:
                node.tests, node.children = (), []


def _gain(node: Node) -> float:
    by_branch = np.column_stack([child.counts for child in node.children])
    return float(information(node.counts) - information(by_branch).sum())


def _price(node: Node, n_columns: int) -> float:
    """The nats that it takes to name the column and the cut, and a price for each branch."""
    branches = len(node.tests) * branch_price(int(np.count_nonzero(node.counts)))
    return np.log(n_columns) + node.luck + branches


def join_agreeing_leaves(nodes: list[Node], class_weights: Floats) -> None:
    """Make one leaf of the sibling leaves that give one answer, and of a split whose leaves all do."""
    for node in reversed(nodes):
        groups = defaultdict(list)
        for position, child in enumerate(node.children):
            groups[child if child.children else answer_at(child, class_weights)].append(position)
        if len(groups) < len(node.children):
            _regroup(node, sorted(groups.values(), key=max))


def _regroup(node: Node, groups: list[list[int]]) -> None:
    node.tests = tuple(any_of([node.tests[position] for position in group]) for group in groups[:-1])
    members = [[node.children[position] for position in group] for group in groups if node.tests]
    node.children = [
        group[0] if len(group) == 1 else Node(np.sum([leaf.counts for leaf in group], axis=0))
        for group in members
    ]


def cut_to_size(nodes: list[Node], max_leaves: int | None, tidy: Callable[[list[Node]], None]) -> Node:
    """The tree of as many of the first splits as leave at most `max_leaves` once `tidy` has joined some."""

    def first(n_splits: int) -> Node:
        copies = {node: replace(node) for node in nodes[:n_splits]}
        for copy in copies.values():
            copy.children = [copies.get(child) or Node(child.counts) for child in copy.children]
        tidy(list(copies.values()))
        return copies.get(nodes[0]) or Node(nodes[0].counts)

    if max_leaves is None:
        return first(len(nodes))
    return first(bisect_right(range(1, len(nodes) + 1), max_leaves, key=lambda n: _count_leaves(first(n))))


def _count_leaves(root: Node) -> int:
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return sum(not node.children for node in nodes)
