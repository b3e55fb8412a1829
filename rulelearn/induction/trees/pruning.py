"""Cutting a grown tree back to the splits that chance does not explain and that change an answer."""

from collections import defaultdict

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.induction.trees.gains import branch_price, information
from rulelearn.induction.trees.growing import Node
from rulelearn.induction.trees.paths import any_of


def answer_at(node: Node, class_weights: Floats) -> int:
    return int((node.counts * class_weights).argmax())


def prune_flukes(nodes: list[Node], n_columns: int) -> None:
    """Keep a subtree only if its gain in log likelihood exceeds the price of its splits."""
    surplus: dict[Node, float] = defaultdict(float)
    for node in reversed(nodes):
        if node.children:
            below = sum(surplus[child] for child in node.children)
            surplus[node] = max(0, _gain(node) - _price(node, n_columns) + below)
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
