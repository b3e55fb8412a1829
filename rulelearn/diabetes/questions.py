"""What the rules are asked, and how a rule file remembers it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rulelearn.diabetes.units import Unit

LABELS = {"high": ("HIGH", "NOT_HIGH"), "low": ("LOW", "NOT_LOW"), "mean": ("ABOVE", "BELOW")}
TARGET = "glucose"


@dataclass(frozen=True)
class Question:
    """Whether a reading is past `threshold`, judged `horizon` minutes before it (0: just before it)."""

    name: str
    unit: Unit
    threshold: float
    horizon: int = 0

    @classmethod
    def about(cls, name: str, unit: Unit, horizon: int, known: pd.DataFrame) -> "Question":
        """The person's mean is taken from the `known` rows alone."""
        mean = round(float(known[TARGET].mean()), unit.places + 1)
        return cls(name, unit, {"high": unit.high, "low": unit.low, "mean": mean}[name], horizon)

    @property
    def yes(self) -> str:
        return LABELS[self.name][0]

    @property
    def no(self) -> str:
        return LABELS[self.name][1]

    def answers(self, glucose: pd.Series) -> pd.Series:
        is_past = glucose < self.threshold if self.name == "low" else glucose > self.threshold
        return pd.Series(np.where(is_past, self.yes, self.no), index=glucose.index, name=TARGET)

    @property
    def starts_in_range(self) -> bool:
        """Most highs an hour ahead are high already, so a forecast starts from readings still in range."""
        return bool(self.horizon) and self.name != "mean"

    def asked_of(self, table: pd.DataFrame) -> pd.DataFrame:
        return table[table["LGV"].between(self.unit.low, self.unit.high)] if self.starts_in_range else table

    @property
    def notes(self) -> Mapping[str, str]:
        """The header lines of a rule file."""
        return {
            "question": self.name,
            "unit": self.unit.name,
            "threshold": f"{self.threshold:g}",
            "horizon_minutes": str(self.horizon),
        }
