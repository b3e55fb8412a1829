"""The attributes, against hand-computed values and the slides."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelearn import diabetes, load_rules
from rulelearn.diabetes.attributes import ATTRIBUTES
from rulelearn.errors import InputError

DIARY = """\
time,glucose,meal,bolus,basal,basal type,carbs,exercise
2026-03-06 08:00,100,before breakfast,4,10,NPH,40,
2026-03-06 12:00,200,after lunch,6,,,60,
2026-03-06 21:00,,,0,22,ultralente,,30
2026-03-07 08:00:05,,,5,,,,
2026-03-07 08:00:50,160,,,,,,
2026-03-07 11:30,90,,,,,,
"""


def sensor_text(minutes, values):
    times = pd.Timestamp("2026-03-01") + pd.to_timedelta(minutes, unit="min")
    return "time,glucose\n" + "".join(f"{time},{value}\n" for time, value in zip(times, values, strict=True))


def test_the_slides_attributes_by_hand(log_of):
    table = diabetes.make_table(log_of(DIARY))
    assert " ".join(table) == "CGT CGM CGP LGV ELGV LGM LGP ENPH NPH EREG LREG glucose"
    assert list(table.iloc[0]) == [12, "LUNCH", "POST", 100, 4, "BREAKFAST", "PRE", 4, 10, 4, 4, 200]
    # Neither the dose of the same minute, nor the dose of 0, nor the UltraLente is the last one here.
    assert list(table.iloc[1][["ENPH", "NPH", "EREG", "LREG"]]) == [24, 10, 20, 6]
    assert list(table["CGM"].cat.categories) == ["UNSPECIFIED", "BREAKFAST", "LUNCH", "SUPPER", "SNACK"]


def test_the_extended_attributes_by_hand(log_of):
    table = diabetes.make_table(log_of(DIARY), extended=True)
    assert dict(table.iloc[2]["weekday":"trend"]) == {
        **{"weekday": "Saturday", "weekend": True, "mean_24h": 180, "lowest_24h": 160, "usual": 200},
        **{"carbs_4h": 0, "insulin_4h": 5, "exercise_12h": False, "basal": 22, "since_basal": 14.5},
        **{"mean_3": 153, "trend": -40},
    }
    assert table["expected"].iloc[2] == round(200 + 0.3 * (100 + 60) / 2 + 0.3 * 60 * np.exp(-3.5 / 6))
    assert (table["carbs_4h"].iloc[0], table["exercise_12h"].iloc[1]) == (40, True)


def test_a_table_in_mmol_gives_back_what_was_logged(log_of):
    log = log_of("time,glucose (mmol/L)\n2026-03-01 08:00,3.9\n2026-03-01 12:00,10.0\n")
    assert list(diabetes.make_table(log, unit="mmol/l").iloc[0][["LGV", "glucose"]]) == [3.9, 10.0]
    assert diabetes.make_table(log)["glucose"].iloc[0] == 180


def test_a_horizon_looks_from_an_hour_before_and_never_across_a_gap(log_of):
    minutes = np.r_[0:150:5, 180:260:5]
    table = diabetes.make_table(log_of(sensor_text(minutes, 100 + minutes)), extended=True, horizon=60)
    assert list(table["glucose"] - 100) == [*range(60, 150, 5), *range(240, 260, 5)]
    assert set(table["glucose"] - table["LGV"]) == {60}
    assert list(table.loc["2026-03-01 02:00", ["CGT", "change_15m", "change_1h", "projected"]]) == [
        1,
        15,
        60,
        175,
    ]
    assert np.isnan(table.loc["2026-03-01 04:00", "change_15m"])


@pytest.mark.parametrize("horizon", [-5, 1.5, 10_000])
def test_impossible_horizons(log_of, horizon):
    with pytest.raises(InputError, match="whole minutes"):
        diabetes.make_table(log_of(DIARY), horizon=horizon)


@pytest.mark.parametrize("horizon", [0, 60])
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), share=st.floats(0.2, 0.9))
def test_changing_later_events_never_changes_an_earlier_row(log_of, horizon, seed, share):
    rng = np.random.default_rng(seed)
    log = log_of(diabetes.simulated_diary(days=30, seed=seed))
    events = log.events
    if horizon:
        minutes = pd.to_timedelta(rng.integers(1, 12, len(events)).cumsum() * 2, unit="min")
        events = events.assign(time=events["time"][0] + minutes, sensor=True)
    cut = events["time"][int(len(events) * share)]
    later = events["time"] >= cut
    changed = events.assign(value=events["value"].mask(later, rng.uniform(40, 90, len(events))))
    changed = changed[(changed["time"] <= cut) | (rng.random(len(events)) < 0.7)]
    before, after = (
        diabetes.make_table(replace(log, events=each), extended=True, horizon=horizon)
        for each in (events, changed)
    )
    pd.testing.assert_frame_equal(before[before.index < cut], after[after.index < cut], check_exact=True)
    # A row's attributes do not even know the events within its horizon, or of its own minute.
    blind = before.index.intersection(after.index)
    blind = blind[blind <= cut + pd.Timedelta(minutes=max(horizon - 1, 0))]
    pd.testing.assert_frame_equal(before.loc[blind].iloc[:, :-1], after.loc[blind].iloc[:, :-1])


def test_every_attribute_is_in_the_manual(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "diabetes.md").read_text()
    assert [
        name for name, each in ATTRIBUTES.items() if f"| `{name}` | {each.description}" not in manual
    ] == []


def test_patient_27_gives_the_slides_rows_and_counts(shared_data):
    table = diabetes.make_table(diabetes.read_log(shared_data / "uci" / "diabetes" / "data-27"))
    on_the_slide = table.iloc[[0, 1, 3]][
        ["LGV", "LGP", "LGM", "ELGV", "CGP", "CGM", "NPH", "ENPH", "LREG", "EREG", "CGT"]
    ]
    assert on_the_slide.to_numpy().tolist() == [
        [155, "PRE", "BREAKFAST", 7.17, "PRE", "LUNCH", 16, 7.17, 6, 7.17, 15.17],
        [80, "PRE", "LUNCH", 2.83, "PRE", "SUPPER", 16, 10, 4, 2.83, 18],
        [101, "UNSPECIFIED", "UNSPECIFIED", 59, "PRE", "BREAKFAST", 16, 72, 6, 62, 8],
    ]
    covers = load_rules(shared_data / "slide-rules" / "diabetes.rules").covers(table)
    assert (len(table), *covers.sum(axis=0)) == (456, 14, 16, 12, 17, 7, 20, 12, 15, 16, 23, 20, 9, 0, 6)
