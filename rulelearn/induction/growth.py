"""Growing one clause, a literal at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import log1p
from typing import TypeAlias

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.induction.problem import Problem
from rulelearn.induction.space import Candidates, Draft, Goal
from rulelearn.logic.literals import Body

Score: TypeAlias = Callable[[Draft, Candidates], Floats]

_TINY = 1e-9
# A drawn literal scores at least this part of the best.
NEAR_BEST = 0.6


def foil_gain(draft: Draft, candidates: Candidates) -> Floats:
    """p1 (log(p1/(p1+n1)) - log(p0/(p0+n0))), in nats."""
    before = log1p(draft.negative / (draft.positive + _TINY))
    return candidates.positive * (before - np.log1p(candidates.negative / (candidates.positive + _TINY)))


@dataclass(frozen=True)
class Grower:
    """A literal must score more than `least_gain`, after paying `price` for any size beyond one."""

    problem: Problem
    score: Score = foil_gain
    price: float = _TINY
    least_gain: float = _TINY
    stochastic: bool = False

    def grown(self, goal: Goal, start: Body = ()) -> Iterator[Body]:
        """Ever narrower bodies, until no negative is left, no literal gains or a limit is reached."""
        draft = self.problem.space.draft(goal, start)
        min_rows = self.problem.limits.min_rule_rows
        least_weight = min_rows * float(goal.weights.mean()) if min_rows > 1 and len(goal.rows) else 0
        while draft.negative > 0 and draft.positive > 0 and not self.problem.limits.time_is_up:
            choice = self._choice(draft, least_weight)
            if choice is None:
                return
            draft = draft.extended(choice)
            if not self.problem.allows(draft.body):
                return
            yield draft.body

    def _choice(self, draft: Draft, least_weight: float) -> int | None:
        candidates = draft.candidates()
        scores = self.score(draft, candidates)
        if candidates.size is not None:
            scores -= self.price * np.maximum(candidates.size - 1, 0)
        if least_weight:
            scores *= candidates.positive + candidates.negative >= least_weight
        best = int(scores.argmax()) if len(scores) else None
        if best is None or not scores[best] > self.least_gain:
            return self._blind(draft, candidates) if self.stochastic and not draft.body else None
        return self._drawn(scores, scores[best], candidates) if self.stochastic else best

    def _blind(self, draft: Draft, candidates: Candidates) -> int | None:
        """Any first literal that splits the examples. In an exclusive or, only the second gains."""
        splitting = ((candidates.positive > 0) & (candidates.negative < draft.negative)).nonzero()[0]
        return int(self.problem.rng.choice(splitting)) if len(splitting) else None

    def _drawn(self, scores: Floats, top: float, candidates: Candidates) -> int:
        """A race with exponential handicaps picks each family in proportion to its best score."""
        near = (scores >= NEAR_BEST * top).nonzero()[0]
        family = np.arange(len(near)) if candidates.family is None else candidates.family.take(near)
        handicaps = self.problem.rng.exponential(size=family.max() + 1)
        return int(near[(scores.take(near) / handicaps.take(family)).argmax()])
