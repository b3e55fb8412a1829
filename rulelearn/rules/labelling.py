"""Labelled rows, in a model's own terms."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Ints
from rulelearn.data.tables.reading.spelling import find_spelling
from rulelearn.data.tables.schema import category_text
from rulelearn.data.tables.table import Table, as_table
from rulelearn.errors import InputError, suggestion, warn
from rulelearn.rules.fingerprints import recognises
from rulelearn.rules.parts import Label, other_than
from rulelearn.rules.rule_set import RuleSet

TRUTH_WORDS = dict.fromkeys(("true", "1", "yes", "pos", "positive", "+"), True)
TRUTH_WORDS |= dict.fromkeys(("false", "0", "no", "neg", "negative", "-"), False)
# Evidence.fingerprint is that of the training rows and, after this mark, that of the latest update's.
UPDATE_MARK = "."


@dataclass(frozen=True)
class LabelledRows:
    """`y` holds positions in `classes`: the model's, in its order, and then any that only the rows have.

    Where the model says "not that class" and the rows have one other label, `classes` has that label.
    """

    rule_set: RuleSet
    table: Table
    y: Ints
    classes: tuple[Label, ...]

    @classmethod
    def of(cls, rule_set: RuleSet, X: Any, y: Any) -> "LabelledRows":
        table = as_table(X)
        labels = y if isinstance(y, pd.Series) else pd.Series(np.ravel(np.asarray(y, dtype=object)))
        if len(labels) != table.n_rows:
            raise InputError(f"X has {table.n_rows} rows but y has {len(labels)}.")
        codes, found = factorised_labels(labels)
        if not found:
            raise InputError("There are no rows with a label to judge the rules on.")
        if unlabelled := np.count_nonzero(codes < 0):
            warn(f"{unlabelled:,} of {len(codes):,} rows have no label and were left out.")
            table, codes = table.take(np.flatnonzero(codes >= 0)), codes[codes >= 0]
        positions, classes = _placed(found, rule_set.classes, labels.name)
        return cls(rule_set, table, np.array(positions)[codes], classes)

    @property
    def class_counts(self) -> dict[Label, int]:
        return dict(zip(self.classes, np.bincount(self.y, minlength=len(self.classes)).tolist(), strict=True))

    def were_learned_from(self) -> bool:
        evidence = self.rule_set.evidence
        if evidence is None:
            return False
        if not evidence.fingerprint:
            return not evidence.held_out and evidence.class_counts == self.class_counts
        return self._match(evidence.fingerprint.partition(UPDATE_MARK)[0])

    def are_familiar(self) -> bool:
        """Whether the rules were learned from these rows, or their numbers were computed from them."""
        latest = (
            self.rule_set.evidence.fingerprint.partition(UPDATE_MARK)[2] if self.rule_set.evidence else ""
        )
        return self.were_learned_from() or self._match(latest)

    def _match(self, fingerprint: str) -> bool:
        return recognises(fingerprint, self.table, self.y, self.classes)


def factorised_labels(labels: pd.Series) -> tuple[Ints, list[Any]]:
    """Each row's position among the distinct labels, or -1 without one, and those as Python's own values."""
    codes, distinct = pd.factorize(labels)
    return codes, [label.item() if isinstance(label, np.generic) else label for label in distinct.tolist()]


def has_seen(rule_set: RuleSet, X: Any, y: Any) -> bool:
    """Whether these rows shaped the rules or their numbers, so that a score on them would flatter."""
    return LabelledRows.of(rule_set, X, y).are_familiar()


def is_affirmative(label: Label, target: str) -> bool:
    """Whether the label says that the target holds, as True, yes, pos and the target's own name do."""
    return label == target or TRUTH_WORDS.get(category_text(label).casefold(), False)


def _placed(
    found: list[Label], known: tuple[Label, ...], target: object
) -> tuple[list[int], tuple[Label, ...]]:
    """Each found label's position, and the classes that those refer to."""
    by_text = {category_text(label): position for position, label in enumerate(known)}
    by_truth = _truth_positions(known, target)
    positions = {}
    for label in found:
        text = find_spelling(category_text(label), by_text)
        positions[label] = (
            by_text[text] if text is not None else by_truth.get(category_text(label).casefold())
        )
    strays = [label for label, position in positions.items() if position is None]
    is_one_sided = known[1:] == (f"not {known[0]}",)
    if len(strays) == len(found) and not (is_one_sided and len(found) == 1):
        raise InputError(
            f"The rules are about {', '.join(map(repr, known[:5]))}, but the rows have no such class: "
            f"the first is {found[0]!r}.{suggestion(known[0], found) or ' Is the target column right?'}"
        )
    if is_one_sided:
        other = strays[0] if len(strays) == 1 and 1 not in positions.values() else other_than(known[0])
        return [1 if position is None else position for position in positions.values()], (known[0], other)
    added = {label: position for position, label in enumerate(strays, start=len(known))}
    return [added[label] if at is None else at for label, at in positions.items()], (*known, *strays)


def _truth_positions(known: tuple[Label, ...], target: object) -> dict[str, int]:
    """Where yes and no belong, if the classes are True and False or one has the target's name."""
    affirmed = [position for position, label in enumerate(known) if label is True or label == target]
    if len(known) != 2 or not affirmed:
        return {}
    return {word: affirmed[0] if truth else 1 - affirmed[0] for word, truth in TRUTH_WORDS.items()}
