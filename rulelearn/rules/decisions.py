"""Answering or abstaining, for any classifier."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.rules.deciding import NO_ANSWER, SCORE_PLACES
from rulelearn.rules.parts import Abstention


def answers_under(
    abstention: Abstention | None, answer: Ints, confidence: Floats, probabilities: Callable[[], Floats]
) -> Ints:
    """The class positions to report, with NO_ANSWER where the model abstains."""
    if abstention is None:
        return answer
    if abstention.costs is not None:
        expected = (probabilities() @ np.array(abstention.costs)).round(SCORE_PLACES)
        refer = (expected.min(axis=1) > (abstention.referral_cost or 0)) | (answer == NO_ANSWER)
        return np.where(refer, NO_ANSWER, expected.argmin(axis=1))
    threshold = -np.inf if abstention.threshold is None else abstention.threshold
    return np.where((confidence >= threshold) & (threshold < np.inf), answer, NO_ANSWER)


def decision_frame(
    classes: Any, answer: Ints, confidence: Floats, rule: Ints, has_rule: Bools, index: pd.Index
) -> pd.DataFrame:
    """The table that every `decide` returns. Nullable types keep whole-number labels whole."""
    labels = np.asarray(classes)
    nullable = pd.array(labels) if labels.dtype.kind in "biu" else pd.Series(labels).array
    columns = {
        "prediction": nullable.take(answer, allow_fill=True),
        "confidence": confidence,
        "abstained": answer == NO_ANSWER,
        "rule": pd.arrays.IntegerArray(rule.astype(np.int64), ~has_rule),
    }
    return pd.DataFrame(columns, index=index)
