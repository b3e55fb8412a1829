"""The answer to one question, and how far it can be trusted."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import pandas as pd

from rulelearn.diabetes.log import Log
from rulelearn.diabetes.questions import Question
from rulelearn.diabetes.scoring import Cases, Record, Trial
from rulelearn.diabetes.units import Unit
from rulelearn.rules.parts import Rule
from rulelearn.rules.rule_set import RuleSet

FEWEST_EPISODES = 5
_SHOWN_OF_AN_ENSEMBLE = 8


class Standing(StrEnum):
    TOO_SHORT = "log too short"
    NOTHING_TO_CHECK = "too few days to learn and check"
    TOO_RARE = "too rare to learn from"
    TOO_COMMON = "too common to learn from"
    NO_RULES = "no pattern found"
    UNTESTED = "too few cases to check"
    NO_BETTER = "no better than guessing"
    MARKS_RISK = "no more accurate, but marks risk"
    SLIGHTLY_BETTER = "ahead, maybe by chance"
    BETTER = "better than guessing"


@dataclass(frozen=True)
class RuleEvidence:
    """A rule's record where it was learned, if that was in this log, and where it was checked."""

    rule: Rule
    learned: Record | None
    checked: Record

    @property
    def verdict(self) -> str:
        """A rule held up if it kept at least half of its lead over its class's share of all cases."""
        if self.checked.episodes < FEWEST_EPISODES:
            return "too few cases to tell"
        lead = self.checked.precision - self.checked.base_rate
        if lead <= 0:
            return "did not hold up"
        if self.learned is None:
            return "above the overall rate"
        return "held up" if 2 * lead >= self.learned.precision - self.learned.base_rate else "weaker later"


@dataclass(frozen=True, eq=False)
class Finding:
    """`training` is None for rules that came from a file. `trial` is None if nothing could be learned."""

    question: Question
    training: Cases | None
    trial: Trial | None = None
    obstacle: Standing | None = None

    @property
    def rules(self) -> RuleSet | None:
        return self.trial.rules if self.trial else None

    @cached_property
    def standing(self) -> Standing:
        trial = self.trial
        if trial is None or not trial.rules.n_rules:
            return self.obstacle or Standing.NO_RULES
        if trial.cases.events.episodes < FEWEST_EPISODES:
            return Standing.UNTESTED
        if trial.accuracy > trial.baseline:
            return Standing.BETTER if trial.is_clearly_ahead else Standing.SLIGHTLY_BETTER
        return Standing.MARKS_RISK if self.marks_risk else Standing.NO_BETTER

    @property
    def marks_risk(self) -> bool:
        return self.question.name != "mean" and self.trial is not None and self.trial.marks_risk

    @cached_property
    def evidence(self) -> list[RuleEvidence]:
        """Every rule's record or, for an ensemble, that of the rules which the most members share."""
        if self.trial is None:
            return []
        rules = self.trial.rules
        learned = self.training.rule_records(rules) if self.training else [None] * rules.n_rules
        evidence = list(map(RuleEvidence, rules.rules, learned, self.trial.cases.rule_records(rules)))
        return evidence if rules.pool is None else _most_shared(evidence)


@dataclass(frozen=True, eq=False)
class Analysis:
    """One person's results. `table` holds the rows behind them, in `unit`."""

    log: Log
    unit: Unit
    table: pd.DataFrame
    findings: tuple[Finding, ...]

    def __str__(self) -> str:
        from rulelearn.diabetes.reporting.text import report_text

        return report_text(self)

    def __repr__(self) -> str:
        return f"<Analysis: {'; '.join(f'{each.question.name}, {each.standing}' for each in self.findings)}>"


def _most_shared(evidence: list[RuleEvidence]) -> list[RuleEvidence]:
    keys = [(each.rule.label, each.rule.body) for each in evidence]
    firsts = sorted(keys.index(key) for key, _ in Counter(keys).most_common(_SHOWN_OF_AN_ENSEMBLE))
    return [evidence[position] for position in firsts]
