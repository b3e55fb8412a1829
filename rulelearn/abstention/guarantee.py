"""A threshold whose accuracy is at least a promised figure, but for a stated chance.

Each candidate threshold gets an exact binomial test on rows that played no part in choosing the
candidates or the model. The chance of a false promise is split evenly among a few starting
thresholds. One that passes hands its share to the next looser candidate, and one that fails loses it.
That is the fallback procedure for multiple tests, so the shares bound the chance of any false pass.
"""

import math

import numpy as np
from scipy.special import bdtrc

from rulelearn.abstention.curves import CoverageCurve
from rulelearn.arrays import Floats
from rulelearn.data.tables.thresholds import shortest_threshold
from rulelearn.errors import warn
from rulelearn.rules.parts import Abstention, Certificate

_N_STARTS = 5
_LEAST_START = 0.08
_CANDIDATE_COVERAGES = np.arange(1, 101) / 100


def certified_abstention(
    reference: Floats, curve: CoverageCurve, min_accuracy: float, confidence_level: float
) -> Abstention:
    """The loosest threshold that passes on `curve`, or one that answers nothing.

    `reference` holds the model's confidence on other rows than the curve's, and fixes the candidates.
    """
    risk = 1 - confidence_level
    starts = thresholds_covering(reference, _start_coverages(curve.n_rows, min_accuracy, risk))
    candidates = np.union1d(starts, thresholds_covering(reference, _CANDIDATE_COVERAGES))[::-1]
    answered, correct = curve.counts_at(candidates)
    shares = (candidates[:, None] == starts).mean(axis=1) * risk
    best = loosest_passing(bdtrc(correct - 1, answered, min_accuracy), shares)
    if best is None:
        warn(_why_not_certified(curve, candidates, min_accuracy, confidence_level))
        return Abstention(threshold=math.inf)
    certificate = Certificate(
        float(min_accuracy), float(confidence_level), curve.n_rows, int(answered[best]), int(correct[best])
    )
    return Abstention(float(candidates[best]), certificate)


def loosest_passing(p_values: Floats, shares: Floats) -> int | None:
    """The position of the last test that passes at its own share plus whatever was handed on to it."""
    best, level = None, 0.0
    for position, (p_value, share) in enumerate(zip(p_values, shares, strict=True)):
        level += share
        if level > 0 and p_value <= level:
            best = position
        else:
            level = 0.0
    return best


def thresholds_covering(confidence: Floats, coverages: Floats) -> Floats:
    """For each coverage, a short decimal that answers as few of these rows as will reach it."""
    ascending = np.sort(confidence)
    n_answered = np.ceil(coverages * len(ascending) - 1e-9).astype(int).clip(min=1)
    least = ascending[-n_answered]
    n_below = np.searchsorted(ascending, least)
    # Full coverage should also hold for new rows that are less sure than any seen here.
    floor = 0 if ascending[0] >= 0 else -math.inf
    return np.array(
        [shortest_threshold(ascending[n - 1], ascending[n]) if n else floor for n in n_below], dtype=float
    )


def _start_coverages(n_rows: int, min_accuracy: float, risk: float) -> Floats:
    """Evenly spread ratios, from the least coverage that has enough rows to stand a chance."""
    least = 1.5 * _flawless_rows_needed(min_accuracy, risk / _N_STARTS) / n_rows
    return np.geomspace(np.clip(least, _LEAST_START, 1), 1, _N_STARTS, endpoint=False).clip(max=1)


def _flawless_rows_needed(min_accuracy: float, risk: float) -> int:
    return math.ceil(math.log(risk) / math.log(min_accuracy))


def _why_not_certified(
    curve: CoverageCurve, candidates: Floats, min_accuracy: float, confidence_level: float
) -> str:
    needed = _flawless_rows_needed(min_accuracy, 1 - confidence_level)
    answered, correct = curve.counts_at(candidates)
    best = np.argmin(bdtrc(correct - 1, answered, min_accuracy))
    if curve.n_rows < needed:
        reason = f"Even a model that never errs would need {needed}."
    elif correct[best] > min_accuracy * answered[best]:
        reason = (
            f"The most promising threshold had {correct[best]} of {answered[best]} right, which may be luck."
        )
    else:
        reason = "No threshold was more accurate than that on these rows."
    return (
        f"Cannot certify {min_accuracy * 100:g}% accuracy at {confidence_level * 100:g}% confidence with "
        f"{curve.n_rows} held-out rows, so the model abstains on everything. {reason} "
        "Give more rows or ask for less accuracy."
    )
