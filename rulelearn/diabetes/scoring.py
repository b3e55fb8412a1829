"""How rules fared on some rows, beside what guessing would have done."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from rulelearn.abstention.curves import CoverageCurve, coverage_curve
from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.diabetes.questions import TARGET, Question
from rulelearn.diabetes.timeline import DAY, HOUR, minutes_of
from rulelearn.rules.rule_set import RuleSet

_FEWEST_HITS = 3


@dataclass(frozen=True)
class Record:
    """How often something applied, and how often it was right.

    A sensor's readings less than an hour apart are one episode, which is a hit if any of them is right.
    In a diary every reading is an episode of its own.
    """

    rows: int
    correct: int
    episodes: int
    hits: int
    days: int
    base_rate: float

    @property
    def precision(self) -> float:
        return self.correct / self.rows if self.rows else math.nan


@dataclass(frozen=True, eq=False)
class Cases:
    """The rows of a table that a question is asked of."""

    question: Question
    table: pd.DataFrame

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def truth(self) -> pd.Series:
        return self.question.answers(self.table[TARGET])

    @cached_property
    def minutes(self) -> Ints:
        return minutes_of(self.table.index)

    def are(self, label: object) -> Bools:
        return (self.truth == label).to_numpy()

    @property
    def majority(self) -> str:
        return self.question.yes if self.are(self.question.yes).mean() > 0.5 else self.question.no

    @cached_property
    def events(self) -> Record:
        """The highs, lows or readings above the mean."""
        happened = self.are(self.question.yes)
        return self.record(happened, happened)

    def record(self, applied: Bools, right: Bools) -> Record:
        minutes = self.minutes[applied]
        is_new = (np.diff(minutes, prepend=-np.inf) >= HOUR) | (self.question.horizon == 0)
        return Record(
            rows=len(minutes),
            correct=int(right[applied].sum()),
            episodes=int(is_new.sum()),
            hits=len(np.unique(np.cumsum(is_new)[right[applied]])),
            days=len(np.unique(minutes // DAY)),
            base_rate=float(right.mean()) if len(right) else math.nan,
        )

    def by_day(self, amounts: Floats) -> Floats:
        """The sum of each day's amounts."""
        return pd.Series(amounts).groupby(self.minutes // DAY).sum().to_numpy()

    def rule_records(self, rules: RuleSet) -> list[Record]:
        covers = rules.covers(self.table).T
        return [
            self.record(cover, self.are(rule.label)) for rule, cover in zip(rules.rules, covers, strict=True)
        ]


@dataclass(frozen=True, eq=False)
class Trial:
    """Rules on cases that they did not learn from. `majority` is the answer that was commonest before."""

    rules: RuleSet
    cases: Cases
    majority: str

    @cached_property
    def flagged(self) -> Bools:
        """Where the rules say yes. Where they say nothing, the answer is no."""
        return self.rules.predict(self.cases.table) == self.cases.question.yes

    @cached_property
    def _happened(self) -> Bools:
        return self.cases.are(self.cases.question.yes)

    @cached_property
    def _right(self) -> dict[str, Bools]:
        last = self.cases.question.answers(self.cases.table["LGV"])
        return {
            "rules": self.flagged == self._happened,
            "majority": self.cases.are(self.majority),
            "last": last.to_numpy() == self.cases.truth.to_numpy(),
        }

    @property
    def accuracy(self) -> float:
        return float(self._right["rules"].mean())

    @property
    def majority_accuracy(self) -> float:
        return float(self._right["majority"].mean())

    @property
    def last_reading_accuracy(self) -> float:
        return float(self._right["last"].mean())

    @property
    def baseline(self) -> float:
        return max(self.majority_accuracy, self.last_reading_accuracy)

    @cached_property
    def warnings(self) -> Record:
        """The rules' yeses. Their `precision` is the rules' precision."""
        return self.cases.record(self.flagged, self._happened)

    @cached_property
    def caught(self) -> Record:
        """The events. Their `precision` is the rules' recall."""
        return self.cases.record(self._happened, self.flagged)

    @property
    def curve(self) -> CoverageCurve:
        return coverage_curve(self._happened, self.flagged, self.rules.confidence(self.cases.table))

    @property
    def is_clearly_ahead(self) -> bool:
        rules = self._right["rules"].astype(float)
        return all(self._is_steady(rules - self._right[guess]) for guess in ("majority", "last"))

    @property
    def marks_risk(self) -> bool:
        """Whether the warnings came true two standard errors more often than chance, counted in episodes."""
        record, rate = self.warnings, self.warnings.base_rate
        lead = (record.precision - rate) * math.sqrt(record.episodes)
        return record.hits >= _FEWEST_HITS and lead > 2 * math.sqrt(rate * (1 - rate))

    def _is_steady(self, gains: Floats) -> bool:
        """Student's test at 95% that the mean gain is above 0, with days as the units, not readings."""
        daily = self.cases.by_day(gains)
        days = len(daily)
        return days > 2 and bool(
            daily.mean() * math.sqrt(days) > stdtrit(days - 1, 0.975) * daily.std(ddof=1)
        )
