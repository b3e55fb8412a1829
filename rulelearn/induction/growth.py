"""Growing one clause, a literal at a time."""

from collections.abc import Callable, Iterator
from math import log
from typing import TypeAlias

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.induction.space import Candidates, Draft

Score: TypeAlias = Callable[[Draft, Candidates], Floats]
Choice: TypeAlias = Callable[[Floats], int]

_TINY = 1e-9
_NEAR_BEST = 0.8


def foil_gain(draft: Draft, candidates: Candidates, smoothing: float = _TINY) -> Floats:
    """p1 (log(p1/(p1+n1)) - log(p0/(p0+n0))), in nats, with `smoothing` added to each n."""
    positive, negative, _ = candidates
    before = log(1 + (draft.negative + smoothing) / (draft.positive + _TINY))
    return positive * (before - np.log1p((negative + smoothing) / (positive + _TINY)))


def best(scores: Floats) -> int:
    return int(scores.argmax())


def drawn(rng: np.random.Generator, scores: Floats) -> int:
    """One of the literals that are nearly the best, drawn in proportion to its score."""
    near = (scores >= _NEAR_BEST * scores.max()).nonzero()[0]
    running = scores.take(near).cumsum()
    return int(near[running.searchsorted(rng.random() * running[-1])])


def grown(
    draft: Draft, score: Score, choose: Choice, least_gain: float, least_weight: float
) -> Iterator[Draft]:
    """Ever narrower clauses, until no negative is left or no literal gains enough."""
    while draft.negative > 0 and draft.positive > 0:
        candidates = draft.candidates()
        scores = score(draft, candidates)
        if least_weight:
            scores *= candidates.positive + candidates.negative >= least_weight
        if not len(scores) or not scores.max() > least_gain:
            return
        draft = draft.extended(choose(scores))
        yield draft
