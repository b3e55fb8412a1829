"""The check on every setting that is a share."""

from numbers import Real
from typing import Any

from rulelearn.errors import InputError


def check_share(name: str, value: Any, may_be_one: bool = False) -> None:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and (0 < value < 1 or (may_be_one and value == 1))):
        top = "at most 1" if may_be_one else "below 1"
        raise InputError(f"{name} must be a share above 0 and {top}, such as 0.9, not {value!r}.")
