"""Reading y, and the weights of its classes."""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import column_or_1d

from rulelearn.arrays import Floats, Ints
from rulelearn.errors import InputError, not_a_class, warn
from rulelearn.rules.labelling import factorised_labels
from rulelearn.rules.parts import Label

# As in scikit-learn, so many rows with a class for every other one are probably a measurement.
_ENOUGH_TO_SUSPECT = 20


def as_series(y: Any) -> pd.Series:
    array = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    if array.dtype.kind == "c":
        raise InputError("Complex data not supported, as in y.")
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise InputError(f"y should be a 1d array with one label a row, got shape {array.shape}.")
    return pd.Series(array if array.ndim == 1 else column_or_1d(array, warn=True))


def encode_labels(labels: pd.Series) -> tuple[Ints, Any]:
    codes, found = factorised_labels(labels)
    if not all(isinstance(label, str) for label in found) and not all(
        isinstance(label, Real) for label in found
    ):
        raise InputError(
            "Unknown label type: the classes must be all text, all numbers or all true/false. "
            "Convert others with y.astype(str)."
        )
    if any(isinstance(label, float) and not label.is_integer() for label in found):
        raise InputError(
            f"Unknown label type: the target is continuous, with {len(found)} different numbers. "
            "Group it into classes first, such as above and below a threshold."
        )
    if len(found) < 2:
        raise InputError(f"There is only one class, {found[0]!r}, so there is nothing to tell apart.")
    if len(labels) > _ENOUGH_TO_SUSPECT and len(found) > len(labels) / 2:
        warn(f"{len(labels):,} rows have {len(found):,} classes. If y is a measurement, group it first.")
    is_plain = isinstance(labels.dtype, np.dtype) and labels.dtype.kind in "biuf"
    classes = np.array(found, dtype=labels.dtype) if is_plain else pd.Series(found).to_numpy()
    order = np.argsort(classes)
    return np.argsort(order)[codes], classes[order]


def class_weights(setting: Any, classes: tuple[Label, ...], y: Ints) -> Floats:
    if setting is None:
        return np.ones(len(classes))
    if isinstance(setting, str) and setting == "balanced":
        weights = len(y) / len(classes) / np.bincount(y)
        return np.array([float(f"{weight:.3g}") for weight in weights])  # as they will be printed
    if not isinstance(setting, Mapping):
        raise InputError(f"class_weight must be 'balanced' or a dict from class to weight, not {setting!r}.")
    # A fold may lack a rare class, so a stray name is a mistake only if some class has no weight.
    strays = [label for label in setting if label not in classes]
    if strays and any(label not in setting for label in classes):
        raise not_a_class("class_weight", strays[0], classes)
    for label, weight in setting.items():
        if not isinstance(weight, Real) or not 0 < float(weight) < np.inf:
            raise InputError(f"The class_weight of {label!r} must be a positive number, not {weight!r}.")
    return np.array([setting.get(label, 1.0) for label in classes], dtype=float)
