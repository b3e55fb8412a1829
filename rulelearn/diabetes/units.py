"""The two units of glucose, and the target range in each."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rulelearn.errors import InputError


@dataclass(frozen=True)
class Unit:
    """`size` is one unit in mg/dL. Readings from `low` to `high`, both included, are in range."""

    name: str
    size: float
    places: int
    low: float
    high: float

    def convert(self, mg_dl: Any) -> Any:
        """Values as a meter set to this unit would show them, so that 10.0 mmol/L stays 10.0."""
        return np.round(mg_dl / self.size, self.places)

    def number(self, value: float) -> str:
        return f"{value:.{self.places}f}"

    def amount(self, value: float) -> str:
        return f"{self.number(value)} {self.name}"


MG_DL = Unit("mg/dL", size=1.0, places=0, low=70, high=180)
MMOL_L = Unit("mmol/L", size=18.01559, places=1, low=3.9, high=10.0)


def unit_in(text: str) -> Unit | None:
    """The unit that a header or a cell names, however it is spelt."""
    letters = "".join(filter(str.isalpha, text.casefold()))
    return MG_DL if "mgdl" in letters else MMOL_L if "mmol" in letters else None


def unit_named(name: str) -> Unit:
    if unit := unit_in(name):
        return unit
    raise InputError(f"The unit of glucose must be mg/dL or mmol/L, not {name!r}.")
