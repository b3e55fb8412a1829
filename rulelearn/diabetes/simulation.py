"""A made-up diary with known patterns, to try the analysis on."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import numpy as np

TITLE = "Simulated diary: these are not a real person's readings"
PLANTED = (
    "High two hours after a meal of 90 g of carbohydrate or more.",
    "High all day after the evening's basal dose was missed.",
    "Low at bedtime after exercise in the evening.",
)
_FIRST_DAY = datetime(2026, 1, 5)
_LARGE_MEAL = 90


def simulated_diary(days: int = 180, seed: int = 0) -> str:
    """A diary in the plain CSV format, with five readings a day and the PLANTED patterns."""
    rng = np.random.default_rng(seed)
    missed_basal = rng.random(days + 1) < 0.08
    lines = [TITLE, "time,glucose (mg/dL),meal,bolus,basal,carbs,exercise"]
    for day in range(days):
        for hour, *cells in _day(rng, bool(missed_basal[day]) and day > 0, bool(missed_basal[day + 1])):
            time = _FIRST_DAY + timedelta(days=day, hours=hour + rng.uniform(-0.4, 0.4))
            lines.append(",".join([f"{time:%Y-%m-%d %H:%M}", *map(str, cells)]))
    return "\n".join(lines) + "\n"


def _day(
    rng: np.random.Generator, missed_last_night: bool, misses_tonight: bool
) -> Iterator[tuple[Any, ...]]:
    def reading(level: float) -> int:
        return round((235 if missed_last_night else level) * rng.lognormal(sigma=0.19))

    exercises = rng.random() < 0.3 and not missed_last_night
    lunch = 5 * int(rng.integers(8, 24))
    yield 7, reading(120), "before breakfast", 4, "", 40, ""
    yield 12, reading(118), "before lunch", 6, "", lunch, ""
    yield 14, reading(225 if lunch >= _LARGE_MEAL else 138), "after lunch", "", "", "", ""
    yield 17, reading(120), "before supper", 6, "", 60, ""
    if exercises:
        yield 18, "", "", "", "", "", 45
    yield 22.5, reading(58 if exercises else 128), "", "", "" if misses_tonight else 18, "", ""
