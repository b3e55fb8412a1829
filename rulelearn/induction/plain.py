"""The published algorithms, with no pruning and no price on conditions."""

from functools import partial

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.induction.growth import Grower, Score, foil_gain
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.problem import Problem
from rulelearn.induction.space import Candidates, Draft, Goal
from rulelearn.logic.literals import Body
from rulelearn.rules.weighing import logical_sufficiency


def separate_and_conquer(problem: Problem, label: int, score: Score = foil_gain) -> list[Entry]:
    """Grow a clause, set aside the positives that it covers, and go on until none is left."""
    entries: list[Entry] = []
    is_positive, in_play = problem.y == label, problem.weights > 0
    while (is_positive & in_play).any() and len(entries) < problem.limits.max_rules:
        rows = in_play.nonzero()[0]
        goal = Goal(label, rows, is_positive[rows], problem.weights[rows])
        start = _best_seed(problem, goal)
        *_, body = start, *Grower(problem, score, stochastic=problem.stochastic).grown(goal, start)
        cover = problem.space.cover(label, body)
        if not body or not (cover & is_positive & in_play).any():
            break
        if np.count_nonzero(cover & in_play) >= problem.limits.min_rule_rows:
            entries.append(Entry(label, body, cover))
            problem.space.accept(label, body)
        in_play &= ~(cover & is_positive)
    return entries


def ls_content(problem: Problem, label: int) -> Score:
    """HYDRA's literal score: the rise in LS^(1/2) p^(1/2)."""
    inside = problem.class_totals[label]
    sufficiency = partial(
        logical_sufficiency, all_positive=inside, all_negative=problem.weights.sum() - inside
    )

    def score(draft: Draft, candidates: Candidates) -> Floats:
        after = np.sqrt(sufficiency(candidates.positive, candidates.negative) * candidates.positive)
        return after - np.sqrt(sufficiency(draft.positive, draft.negative) * draft.positive)

    return score


def _best_seed(problem: Problem, goal: Goal) -> Body:
    """FOCL starts from the expert's clause with the most gain, if any has gain."""
    seeds = [seed for seed in problem.seeds.get(goal.label, ()) if problem.allows(seed)]
    if not seeds:
        return ()
    kept = np.array(
        [(draft.positive, draft.negative) for draft in map(partial(problem.space.draft, goal), seeds)]
    )
    gains = foil_gain(problem.space.draft(goal), Candidates(kept[:, 0], kept[:, 1]))
    return seeds[gains.argmax()] if gains.max() > 0 else ()
