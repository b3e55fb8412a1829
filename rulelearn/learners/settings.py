"""Checks of an estimator's settings."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from rulelearn.errors import InputError


def check_number(name: str, value: Any, minimum: float, whole: bool = True, optional: bool = False) -> None:
    """Refuse a setting that is not a number of at least `minimum`."""
    if value is None and optional:
        return
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral if whole else Real)
        or not float(value) >= minimum
    ):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{name} must be {kind} of at least {minimum}, not {value!r}.")


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def random_state_of(setting: Any) -> np.random.RandomState:
    try:
        return check_random_state(setting)
    except ValueError as error:
        raise InputError(
            f"random_state must be None, a whole number in [0, 2**32) or a RandomState, not {setting!r}."
        ) from error
