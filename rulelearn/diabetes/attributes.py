"""The attributes of a reading: what each one means, and how it is computed."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rulelearn.diabetes.history import History
from rulelearn.diabetes.timeline import DAY, HOUR
from rulelearn.diabetes.units import MG_DL
from rulelearn.rules.exports.glossary import CLOCK, Entry

GLUCOSE = "mg/dL or mmol/L"
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MEAL_WORDS = {
    "UNSPECIFIED": "no particular meal",
    "BREAKFAST": "breakfast",
    "LUNCH": "lunch",
    "SUPPER": "supper",
    "SNACK": "a snack",
}
_PERIOD_WORDS = {"UNSPECIFIED": "not tied to a meal", "PRE": "before a meal", "POST": "after a meal"}


class Attribute(NamedTuple):
    """`description` is a noun phrase. A `sentence`, with {} for the amount, reads better in a rule.

    `values` has words for categories, and `meaning` explains a description that is not obvious.
    """

    description: str
    unit: str
    compute: Callable[[History], Any]
    sentence: str = ""
    values: Mapping[str, str] = {}
    meaning: str = ""


SLIDE_ATTRIBUTES = {
    "CGT": Attribute("the time of day", CLOCK, lambda h: h.hour_of_day),
    "CGM": Attribute(
        "the reading's meal", "", lambda h: h.of_reading("meal"), "the reading is for {}", _MEAL_WORDS
    ),
    "CGP": Attribute(
        "the reading's timing", "", lambda h: h.of_reading("period"), "the reading is {}", _PERIOD_WORDS
    ),
    "LGV": Attribute("the last reading", GLUCOSE, lambda h: h.glucose.last(h.now), "the last reading was {}"),
    "ELGV": Attribute(
        "the time since the last reading",
        "hours",
        lambda h: h.glucose.hours_since(h.now),
        "the last reading was {} ago",
    ),
    "LGM": Attribute(
        "the last reading's meal",
        "",
        lambda h: h.of_last_reading("meal"),
        "the last reading was for {}",
        _MEAL_WORDS,
    ),
    "LGP": Attribute(
        "the last reading's timing",
        "",
        lambda h: h.of_last_reading("period"),
        "the last reading was {}",
        _PERIOD_WORDS,
    ),
    "ENPH": Attribute(
        "the time since the last NPH insulin",
        "hours",
        lambda h: h.nph.hours_since(h.now),
        "the last NPH insulin was {} ago",
    ),
    "NPH": Attribute("the last NPH dose", "units", lambda h: h.nph.last(h.now), "the last NPH dose was {}"),
    "EREG": Attribute(
        "the time since the last short-acting insulin",
        "hours",
        lambda h: h.bolus.hours_since(h.now),
        "the last short-acting insulin was {} ago",
    ),
    "LREG": Attribute(
        "the last short-acting dose",
        "units",
        lambda h: h.bolus.last(h.now),
        "the last short-acting dose was {}",
    ),
}

EXTENDED_ATTRIBUTES = {
    "weekday": Attribute(
        "the day", "", lambda h: pd.Categorical.from_codes(h.weekday, pd.Index(WEEKDAYS)), "it is {}"
    ),
    "weekend": Attribute(
        "the weekend", "", lambda h: h.weekday >= 5, "it is {}", {"True": "the weekend", "False": "a weekday"}
    ),
    "mean_24h": Attribute("the average of the last 24 hours", GLUCOSE, lambda h: h.glucose.mean(h.now, DAY)),
    "lowest_24h": Attribute(
        "the lowest reading of the last 24 hours",
        GLUCOSE,
        lambda h: h.glucose.extreme(h.now, DAY, np.minimum),
    ),
    "usual": Attribute(
        "the usual level for this time",
        GLUCOSE,
        lambda h: h.usual,
        meaning="the average around this hour on earlier days, with more weight on the last week",
    ),
    "carbs_4h": Attribute(
        "the carbohydrate logged in the last 4 hours",
        "g",
        lambda h: h.carbs.total(h.now, 4 * HOUR),
        "{} of carbohydrate was logged in the last 4 hours",
    ),
    "insulin_4h": Attribute(
        "the insulin (not basal) logged in the last 4 hours",
        "units",
        lambda h: h.insulin.total(h.now, 4 * HOUR),
    ),
    "exercise_12h": Attribute(
        "exercise in the last 12 hours",
        "",
        lambda h: h.exercise.any_within(h.now, 12 * HOUR),
        "{} logged in the last 12 hours",
        {"True": "exercise was", "False": "no exercise was"},
    ),
    "basal": Attribute(
        "the last basal dose", "units", lambda h: h.basal.last(h.now), "the last basal dose was {}"
    ),
    "since_basal": Attribute(
        "the time since the last basal dose",
        "hours",
        lambda h: h.basal.hours_since(h.now),
        "the last basal dose was {} ago",
    ),
}

DIARY_ATTRIBUTES = {
    "mean_3": Attribute(
        "the average of the last 3 readings", GLUCOSE, lambda h: h.glucose.mean_of_last(h.now, 3)
    ),
    "trend": Attribute(
        "the change between the last two readings",
        GLUCOSE,
        lambda h: h.glucose.last(h.now) - h.glucose.last(h.now, back=2),
    ),
    "expected": Attribute(
        "the expected level",
        GLUCOSE,
        lambda h: h.expected,
        meaning="the average at this hour on earlier days, moved up or down "
        "if the latest readings were higher or lower than usual",
    ),
}

SENSOR_ATTRIBUTES = {
    "projected": Attribute(
        "the projected level",
        GLUCOSE,
        lambda h: h.glucose.last(h.now) + h.change(15),
        meaning="where glucose would be in 15 minutes if it kept its course",
    ),
    "change_15m": Attribute("the change over the last 15 minutes", GLUCOSE, lambda h: h.change(15)),
    "change_1h": Attribute("the change over the last hour", GLUCOSE, lambda h: h.change(HOUR)),
    "mean_3h": Attribute(
        "the average of the last 3 hours", GLUCOSE, lambda h: h.glucose.mean(h.now, 3 * HOUR)
    ),
    "carbs_1h": Attribute(
        "the carbohydrate logged in the last hour",
        "g",
        lambda h: h.carbs.total(h.now, HOUR),
        "{} of carbohydrate was logged in the last hour",
    ),
}

ATTRIBUTES = SLIDE_ATTRIBUTES | EXTENDED_ATTRIBUTES | DIARY_ATTRIBUTES | SENSOR_ATTRIBUTES


def attribute_words(unit: str = MG_DL.name, horizon: int = 0) -> dict[str, Entry]:
    """A glossary of the attributes, for rules in English."""
    words = {
        name: Entry(each.description, unit if each.unit == GLUCOSE else each.unit, each.sentence, each.values)
        for name, each in ATTRIBUTES.items()
    }
    return words | ({"LGV": Entry("glucose now", unit)} if horizon else {})
