"""ID3: a decision tree grown by information gain."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from rulelearn.arrays import Bools, Ints
from rulelearn.errors import InputError
from rulelearn.induction.trees.growing import Grower, Node
from rulelearn.induction.trees.pruning import answer_at, cut_to_size, join_agreeing_leaves, prune_flukes
from rulelearn.induction.trees.splits import Splitter
from rulelearn.induction.trees.tree import Tree, walk
from rulelearn.learners.base import TrainingSet
from rulelearn.learners.rule_learner import RuleLearner, assemble, warn_of_no_rules
from rulelearn.learners.settings import check_choice, check_number, random_state_of
from rulelearn.logic.literals import Body
from rulelearn.rules.parts import Combine, Evidence, Rule, RuleList
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.weighing import weighed


class ID3Classifier(RuleLearner):
    """A decision tree with a branch for each category and thresholds on numbers.

    `rules_` has a rule for each leaf, and `print(model.tree_)` shows the same model as a tree. A class's
    probability at a leaf is (Ni + 1) / (N + k). Each split's last branch takes missing and unseen values.

    Parameters
    ----------
    max_rules : most leaves. The splits with the most gain are made first.
    max_literals : most conditions in a leaf's rule.
    min_rule_rows : fewest training rows at a leaf; by default 2, or 1 with `prune=False`.
    prune : keep only the splits that chance does not explain and that change an answer.
        False gives the plain algorithm, which splits until the leaves are pure.
    leaf_holdout : a share of the rows to keep out of growing. The leaves' counts then come from
        those rows alone, which gives unbiased probabilities and a less accurate tree.
    class_weight : a dict from class to weight, or "balanced".
    random_state : draws the rows of `leaf_holdout`.
    """

    def __init__(
        self,
        *,
        max_rules: int | None = None,
        max_literals: int | None = None,
        min_rule_rows: int | None = None,
        prune: bool = True,
        leaf_holdout: float | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        random_state: Any = 0,
    ) -> None:
        self.max_rules = max_rules
        self.max_literals = max_literals
        self.min_rule_rows = min_rule_rows
        self.prune = prune
        self.leaf_holdout = leaf_holdout
        self.class_weight = class_weight
        self.random_state = random_state

    def _learn(self, training: TrainingSet) -> None:
        self._check_settings()
        is_held_out = self._held_out(training.y)
        root = self._grown(training, np.flatnonzero(~is_held_out))
        steps = list(walk(root))
        leaves = tuple(_leaf_rule(training, path, node) for branch, path, node in steps if branch.is_leaf)
        whole = _leaf_rule(training, (), root)
        rule_list = RuleList(leaves, Combine.TREE, whole.label, None if leaves else whole.class_counts)
        self.rules_ = assemble(training, [rule_list])
        if is_held_out.any():
            self.rules_ = _recounted(self.rules_, training, np.flatnonzero(is_held_out))
        self.tree_ = Tree(tuple(branch for branch, _, _ in steps), self.rules_.rules)

    def _check_settings(self) -> None:
        for name in ("max_rules", "max_literals", "min_rule_rows"):
            check_number(name, getattr(self, name), minimum=1, optional=True)
        check_choice("prune", self.prune, (True, False))
        share = self.leaf_holdout
        if share is not None and not (isinstance(share, Real) and 0 < share < 1):
            raise InputError(f"leaf_holdout must be a share of the rows between 0 and 1, not {share!r}.")

    def _held_out(self, y: Ints) -> Bools:
        """The same share of every class, rounded down, so that each keeps a row to learn from."""
        if self.leaf_holdout is None:
            return np.zeros(len(y), dtype=bool)
        shuffled = np.lexsort((random_state_of(self.random_state).random(len(y)), y))
        counts = np.bincount(y)
        rank_in_class = shuffled.argsort() - (counts.cumsum() - counts)[y]
        is_held_out = rank_in_class + 1 <= self.leaf_holdout * counts[y]
        if not is_held_out.any():
            raise InputError(f"leaf_holdout={self.leaf_holdout} of {len(y)} rows holds out none. Raise it.")
        return is_held_out

    def _grown(self, training: TrainingSet, rows: Ints) -> Node:
        min_rows = self.min_rule_rows or (2 if self.prune else 1)
        splitter = Splitter(
            training.table, training.columns, training.y, training.class_weights, min_rows, wary=self.prune
        )
        nodes = Grower(splitter, self.max_rules, self.max_literals).grow(rows)
        if self.max_rules == 1:
            return _only_leaf(nodes[0], "max_rules=1 leaves no room for a split")
        if not nodes[0].children:
            return _only_leaf(nodes[0], f"no column divides the rows into parts of {min_rows} or more")
        return (
            self._pruned(nodes, training)
            if self.prune
            else cut_to_size(nodes, self.max_rules, tidy=lambda _: None)
        )

    def _pruned(self, nodes: list[Node], training: TrainingSet) -> Node:
        prune_flukes(nodes, len(training.columns))
        if not nodes[0].children:
            return _only_leaf(nodes[0], "no split does better than chance. Add rows, or set prune=False")
        root = cut_to_size(
            nodes, self.max_rules, partial(join_agreeing_leaves, class_weights=training.class_weights)
        )
        remedy = "class_weight='balanced'" + (" or a higher max_rules" if self.max_rules else "")
        return (
            root
            if root.children
            else _only_leaf(root, f"one class is the likeliest at every leaf. Try {remedy}")
        )


def _only_leaf(root: Node, reason: str) -> Node:
    warn_of_no_rules(reason)
    return root


def _leaf_rule(training: TrainingSet, path: Body, node: Node) -> Rule:
    label = training.classes[answer_at(node, training.class_weights)]
    counts = {
        training.classes[position]: int(node.counts[position]) for position in np.flatnonzero(node.counts)
    }
    return Rule(label, path, covered=sum(counts.values()), correct=counts[label], class_counts=counts)


def _recounted(rule_set: RuleSet, training: TrainingSet, rows: Ints) -> RuleSet:
    y, covers = training.y[rows], rule_set.covers(training.table.take(rows)).T
    counted = weighed(rule_set.lists[0], covers, y, training.classes, training.class_weights)
    counts = np.bincount(y, minlength=len(training.classes)).tolist()
    evidence = replace(
        rule_set.evidence or Evidence({}),
        class_counts=dict(zip(training.classes, counts, strict=True)),
        held_out=True,
    )
    return replace(rule_set, lists=(counted,), evidence=evidence)
