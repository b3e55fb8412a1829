"""Checking saved, edited or hand-written rules on a log."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from rulelearn.diabetes.analysis import GAP, are_after
from rulelearn.diabetes.findings import Analysis, Finding
from rulelearn.diabetes.log import Log
from rulelearn.diabetes.questions import LABELS, TARGET, Question
from rulelearn.diabetes.reading.values import number_in
from rulelearn.diabetes.scoring import Cases, Trial
from rulelearn.diabetes.table import make_table
from rulelearn.diabetes.units import MG_DL, Unit, unit_named
from rulelearn.errors import InputError, warn
from rulelearn.logic.literals import column_tests
from rulelearn.pages.wording import counted
from rulelearn.rules.rule_set import RuleSet


def check_rules(log: Log, rules: RuleSet | Sequence[RuleSet]) -> Analysis:
    """Measure rules on the readings that they were not learned from. Nothing is learned or changed.

    The question, the unit and the horizon come from the rules' header.
    """
    rule_sets = [rules] if isinstance(rules, RuleSet) else list(rules)
    settings = {(_unit(each, log), _horizon(each, log)) for each in rule_sets}
    if len(settings) != 1 or len(set(map(_name, rule_sets))) < len(rule_sets):
        raise InputError(
            "Rule files checked together must share a unit and a horizon, and differ in question."
        )
    unit, horizon = settings.pop()
    table = make_table(log, extended=True, unit=unit.name, horizon=horizon)
    return Analysis(log, unit, table, tuple(_finding(each, table, unit, horizon) for each in rule_sets))


def _finding(rules: RuleSet, table: pd.DataFrame, unit: Unit, horizon: int) -> Finding:
    if any(test.column == TARGET for rule in rules.rules for test in column_tests(rule.body)):
        raise InputError(f"A rule tests {TARGET}, the reading that is to be predicted. The last one is LGV.")
    question = Question.about(_name(rules), unit, horizon, table)
    if "threshold" in rules.notes:
        question = replace(question, threshold=_number(rules, "threshold"))
    cases = Cases(question, question.asked_of(_unseen(table, rules)))
    if not cases:
        raise InputError("The log has no readings to check, besides any that the rules were learned from.")
    rules.verdict(cases.table[:1])  # a misspelt attribute fails here, not halfway through a report
    counts = rules.evidence.class_counts if rules.evidence else {}
    majority = str(max(counts, key=counts.__getitem__)) if counts else cases.majority
    return Finding(question, None, Trial(rules, cases, majority))


def _name(rules: RuleSet) -> str:
    """The question follows from the classes, so that rules written by hand need no header."""
    labels = {rule.label for rule in rules.rules} or set(rules.classes)
    fitting = [name for name, known in LABELS.items() if labels <= set(known)]
    if rules.relational or len(fitting) != 1 or rules.notes.get("question", fitting[0]) != fitting[0]:
        pairs = "; ".join(f"{yes} or {no} for {name}" for name, (yes, no) in LABELS.items())
        raise InputError(f"The rules must answer one question about glucose, with its own classes: {pairs}.")
    if labels == {LABELS[fitting[0]][1]} and all(member.default is None for member in rules.lists):
        raise InputError(f"No rule answers {LABELS[fitting[0]][0]}. Add one, or make it the @default.")
    return fitting[0]


def _unit(rules: RuleSet, log: Log) -> Unit:
    if "unit" in rules.notes:
        return unit_named(rules.notes["unit"])
    if log.unit is MG_DL:
        return MG_DL
    raise InputError('The rules name no unit. Start the file with @note unit = "mmol/L", or "mg/dL".')


def _horizon(rules: RuleSet, log: Log) -> int:
    horizon = int(_number(rules, "horizon_minutes")) if "horizon_minutes" in rules.notes else 0
    if horizon and not log.from_sensor:
        raise InputError("These rules are for a sensor's readings, and this log is a diary.")
    if log.from_sensor and not horizon:
        raise InputError(
            "These rules are for a diary, and this log is a sensor's. "
            "Rules for a sensor start with a line such as @note horizon_minutes = 60."
        )
    return horizon


def _number(rules: RuleSet, note: str) -> float:
    if math.isnan(number := number_in(rules.notes[note])):
        raise InputError(f"The rules' {note} must be a number, not {rules.notes[note]!r}.")
    return number


def _unseen(table: pd.DataFrame, rules: RuleSet) -> pd.DataFrame:
    if "learned_until" not in rules.notes:
        return table
    notes = [rules.notes.get("learned_from", ""), rules.notes["learned_until"]]
    start, end = pd.to_datetime(notes, format="%Y-%m-%dT%H:%M:%S", errors="coerce")
    if pd.isna(start) or pd.isna(end):
        raise InputError("The rules' learned_from and learned_until must be times like 2026-01-31T08:00:00.")
    seen = (table.index >= start - GAP) & ~are_after(table.index, end)
    if seen.any() and not seen.all():
        warn(
            f"Left out: {counted(int(seen.sum()), 'reading')} from the days that the rules were learned from."
        )
    return table[~seen]
