"""A model as a value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table, as_table
from rulelearn.files import FilePath, write_atomically
from rulelearn.logic.literals import Clause, count_conditions
from rulelearn.rules.checksums import rules_checksum
from rulelearn.rules.deciding import NO_ANSWER, NO_RULE, Decider, Verdict
from rulelearn.rules.decisions import answers_under, decision_frame
from rulelearn.rules.matching import TableMatcher
from rulelearn.rules.parts import Abstention, Certificate, Comment, Evidence, Label, Pool, Rule, RuleList

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

# Rows are decided in batches of about this many bytes, however many rules and classes there are.
_BATCH_BYTES = 1 << 25


@dataclass(frozen=True)
class RuleSet:
    """A whole model. `str()` gives its text, which `parse_rules` reads back as the same model.

    A single model has one list and no `pool`. `columns` describes the columns that the rules test
    or, for relations, the head's arguments in order. `class_weights` multiply the per-class counts
    of FOIL and ID3. `notes` are header lines that other tools keep, such as a diabetes question.
    `background` holds the facts last learned from, and is not part of the text.
    """

    lists: tuple[RuleList, ...]
    classes: tuple[Label, ...]
    target: str = "class"
    columns: tuple[Column, ...] = ()
    pool: Pool | None = None
    class_weights: Mapping[Label, float] = field(default_factory=dict)
    evidence: Evidence | None = None
    abstention: Abstention | None = None
    notes: Mapping[str, str] = field(default_factory=dict)
    relational: bool = False
    background_rules: tuple[Clause, ...] = ()
    comments: tuple[Comment, ...] = field(default=(), compare=False)
    background: Background | None = field(default=None, compare=False, repr=False)

    @cached_property
    def decider(self) -> Decider:
        return Decider(self.lists, self.classes, self.pool, self.class_weights)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.decider.rules

    @property
    def n_rules(self) -> int:
        return len(self.rules)

    @property
    def n_literals(self) -> int:
        return sum(count_conditions(rule.body) for rule in self.rules)

    @cached_property
    def categorical(self) -> frozenset[str]:
        """The columns that are declared to hold categories of any kind."""
        return frozenset(column.name for column in self.columns if column.kind is not Kind.NUMBER)

    @property
    def certificate(self) -> Certificate | None:
        """The promise of accuracy, if there is one and the rules are still those it was made for."""
        promise = self.abstention.certificate if self.abstention else None
        return promise if promise and promise.checksum == rules_checksum(self) else None

    @cached_property
    def class_array(self) -> Any:
        return pd.Series(self.classes).to_numpy()

    def covers(self, X: Any, background: Background | None = None) -> Bools:
        """Rows by rules: whether each row satisfies each rule."""
        return np.concatenate(list(self.covers_by_batch(as_table(X), background)), axis=1).T

    def predict(self, X: Any, background: Background | None = None) -> Any:
        """The best guess for each row, or None where no rule applies and there is no default."""
        answer = self.verdict(X, background).answer
        if (answer == NO_ANSWER).any():
            return np.array([*self.classes, None], dtype=object)[answer]
        return self.class_array[answer]

    def predict_proba(self, X: Any, background: Background | None = None) -> Floats:
        return self.verdict(X, background, with_probabilities=True).probabilities()

    def confidence(self, X: Any, background: Background | None = None) -> Floats:
        return self.verdict(X, background).confidence

    def decide(self, X: Any, background: Background | None = None) -> pd.DataFrame:
        """Each row's `prediction` (missing where it abstains), `confidence`, `abstained` and `rule`."""
        table = as_table(X)
        by_cost = self.abstention is not None and self.abstention.costs is not None
        verdict = self.verdict(table, background, with_probabilities=by_cost)
        answer = self.answers(verdict)
        numbers = np.array([*(rule.number for rule in self.rules), 0])[verdict.rule]
        has_rule = (verdict.rule != NO_RULE) & ((answer == verdict.answer) | (answer == NO_ANSWER))
        return decision_frame(self.class_array, answer, verdict.confidence, numbers, has_rule, table.index)

    def verdict(
        self, X: Any, background: Background | None = None, with_probabilities: bool = False
    ) -> Verdict:
        """The best guesses as positions in `classes`, before any abstention."""
        parts, probabilities = [], []
        for covers in self.covers_by_batch(as_table(X), background):
            batch = self.decider.decide(covers)
            parts.append((batch.answer, batch.confidence, batch.rule))
            if with_probabilities:
                probabilities.append(batch.probabilities())
        answer, confidence, rule = (np.concatenate(part) for part in zip(*parts, strict=True))
        return Verdict(answer, confidence, rule, lambda: np.concatenate(probabilities))

    def answers(self, verdict: Verdict) -> Ints:
        """The verdict's guesses, with NO_ANSWER where the model abstains. A fixed rule never does."""
        answer = answers_under(self.abstention, verdict.answer, verdict.confidence, verdict.probabilities)
        is_fixed = np.array([*(rule.fixed for rule in self.rules), False])[verdict.rule]
        return np.where(is_fixed, verdict.answer, answer)

    def covers_by_batch(self, table: Table, background: Background | None) -> Iterator[Bools]:
        """Rules by rows, for one stretch of the table after another."""
        if self.relational:
            from rulelearn.rules.proving import relational_covers

            yield relational_covers(self, table, self.background if background is None else background)
            return
        columns = {column.name: column for column in self.columns}
        size = int(np.clip(_BATCH_BYTES // (self.n_rules + 32 * len(self.classes)), 4096, 65536))
        for start in range(0, max(table.n_rows, 1), size):
            batch = table if table.n_rows <= size else table.take(slice(start, start + size))
            matcher = TableMatcher(batch, columns)
            covers = np.empty((self.n_rules, batch.n_rows), dtype=bool)
            for position, rule in enumerate(self.rules):
                covers[position] = matcher.cover(rule.body)
            yield covers

    def abstaining(self, abstention: Abstention | None) -> RuleSet:
        return replace(self, abstention=abstention)

    def without_void_certificate(self) -> RuleSet:
        return self.abstaining(self.abstention and replace(self.abstention, certificate=self.certificate))

    # Printing, exports and explanations are built on this class, so they are imported when called.

    def __str__(self) -> str:
        from rulelearn.rules.writing import format_rules

        return format_rules(self)

    def __repr__(self) -> str:
        return f"<RuleSet for {self.target!r}: {self.n_rules} rules, {self.n_literals} conditions>"

    def save(self, path: FilePath) -> None:
        write_atomically(path, str(self))

    def export(self, format: str, glossary: Any = None) -> str:
        """The model as "rules", "english", "markdown", "html", "prolog" or "sql"."""
        from rulelearn.rules.exports import export

        return export(self, format, glossary)

    def explain(self, X: Any, background: Background | None = None, glossary: Any = None) -> Any:
        """Why each row gets its answer."""
        from rulelearn.rules.explaining import explain

        return explain(self, X, background, glossary)

    def to_frame(self, glossary: Any = None) -> pd.DataFrame:
        """One row for each rule."""
        from rulelearn.rules.exports.frame import rule_frame

        return rule_frame(self, glossary)

    def _repr_html_(self) -> str:
        from rulelearn.rules.exports.documents import notebook_html

        return notebook_html(self)
