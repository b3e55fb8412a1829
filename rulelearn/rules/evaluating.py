"""How a model, and each of its rules, does on labelled rows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Ints
from rulelearn.errors import warn
from rulelearn.rules.checking import misspellings
from rulelearn.rules.deciding import NO_ANSWER, NO_RULE, Verdict
from rulelearn.rules.labelling import LabelledRows
from rulelearn.rules.parts import Combine, Rule, RuleList
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.writing import rule_text

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

_COUNTS = ["covered", "correct", "decided", "decided_correct", "overruled"]


@dataclass(frozen=True)
class Evaluation:
    """`confusion` has a row for each true class and a column for each answer; `abstained` counts the rest.

    `rules` is indexed by rule number. `covered` and `correct` count the rows that satisfy a rule,
    `decided` and `decided_correct` those where it is the deciding rule, and `overruled` those that
    satisfy it but get another class. `overridden` rules are satisfied but never have their way.
    `unweighted` rules lack the weight they need, and took no part in the answers.
    `familiar` means that these rows shaped the model, so that its figures flatter it.
    """

    confusion: pd.DataFrame
    abstained: pd.Series
    rules: pd.DataFrame
    right_guesses: int
    overridden: tuple[int, ...]
    unweighted: tuple[int, ...]
    familiar: bool

    @property
    def n_rows(self) -> int:
        return self.n_answered + int(self.abstained.sum())

    @property
    def n_answered(self) -> int:
        return int(self.confusion.to_numpy().sum())

    @property
    def accuracy(self) -> float:
        """The share of all rows on which the best guess is right, whether or not the model abstains."""
        return self.right_guesses / self.n_rows

    @property
    def coverage(self) -> float:
        return self.n_answered / self.n_rows

    @property
    def baseline(self) -> float:
        """The accuracy of always answering these rows' commonest class."""
        return int((self.confusion.sum(axis=1) + self.abstained).max()) / self.n_rows

    @property
    def never_fired(self) -> tuple[int, ...]:
        return tuple(self.rules.index[self.rules["covered"] == 0].tolist())


def evaluate(rule_set: RuleSet, X: Any, y: Any, background: Background | None = None) -> Evaluation:
    """Judge the model on these rows. A category that looks misspelt gets a warning."""
    rows = checked_rows(rule_set, X, y)
    unweighted = tuple(rule.number for member in rule_set.lists for rule in _unweighted(member))
    model = (
        replace(rule_set, lists=tuple(map(_with_idle_weights, rule_set.lists))) if unweighted else rule_set
    )
    labels = np.array([model.decider.positions[rule.label] for rule in model.rules], dtype=np.intp)
    counts, answers, right_guesses, start = np.zeros((len(_COUNTS), len(labels)), dtype=int), [], 0, 0
    for covers in model.covers_by_batch(rows.table, background):
        truth, verdict = rows.y[start : start + covers.shape[1]], model.decider.decide(covers)
        counts += _rule_counts(covers, labels, verdict, truth)
        answers.append(model.answers(verdict))
        right_guesses += int(np.count_nonzero(verdict.answer == truth))
        start += len(truth)
    rules = _rule_frame(rule_set, counts)
    confusion, abstained = _confusion(rows, np.concatenate(answers))
    overridden = tuple(number for number in _overridden(rule_set, rules) if number not in unweighted)
    return Evaluation(confusion, abstained, rules, right_guesses, overridden, unweighted, rows.are_familiar())


def checked_rows(rule_set: RuleSet, X: Any, y: Any) -> LabelledRows:
    rows = LabelledRows.of(rule_set, X, y)
    for sentence in misspellings(rule_set, rows.table):
        warn(sentence)
    for label in rows.classes[len(rule_set.classes) :][:3]:
        warn(f"Some rows have the class {label!r}, which the rules never give.")
    return rows


def _unweighted(member: RuleList) -> list[Rule]:
    needs_weights = member.combine in (Combine.STRONGEST, Combine.SUM)
    return [rule for rule in member.rules if needs_weights and rule.weight is None and not rule.fixed]


def _with_idle_weights(member: RuleList) -> RuleList:
    idle = 0 if member.combine is Combine.SUM else 1
    rules = (replace(rule, weight=idle) if rule.weight is None else rule for rule in member.rules)
    return replace(member, rules=tuple(rules))


def _rule_counts(covers: Bools, labels: Ints, verdict: Verdict, truth: Ints) -> Ints:
    is_decided = verdict.rule != NO_RULE
    is_class = {label: (truth == label, verdict.answer != label) for label in set(labels.tolist())}
    masks = [is_class[label] for label in labels.tolist()]
    return np.array(
        [
            [np.count_nonzero(cover) for cover in covers],
            [np.count_nonzero(cover & right) for cover, (right, _) in zip(covers, masks, strict=True)],
            np.bincount(verdict.rule[is_decided], minlength=len(labels)),
            np.bincount(verdict.rule[is_decided & (verdict.answer == truth)], minlength=len(labels)),
            [np.count_nonzero(cover & lost) for cover, (_, lost) in zip(covers, masks, strict=True)],
        ],
        dtype=int,
    )


def _rule_frame(rule_set: RuleSet, counts: Ints) -> pd.DataFrame:
    columns = {
        "class": [rule.label for rule in rule_set.rules],
        **dict(zip(_COUNTS, counts, strict=True)),
        "text": [rule_text(rule, rule_set) for rule in rule_set.rules],
    }
    return pd.DataFrame(columns, pd.Index([rule.number for rule in rule_set.rules], name="rule"))


def _confusion(rows: LabelledRows, answers: Ints) -> tuple[pd.DataFrame, pd.Series]:
    size, true = len(rows.classes), pd.Index(rows.classes, name="true")
    cells = rows.y * (size + 1) + np.where(answers == NO_ANSWER, size, answers)
    counts = np.bincount(cells, minlength=size * (size + 1)).reshape(size, -1)
    return pd.DataFrame(counts[:, :-1], true, true.rename("answer")), pd.Series(counts[:, -1], true)


def _overridden(rule_set: RuleSet, rules: pd.DataFrame) -> list[int]:
    # Where points or votes add up, a rule helps its class without being the one that is named.
    adds_up = rule_set.pool is not None or rule_set.lists[0].combine is Combine.SUM
    is_idle = rules["overruled"] == rules["covered"] if adds_up else rules["decided"] == 0
    return rules.index[is_idle & (rules["covered"] > 0)].tolist()
