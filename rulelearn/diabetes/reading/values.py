"""Readings, doses and amounts from the text of a cell."""

import math
import re
from collections.abc import Iterable
from statistics import median
from unicodedata import normalize

from rulelearn.diabetes.log import Event
from rulelearn.diabetes.reading.entries import quoted
from rulelearn.diabetes.units import MG_DL, MMOL_L, Unit, unit_in

# Devices write a word past either end of their scale. These stand for it, in mg/dL.
OFF_SCALE_LOW, OFF_SCALE_HIGH = 39.0, 401.0
_LOW_WORDS = "lo low 0lo niedrig bas basse bajo basso baixo laag lav låg lågt lavt matala niski"
_HIGH_WORDS = "hi high 0hi hoch haut élevé élevée alto hoog høj høy høyt hög högt korkea wysoki"
_OFF_SCALE = dict.fromkeys(_LOW_WORDS.split(), OFF_SCALE_LOW) | dict.fromkeys(
    _HIGH_WORDS.split(), OFF_SCALE_HIGH
)
_AMOUNT = re.compile(r"\+?(\d+(?:[.,]\d*)?(?:e[-+]?\d\d?)?|[.,]\d+)\s*([a-z/ ]*)")
_INSULIN_UNITS = "u|iu|ie|units?"
# For each kind: what to call it, the unit that may follow the number, and the plausible range.
_SCALES = {
    Event.GLUCOSE: ("glucose reading", "mg ?/? ?dl|mmol(/l)?", 19.5, 1000),
    Event.BOLUS: ("bolus", _INSULIN_UNITS, 0, 100),
    Event.BASAL: ("basal dose", _INSULIN_UNITS, 0, 200),
    Event.BASAL_RATE: ("basal rate", "u/h", 0, 35),
    Event.CARBS: ("carbohydrate amount", "g|grams?", 0, 500),
    Event.EXERCISE: ("exercise time", "min(ute)?s?", 0, 1440),
}
_LARGEST_MMOL = 35


def read_value(kind: Event, text: str | None, unit: Unit) -> tuple[float, str]:
    """The value, with glucose in mg/dL; or NaN and the reason why it cannot be used."""
    if text is None:
        return math.nan, ""
    name, suffix, least, most = _SCALES[kind]
    if kind is Event.GLUCOSE and text.casefold() in _OFF_SCALE:
        return _OFF_SCALE[text.casefold()], ""
    number, written_unit = _amount(text)
    if math.isnan(number) or not re.fullmatch(f"|{suffix}", written_unit):
        return math.nan, f"the {name}{quoted(text)} is not a number" if text else f"the {name} is missing"
    if kind is Event.GLUCOSE:
        unit = unit_in(written_unit) or unit
        number *= unit.size
    if least <= number <= most:
        return number, ""
    return math.nan, f"the {name}{quoted(text)} is not plausible" + f" in {unit.name}" * (
        kind is Event.GLUCOSE
    )


def evident_unit(readings: Iterable[str]) -> Unit | None:
    """The unit of the readings that name none, if any. No one's usual glucose is possible in both."""
    numbers = [number for number, unit in map(_amount, readings) if not (unit or math.isnan(number))]
    return None if not numbers else MMOL_L if median(numbers) <= _LARGEST_MMOL else MG_DL


def number_in(text: str) -> float:
    """The cell's number, or NaN."""
    return _amount(text)[0]


def total(*cells: str, scale: float = 1) -> str:
    """The sum as text. Cells that do not add up are passed on as they are, to be reported."""
    parts = [cell for cell in cells if cell]
    amount = scale * sum(-number_in(part[1:]) if part[0] == "-" else number_in(part) for part in parts)
    return f"{amount:g}" if parts and amount >= 0 else " + ".join(parts)


def _amount(text: str) -> tuple[float, str]:
    match = _AMOUNT.fullmatch(normalize("NFKC", text).casefold()) if len(text) < 50 else None
    return (float(match[1].replace(",", ".")), match[2]) if match else (math.nan, "")
