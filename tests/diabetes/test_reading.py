"""Times, units, merging and refusals, whatever the format."""

import contextlib
import io
import json
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelearn import RuleLearnError, RuleLearnWarning, diabetes
from rulelearn.diabetes.reading import formats
from rulelearn.errors import InputError, LimitError


def diary(*times):
    return "time;glucose\n" + "".join(f"{time};{100 + n}\n" for n, time in enumerate(times))


@pytest.mark.parametrize(
    "written",
    [
        *["2026-03-14 18:05", "2026/3/14 18:05:00", "2026-03-14T18:05:00.250+01:00", "20260314 18:05"],
        *[
            "14/03/2026 18:05",
            "3/14/26 6:05 PM",
            "14.03.2026, 18.05",
            "Sat 14-03-2026 6:05pm",
            "14/3/2026 18h05",
        ],
        *["Mar 14, 2026 6:05 p. m.", "14 March 2026 at 18:05", "14. März 2026 18:05", "14-Mar-26 18:05"],
        *["46095.7534722", "46095 18:05", "2026-03-14 0.7534722", "2026-03-14 00:00:00 18:05"],
    ],
)
def test_spellings_of_a_time(log_of, written):
    assert str(log_of(diary(written)).events["time"][0]) == "2026-03-14 18:05:00"


@pytest.mark.parametrize(
    "written",
    [
        "2026-02-30 08:00",
        "2026-03-14 25:00",
        "2026-03-14 13:00 PM",
        "01/02/2026 Sunday 08:00",
        "14/03 08:00",
        "2026-03-14",
    ],
)
def test_impossible_times_are_problems(log_of, written):
    log = log_of(diary("2026-03-01 08:00", written))
    assert (len(log.events), log.problems[0].line) == (1, 3)


def test_one_date_settles_the_order_of_all(events_of):
    assert events_of(diary("05/12/2026 8:00", "13/12/2026 8:00"))[0][0] == "12-05 08:00"
    assert events_of(diary("05/12/2026 8:00", "05/13/2026 8:00"))[0][0] == "05-12 08:00"


@pytest.mark.parametrize(
    "times", [["05/12/2026 8:00"], ["05/12/2026 8:00", "13/12/2026 8:00", "12/14/2026 8:00"]]
)
def test_an_unsettled_order_is_asked_for(events_of, times):
    with pytest.raises(InputError, match="--day-first or --month-first"):
        events_of(diary(*times))
    assert events_of(diary(*times), day_first=True)[0][0] == "12-05 08:00"
    assert events_of(diary(*times), day_first=False)[0][0] == "05-12 08:00"


@pytest.mark.parametrize("form", ["%y/%m/%d", "%y-%m-%d", "%d/%m/%y", "%m/%d/%y", "%a %y.%m.%d"])
@pytest.mark.parametrize("start", ["2026-03-01", "2011-12-20"])
def test_the_run_of_dates_shows_where_a_short_year_is(log_of, form, start):
    times = pd.date_range(f"{start} 08:00", periods=25)
    assert list(log_of(diary(*times.strftime(f"{form} %H:%M"))).events["time"]) == list(times)


@pytest.mark.parametrize("form", ["%d/%m/%Y %H:%M", "%m/%d/%Y %H:%M"])
def test_days_and_months_that_a_spreadsheet_swapped_are_swapped_back(log_of, form):
    times = pd.date_range("2026-03-01 08:00", periods=40)
    cells = [at.replace(month=at.day, day=at.month) if at.day <= 12 else at.strftime(form) for at in times]
    workbook = io.BytesIO()
    pd.DataFrame({"time": cells, "glucose": 100}).to_excel(workbook, index=False)
    with pytest.warns(RuleLearnWarning, match="2026-01-03 was read as 2026-03-01"):
        assert list(log_of(workbook.getvalue()).events["time"]) == list(times)


def test_dates_in_two_forms_that_run_on_are_not_swapped(log_of):
    times = pd.date_range("2026-03-01 08:00", periods=25)
    cells = [at if at.day <= 12 else f"{at:%d/%m/%Y %H:%M}" for at in times]
    assert list(log_of(diary(*cells)).events["time"]) == list(times)


def test_utc_becomes_local_time_across_a_clock_change(events_of, log_of):
    text = diary("2026-03-28T12:00:00Z", "2026-03-29T12:00:00Z")
    assert [event[0] for event in events_of(text, timezone="Europe/Berlin")] == ["03-28 13:00", "03-29 14:00"]
    assert "--timezone" in log_of(text).notes[0]
    with pytest.raises(InputError, match="no time zone 'Berlin'"):
        log_of(text, timezone="Berlin")


def test_a_winter_in_london_is_not_taken_for_a_missing_offset(events_of):
    records = [
        {"sgv": 100, "dateString": f"2026-03-{day}T12:00:00Z", "utcOffset": offset}
        for day, offset in ((28, 0), (29, 60))
    ]
    assert [event[0] for event in events_of(json.dumps(records))] == ["03-28 12:00", "03-29 13:00"]


def test_overlapping_files_count_each_event_once(file_of):
    first = file_of("time,glucose,bolus\n2026-03-01 08:00:40,180,4\n2026-03-01 12:00:40,99,4\n", "a.csv")
    second = file_of("time,glucose,bolus\n2026-03-01 12:00,5.5,4\n2026-03-01 18:00,7,4\n", "b.csv")
    for log in (diabetes.read_log(first, second), diabetes.read_log([second, first, first])):
        assert Counter(log.events["kind"]) == {"glucose": 3, "bolus": 3}
        assert log.events["time"].is_monotonic_increasing


@pytest.mark.parametrize("header", ['"time,glucose"', "time,glucose"])
def test_lines_that_a_spreadsheet_wrapped_in_quotes(events_of, header):
    text = f'{header}\n"2026-03-01 08:00,""5,5"""\n'
    assert events_of(text) == events_of("time,glucose\n2026-03-01 08:00,5.5\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(events_of, encoding):
    text = "time\tglucose\tnote\r\n2026-03-01 08:00\t100\tcafé\r\n\t\t\r\n"
    assert events_of(text.encode(encoding)) == [("03-01 08:00", "glucose", 100)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("a,b\n1,2\n", "needs a header such as"),
        ("time,glucose\n", "holds no readings"),
        ("time,glucose\nnoon,100\n", "No line of .* line 2"),
        ("date,glucose\n2026-03-01,100\n", "line 2: the date '2026-03-01' has no time of day"),
        ('[{"sgv": 100,\n"date": 17', "line 2: this is not valid JSON"),
        ("time,glucose (mmol/L)\n" + "2026-03-01 08:00,50\n" * 5, "can only be mg/dL"),
    ],
)
def test_refusals_name_their_cause(log_of, content, message):
    with pytest.raises(InputError, match=message):
        log_of(content)


def test_the_limit_on_rows(log_of, monkeypatch):
    monkeypatch.setattr(formats, "MAX_RECORDS", 2)
    with pytest.raises(LimitError, match="shorter period"):
        log_of(diary("2026-03-01 08:00", "2026-03-01 09:00"))


CELLS = st.sampled_from(["2026-03-01 08:00", "2026-03-01T08:00:00Z", "8:00", "5,5", "120", "-1", "1e99", ""])
VALUES = (
    CELLS | st.text(max_size=8) | st.none() | st.floats() | st.integers() | st.lists(st.none(), max_size=1)
)
FIELDS = ["sgv", "date", "created_at", "utcOffset", "insulin", "time", "timezoneOffset", "value", "duration"]
RECORDS = st.fixed_dictionaries(
    {"type": st.sampled_from(["sgv", "cbg", "bolus", "physicalActivity"])},
    optional=dict.fromkeys(FIELDS, VALUES),
)
ROWS = st.lists(st.lists(CELLS | st.text(max_size=8), max_size=5).map(";".join), max_size=5).map("\n".join)


@given(
    st.binary() | st.lists(RECORDS, max_size=4).map(json.dumps) | ROWS.map("time;glucose;bolus\n{}".format)
)
def test_any_bytes_give_a_log_or_a_message(log_of, content):
    with contextlib.suppress(RuleLearnError):
        assert log_of(content).events["time"].is_monotonic_increasing


def test_every_line_of_the_aim94_files_is_an_event_or_a_problem(shared_data):
    paths = sorted((shared_data / "uci" / "diabetes").glob("data-*"))
    logs = [diabetes.read_log(path) for path in paths]
    assert sum(len(log.events) + len(log.problems) for log in logs) == 29_330
    assert sum("broken" in problem.reason for log in logs for problem in log.problems) == 66
    assert sum(len(log.readings) >= 200 for log in logs) == 19


@pytest.mark.parametrize(
    ("name", "unit", "readings"),
    [
        ("carelink-guardian.csv", "mg/dL", 7411),
        ("dexcom-clarity-de.csv", "mg/dL", 12),
        ("dexcom-clarity-mgdl-resaved.csv", "mg/dL", 3922),
        ("dexcom-clarity-mgdl.csv", "mg/dL", 8489),
        ("dexcom-clarity-mmol-high-low.csv", "mmol/L", 3895),
        ("dexcom-clarity-mmol.csv", "mmol/L", 299),
        ("libreview-de-mgdl.csv", "mg/dL", 1183),
        ("libreview-en-mgdl.csv", "mg/dL", 4618),
        ("libreview-en-mmol.csv", "mmol/L", 6),
        ("libreview-en-us-patient-report.csv", "mg/dL", 1339),
        ("mysugr-da-mmol.csv", "mmol/L", 893),
        ("mysugr-en-mgdl.csv", "mg/dL", 497),
        ("nightscout-*.json", "mg/dL", 1000),
        ("tidepool.json", "mg/dL", 1282),
    ],
)
def test_real_exports(shared_data, name, unit, readings):
    day_first = True if name == "libreview-en-mmol.csv" else None
    log = diabetes.read_log((shared_data / "device-exports").glob(name), day_first=day_first)
    assert (log.unit.name, len(log.readings), log.from_sensor) == (unit, readings, "mysugr" not in name)
    assert {problem.reason for problem in log.problems} <= {"repeats an earlier entry"}


def test_a_printed_report_is_refused_with_what_to_export_instead(file_of):
    with pytest.raises(InputError, match="is a PDF report.*as CSV"):
        diabetes.read_log(file_of("%PDF-1.7\n"))
