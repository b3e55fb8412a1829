"""Learning from the past of a log, and checking on its future."""

from dataclasses import replace

import pandas as pd

from rulelearn.arrays import Bools
from rulelearn.diabetes.findings import FEWEST_EPISODES, Analysis, Finding, Standing
from rulelearn.diabetes.log import Log
from rulelearn.diabetes.questions import LABELS, Question
from rulelearn.diabetes.scoring import Cases, Trial
from rulelearn.diabetes.table import make_table
from rulelearn.diabetes.timeline import count_days
from rulelearn.diabetes.units import unit_named
from rulelearn.errors import InputError
from rulelearn.rules.rule_set import RuleSet

TRAINING_SHARE = 0.75
GAP = pd.Timedelta(hours=12)
SENSOR_HORIZON = 60
FEWEST_READINGS = 60
FEWEST_DAYS = 5


def analyse(
    log: Log,
    predict: str = "both",
    *,
    horizon: int | None = None,
    unit: str | None = None,
    extended: bool = True,
    max_rules: int = 8,
    ensemble: bool = False,
) -> Analysis:
    """Learn rules from the first three quarters of the log, and check them on the rest.

    `predict` is "high", "low", "both" or "mean". `horizon` is how many minutes ahead a sensor's readings
    are predicted. An `ensemble` has eleven rule sets of `max_rules` each.
    """
    if predict not in (*LABELS, "both"):
        raise InputError(f"predict must be high, low, both or mean, not {predict!r}.")
    shown, minutes = log.unit if unit is None else unit_named(unit), _horizon(log, horizon)
    table = make_table(log, extended, shown.name, minutes)
    past, future = split_in_time(table)
    names = ("high", "low") if predict == "both" else (predict,)
    questions = (Question.about(name, shown, minutes, past) for name in names)
    findings = []
    for question in questions:
        training, testing = (Cases(question, question.asked_of(part)) for part in (past, future))
        obstacle = _obstacle(log, training, testing)
        trial = (
            None
            if obstacle
            else Trial(_rules(training, past, max_rules, ensemble), testing, training.majority)
        )
        findings.append(Finding(question, training, trial, obstacle))
    return Analysis(log, shown, table, tuple(findings))


def split_in_time(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows to learn from and the rows to check on. No spell and no day is in both."""
    past = table.iloc[: int(len(table) * TRAINING_SHARE)]
    return past, table[are_after(table.index, past.index.max())]


def are_after(times: pd.Index, end: pd.Timestamp) -> Bools:
    """Which times are on a later day than `end`, and past the gap."""
    return (times > end + GAP) & (times.to_numpy().astype("datetime64[D]") > end.to_datetime64())


def _horizon(log: Log, wanted: int | None) -> int:
    if log.from_sensor and wanted == 0:
        raise InputError("A sensor's next reading is all but known. Give a horizon of some minutes.")
    if not log.from_sensor and wanted:
        raise InputError("A horizon needs a sensor's readings. In a diary, the next reading is predicted.")
    return wanted or SENSOR_HORIZON * log.from_sensor


def _rules(training: Cases, past: pd.DataFrame, max_rules: int, ensemble: bool) -> RuleSet:
    from rulelearn.diabetes.learning import learned_rules  # scikit-learn is slow to import

    rules = learned_rules(training, max_rules, ensemble)
    period = {"learned_from": past.index[0].isoformat(), "learned_until": past.index[-1].isoformat()}
    return replace(rules, notes={**training.question.notes, **period})


def _obstacle(log: Log, training: Cases, testing: Cases) -> Standing | None:
    times = log.readings["time"]
    if len(times) < FEWEST_READINGS or count_days(times) < FEWEST_DAYS:
        return Standing.TOO_SHORT
    if not (training and testing):
        return Standing.NOTHING_TO_CHECK
    if training.events.episodes < FEWEST_EPISODES:
        return Standing.TOO_RARE
    if len(training) - training.events.rows < FEWEST_EPISODES:
        return Standing.TOO_COMMON
    return None
