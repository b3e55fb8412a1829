"""Learning an ensemble's members, one after another."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from rulelearn.arrays import Floats, Ints
from rulelearn.learners.covering import CoveringLearner
from rulelearn.learners.grounding import grounded
from rulelearn.learners.job import Job
from rulelearn.progress import tracked
from rulelearn.rules.parts import RuleList

# An example's attention is its doubt plus this part of the mean doubt, so noisy data is chased less.
EVEN_PART = 0.6
# Attention is also multiplied by a random number, of mean 1 and this variance.
JITTER = 0.15


def members(
    learner: CoveringLearner, job: Job, rngs: Sequence[np.random.Generator], chained: bool
) -> list[RuleList]:
    """One for each generator. In a chain, each attends most to the examples that those before it doubt."""
    problem = job.problem(rngs[0])
    found: list[RuleList] = []
    attention: Floats = np.ones(len(problem.y))
    scores = np.zeros((problem.n_classes, len(problem.y)))
    for rng in tracked(rngs, "Members"):
        problem.space.restart()
        found.append(grounded(job, problem.for_member(rng, attention), learner._induce))
        if chained and any(member.rules for member in found):
            scores += job.scores(found[-1])
            jitter = rng.gamma(1 / JITTER, JITTER, len(attention))
            doubt = doubts(scores / len(found), problem.y)
            attention = (doubt + EVEN_PART * doubt.mean()) * jitter
    return found


def doubts(scores: Floats, y: Ints) -> Floats:
    """For each example, the best wrong class's share of the odds that it and the true class hold."""
    is_true = y == np.arange(len(scores))[:, None]
    return expit(np.where(is_true, -np.inf, scores).max(axis=0) - scores[y, np.arange(len(y))])
