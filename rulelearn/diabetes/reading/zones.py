"""From UTC to the time on the person's own clock."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pandas as pd

from rulelearn.errors import InputError


def local_times(events: pd.DataFrame, timezone: ZoneInfo | None) -> pd.Series:
    """The wall-clock time of events in order of `time`, which is UTC where `in_utc`.

    An event with no `utc_offset` of its own takes that of the nearest event which has one.
    """
    if timezone is not None:
        local = events["time"].dt.tz_localize("UTC").dt.tz_convert(timezone).dt.tz_localize(None)
    else:
        stated = events[["time", "utc_offset"]].dropna()
        nearest = pd.merge_asof(events[["time"]], stated, on="time", direction="nearest")["utc_offset"]
        minutes = events["utc_offset"].fillna(nearest.set_axis(events.index)).fillna(0)
        local = events["time"] + pd.to_timedelta(minutes, unit="min")
    return local.where(events["in_utc"], events["time"]).astype("datetime64[s]")


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise InputError(f"There is no time zone {name!r}. Give one such as Europe/Berlin.") from error
