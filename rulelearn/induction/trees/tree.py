"""A finished tree, as rules and as an outline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulelearn.induction.trees.growing import Node
from rulelearn.induction.trees.paths import branch_conditions, narrowed
from rulelearn.logic.literals import Body, Literal
from rulelearn.logic.printing import literal_text
from rulelearn.rules.parts import Rule


class Branch(NamedTuple):
    depth: int
    condition: Literal
    is_leaf: bool


@dataclass(frozen=True)
class Tree:
    """`str()` gives an outline of the tree. Each leaf shows its rule's number and counts."""

    branches: tuple[Branch, ...]
    leaves: tuple[Rule, ...]

    def __str__(self) -> str:
        leaves = iter(self.leaves)
        lines = [
            "|   " * depth + literal_text(condition) + (_leaf_text(next(leaves)) if is_leaf else "")
            for depth, condition, is_leaf in self.branches
        ]
        return "\n".join(lines) or "(no split)"

    def __repr__(self) -> str:
        return f"<Tree of {len(self.leaves)} leaves>"


def walk(root: Node) -> Iterator[tuple[Branch, Body, Node]]:
    """Depth first, each branch with its whole path and the node that it leads to."""
    pending = _branches(root, (), 0)
    while pending:
        branch, path, node = pending.pop()
        yield branch, path, node
        pending += _branches(node, path, branch.depth + 1)


def _branches(node: Node, path: Body, depth: int) -> list[tuple[Branch, Body, Node]]:
    conditions: Sequence[Literal] = branch_conditions(node.tests) if node.tests else ()
    return [
        (Branch(depth, condition, not child.children), narrowed(path, condition), child)
        for condition, child in zip(conditions, node.children, strict=True)
    ][::-1]


def _leaf_text(rule: Rule) -> str:
    return f": {rule.label}  [rule {rule.number}, {rule.correct} of {rule.covered}]"
