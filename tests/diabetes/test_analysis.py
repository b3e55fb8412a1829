"""Learning, checking and the verdicts."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from rulelearn import RuleLearnWarning, diabetes, parse_rules
from rulelearn.diabetes.findings import Standing
from rulelearn.errors import InputError
from rulelearn.logic.literals import column_tests


def readings(values, step="6h", unit="mg/dL"):
    times = pd.date_range("2026-01-01", periods=len(values), freq=step)
    return pd.DataFrame({"time": times, f"glucose ({unit})": values}).to_csv(
        index=False, date_format="%Y-%m-%d %H:%M"
    )


def columns_of(rules):
    return {test.column for rule in rules.rules for test in column_tests(rule.body)}


@pytest.mark.parametrize("seed", [0, 1])
def test_the_planted_patterns_are_found(log_of, seed):
    highs, lows = diabetes.analyse(log_of(diabetes.simulated_diary(seed=seed))).findings
    assert (highs.standing, lows.standing) == (Standing.BETTER, Standing.BETTER)
    assert {"carbs_4h", "since_basal"} <= columns_of(highs.rules)
    assert "exercise_12h" in columns_of(lows.rules)


@pytest.mark.parametrize("predict", ["both", "mean"])
def test_noise_is_never_said_to_beat_guessing(log_of, predict):
    noise = np.random.default_rng(0).uniform(45, 250, 500).round()
    analysis = diabetes.analyse(log_of(readings(noise)), predict)
    assert Standing.BETTER not in [finding.standing for finding in analysis.findings]
    assert " no" in str(analysis).splitlines()[0].lower()


@pytest.mark.parametrize("ensemble", [False, True])
def test_the_rules_and_the_mean_owe_nothing_to_the_future(log_of, ensemble):
    log = log_of(diabetes.simulated_diary(days=60))
    (finding,) = diabetes.analyse(log, "mean", ensemble=ensemble).findings
    learned, checked = finding.training.table, finding.trial.cases.table
    assert checked.index[0] - learned.index[-1] > pd.Timedelta(hours=12)
    assert finding.question.threshold == round(learned["glucose"].mean(), 1)
    value = log.events["value"].mask(log.events["time"] > learned.index[-1], 55)
    altered = diabetes.analyse(replace(log, events=log.events.assign(value=value)), "mean", ensemble=ensemble)
    assert str(altered.findings[0].rules) == str(finding.rules)
    assert len(finding.evidence) <= 8


@pytest.mark.parametrize("most", [1, 4, 5])
def test_max_rules(log_of, most):
    analysis = diabetes.analyse(log_of(diabetes.simulated_diary(days=60)), "mean", max_rules=most)
    assert 1 <= analysis.findings[0].rules.n_rules <= most
    assert all(rule.weight > 0 for rule in analysis.findings[0].rules.rules)


@pytest.mark.parametrize(
    ("values", "predict", "standing"),
    [
        ([100], "high", Standing.TOO_SHORT),
        ([100, 200] * 20, "mean", Standing.TOO_SHORT),
        ([100] * 100, "low", Standing.TOO_RARE),
        ([250] * 100, "high", Standing.TOO_COMMON),
        ([100, 100, 100, 250] * 30 + [100] * 42, "high", Standing.UNTESTED),
    ],
)
def test_what_stands_in_the_way_is_said_first(log_of, values, predict, standing):
    analysis = diabetes.analyse(log_of(readings(values)), predict)
    assert analysis.findings[0].standing is standing
    assert any(
        word in str(analysis).splitlines()[0] for word in ("too short", "too few", "every", "Do not rely")
    )


def test_the_ends_of_the_range_are_in_range_in_mmol(log_of):
    analysis = diabetes.analyse(log_of(readings([10.0, 3.9, 10.1, 3.8] * 30, unit="mmol/L")))
    assert [finding.training.events.rows for finding in analysis.findings] == [22, 22]
    assert "50% of readings; low 25%, high 25%" in " ".join(str(analysis).split())
    assert "mg/dL" not in str(analysis)


def test_a_diarys_scores_by_hand(log_of):
    log = log_of(readings([100, 200, 200, 100, 150, 200, 150, 100, 100]))
    (finding,) = diabetes.check_rules(log, parse_rules("HIGH if LGV >= 150")).findings
    trial = finding.trial
    assert (trial.accuracy, trial.majority_accuracy, trial.last_reading_accuracy) == (4 / 8, 5 / 8, 4 / 8)
    assert (trial.warnings.precision, trial.caught.precision) == (2 / 5, 2 / 3)
    assert (finding.evidence[0].checked.rows, finding.evidence[0].checked.days) == (5, 2)


def test_a_sensors_support_is_counted_in_episodes_from_readings_in_range(log_of):
    rise, false_alarm, calm = [170] * 12 + [220] * 12, [170] * 12, [100] * 24
    log = log_of(readings([*calm, *rise, *calm, *false_alarm, *calm, *rise, *calm], step="5min"))
    (finding,) = diabetes.check_rules(
        log, parse_rules("@note horizon_minutes = 60\nHIGH if LGV >= 160")
    ).findings
    record = finding.evidence[0].checked
    assert (record.rows, record.correct, record.episodes, record.hits, record.days) == (36, 24, 3, 2, 1)
    assert finding.trial.cases.events.episodes == 2


def test_a_sensors_daily_rise_is_forecast(log_of):
    hours = np.arange(96 * 28) / 4 % 24
    noise = np.random.default_rng(0).normal(0, 6, len(hours))
    log = log_of(readings((120 + 110 * (abs(hours - 9) < 1) + noise).round(), step="15min"))
    (finding,) = diabetes.analyse(log, "high").findings
    assert finding.standing is Standing.BETTER
    assert finding.trial.caught.hits == finding.trial.caught.episodes == 6
    assert finding.rules.notes["horizon_minutes"] == "60"


def test_saved_rules_keep_their_unit_and_skip_the_days_they_learned_from(log_of):
    log = log_of(diabetes.simulated_diary(days=90))
    (learned,) = diabetes.analyse(log, "mean", unit="mmol/L").findings
    with pytest.warns(RuleLearnWarning, match="learned from"):
        (checked,) = diabetes.check_rules(log, parse_rules(str(learned.rules))).findings
    assert checked.question == learned.question
    assert checked.trial.accuracy == learned.trial.accuracy
    assert checked.trial.majority == learned.trial.majority
    with pytest.raises(InputError, match="no readings to check"):
        diabetes.check_rules(log_of(diabetes.simulated_diary(days=30)), learned.rules)


@pytest.mark.parametrize(
    ("rules", "unit", "message"),
    [
        ("HIGH if glucose > 180", "mg/dL", "the reading that is to be predicted"),
        ("yes if LGV > 180", "mg/dL", "one question"),
        ("HIGH if LGV > 180\nLOW if LGV < 70", "mg/dL", "one question"),
        ("HIGH if LGVV > 180", "mg/dL", "Did you mean 'LGV'"),
        ("HIGH if LGV > 9", "mmol/L", "name no unit"),
        ("@note horizon_minutes = 60\nHIGH if LGV > 180", "mg/dL", "this log is a diary"),
        ("@note threshold = much\nHIGH if LGV > 180", "mg/dL", "must be a number"),
    ],
)
def test_rules_that_do_not_fit_the_log(log_of, rules, unit, message):
    log = log_of(readings([100 if unit == "mg/dL" else 6] * 9, unit=unit))
    with pytest.raises(InputError, match=message):
        diabetes.check_rules(log, parse_rules(rules))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("trend < -7", "glucose fell by more than 7 mg/dL between the last two readings"),
        ("trend >= 20", "glucose rose by at least 20 mg/dL"),
        ("trend >= -7", "glucose did not fall by more than 7 mg/dL"),
        ("ELGV >= 6.04", "the last reading was at least 6 hours 3 minutes ago"),
        ("EREG < 0.85", "the last short-acting insulin was less than 51 minutes ago"),
        ("CGT >= 7.5 & CGM = LUNCH", "the time of day is 07:30 or later and the reading is for lunch"),
        ("expected >= 150", "The expected level is the average at this hour"),
    ],
)
def test_rules_in_a_patients_words(log_of, body, words):
    analysis = diabetes.check_rules(log_of(readings([100, 200] * 5)), parse_rules(f"HIGH if {body}"))
    assert words in " ".join(str(analysis).split())


def test_a_log_that_ends_in_one_busy_day_has_nothing_to_check_on(log_of):
    busy_day = "".join(f"2026-02-10 {hour:02}:{minute:02},100\n" for hour in range(20) for minute in (0, 30))
    analysis = diabetes.analyse(log_of(readings([100, 200] * 40) + busy_day), "high")
    assert analysis.findings[0].standing is Standing.NOTHING_TO_CHECK
    assert "check on later ones" in " ".join(str(analysis).split())
