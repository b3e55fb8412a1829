"""One person's files as one table of events."""

from collections.abc import Sequence
from functools import reduce
from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd

from rulelearn.diabetes.log import MEALS, PERIODS, Event
from rulelearn.diabetes.reading.zones import local_times
from rulelearn.diabetes.units import MMOL_L

# Two exports of one event may differ by the seconds that a spreadsheet or an uploader dropped.
_SAME_MOMENT = pd.Timedelta(seconds=90)
_TYPES: dict[str, Any] = {
    "kind": str,
    "value": float,
    "meal": MEALS,
    "period": PERIODS,
    "insulin": object,
    "sensor": bool,
}


def merged(files: Sequence[pd.DataFrame], timezone: ZoneInfo | None) -> pd.DataFrame:
    """The events in order of local time. What several files hold is counted once."""
    events = pd.concat([file.assign(file=number) for number, file in enumerate(files)], ignore_index=True)
    events = events.astype({"time": "datetime64[s]"}).sort_values("time", kind="stable")
    events = events.assign(time=local_times(events, timezone), kind=events["kind"].map(str))
    events["insulin"] = events["insulin"].map(str, na_action="ignore")
    parts = sorted((_in_order(part) for _, part in events.groupby("file")), key=len, reverse=True)
    return reduce(_joined, parts)[["time", *_TYPES]].astype(_TYPES).reset_index(drop=True)


def _joined(known: pd.DataFrame, more: pd.DataFrame) -> pd.DataFrame:
    twins = pd.merge_asof(
        _identity(more),
        _identity(known).assign(is_known=True),
        on="time",
        by=["kind", "amount"],
        direction="nearest",
        tolerance=_SAME_MOMENT,
    )
    return _in_order(pd.concat([known, more[twins["is_known"].isna().to_numpy()]]))


def _identity(events: pd.DataFrame) -> pd.DataFrame:
    """Glucose is compared in the coarser unit, so that a file in mmol/L matches its twin in mg/dL."""
    amount = events["value"].mask(events["kind"] == Event.GLUCOSE, MMOL_L.convert(events["value"]))
    return events[["time", "kind"]].assign(amount=(amount.fillna(-1) * 100).round().astype(int))


def _in_order(events: pd.DataFrame) -> pd.DataFrame:
    return events.sort_values("time", kind="stable")
