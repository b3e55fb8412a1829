"""What kind of values each column holds."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    ORDERED = "ordered"
    BOOLEAN = "boolean"


@dataclass(frozen=True, slots=True)
class Column:
    """A column's name and kind. `order` lists an ordered column's categories, lowest first."""

    name: str
    kind: Kind
    order: tuple[str, ...] = ()


def category_text(value: object) -> str:
    """The text by which rules know a category, so that 3, 3.0 and "3" are one and "03" is another."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return str(value)
