"""How the rules that a case satisfies lead to its answer, in English."""

from collections.abc import Hashable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Floats
from rulelearn.pages.wording import listed, rule_numbers
from rulelearn.rules.comparing import meaning
from rulelearn.rules.deciding import NO_ANSWER, NO_RULE
from rulelearn.rules.exports.evidence import rule_tally
from rulelearn.rules.exports.plans import BY_ORDER
from rulelearn.rules.exports.procedure import requirement, sureness
from rulelearn.rules.exports.sentences import Wording, capitalised
from rulelearn.rules.parts import Abstention, Combine, Label, Pool

MAX_RIVALS_IN_FULL = 3


class Remark(NamedTuple):
    """A line of text. If `rule` is the position of one, that rule's sentence is to follow."""

    text: str
    rule: int = NO_RULE


class Accounts:
    """Each case is a column of `covers`."""

    def __init__(self, wording: Wording, covers: Bools) -> None:
        self._wording, self._covers = wording, covers
        self._rule_set = rule_set = wording.rule_set
        self._rules = rule_set.rules
        self._meaning = cache(lambda position: meaning(self._rules[position]))
        self._when = rule_set.abstention or Abstention()
        self._combine = rule_set.lists[0].combine if rule_set.pool is None else None
        self._verdict = rule_set.decider.decide(covers)
        self._given = rule_set.answers(self._verdict)
        self._any_stale = np.logical_or.reduce(covers[np.flatnonzero([rule.stale for rule in self._rules])])

    def remarks(self, case: int) -> Iterator[Remark]:
        deciding, guess = int(self._verdict.rule[case]), self._rule_set.classes[self._verdict.answer[case]]
        satisfied = np.flatnonzero(self._covers[:, case]).tolist()
        others = [position for position in satisfied if position != deciding]
        if self._verdict.answer[case] == NO_ANSWER:
            yield Remark("The model abstains: no rule applies, and there is no default answer.")
        elif deciding != NO_RULE and self._rules[deciding].fixed:
            yield Remark(f"{self._wording.answer(guess)}.")
            yield self._quoting(deciding, "is fixed policy, and decides")
            yield from self._others(others, guess, "is overruled")
        elif self._combine is Combine.SUM:
            yield Remark(self._outcome(case, guess))
            yield from (self._quoting(position, "applies") for position in satisfied)
            yield Remark(self._totals(case))
        else:
            yield Remark(self._outcome(case, guess))
            yield self._reason(case, deciding, bool(others))
            yield from self._others(
                others, guess, "comes later" if self._combine in BY_ORDER else "is outweighed"
            )

    def _outcome(self, case: int, guess: Label) -> str:
        given, name = self._given[case], self._wording.class_name(guess)
        confidence = float(self._verdict.confidence[case])
        if given == NO_ANSWER:
            return f"The model abstains. Its best guess is {name}, but {self._shortfall(confidence)}."
        answer = self._wording.answer(self._rule_set.classes[given])
        if given != self._verdict.answer[case]:
            return f"{answer}. The likeliest is {name}, but that is expected to cost more."
        return f"{answer}." + f" {capitalised(sureness(self._rule_set, confidence))}." * self._is_measured(
            case
        )

    def _shortfall(self, confidence: float) -> str:
        threshold = self._when.threshold
        if self._when.costs is not None:
            return (
                f"every answer is expected to cost more than a referral, at {self._when.referral_cost or 0:g}"
            )
        if threshold is None or threshold == np.inf:
            return "it is set to answer no case"
        digits = 8 if threshold - confidence < 0.005 else 3  # enough to show that the two differ
        reached = sureness(self._rule_set, confidence, "only ", digits)
        return f"{reached}. It answers if {requirement(self._rule_set, threshold, max(digits, 4))}"

    def _is_measured(self, case: int) -> bool:
        """Whether the confidence rests on numbers that are there, and up to date."""
        if self._combine not in BY_ORDER:
            return self._rule_set.pool is Pool.VOTE or not self._any_stale[case]
        if (deciding := self._verdict.rule[case]) == NO_RULE:
            return bool(self._rule_set.lists[0].default_counts)
        return rule_tally(self._rules[deciding], None) is not None

    def _reason(self, case: int, deciding: int, others_apply: bool) -> Remark:
        if deciding != NO_RULE and self._rule_set.pool is not None:
            return self._quoting(deciding, "gives the strongest support")
        if deciding != NO_RULE:
            is_followed = self._given[case] == self._verdict.answer[case]
            return self._quoting(deciding, "decides" if is_followed else "gives that guess")
        if not others_apply:
            return Remark("No rule applies, so that is the default.")
        if self._rule_set.pool is Pool.VOTE:
            return Remark("No rule supports it: it is the default of the members that vote for it.")
        return Remark("No rule supports it: it wins by its starting score.")

    @cached_property
    def _scores(self) -> Floats:
        return self._rule_set.decider.scores(self._covers)

    def _totals(self, case: int) -> str:
        scores = self._scores[:, case].round(6)
        names = {at: self._wording.class_name(self._rule_set.classes[at]) for at in np.argsort(-scores)[:3]}
        totals = listed(f"{name} has {scores[at]:g}" for at, name in names.items())
        return f"With the starting points, {totals}."

    def _others(self, positions: list[int], guess: Label, fate: str) -> Iterator[Remark]:
        if agreeing := [self._rules[at].number for at in positions if self._rules[at].label == guess]:
            yield Remark(f"Also in favour: {rule_numbers(agreeing)}.")
        rivals = [at for at in positions if self._rules[at].label != guess]
        in_full = self._most_telling(rivals)
        yield from (self._quoting(position, f"also applies, but {fate}") for position in in_full)
        if rest := [self._rules[at].number for at in rivals if at not in in_full]:
            yield Remark(f"Also against: {rule_numbers(rest)}.")

    def _most_telling(self, rivals: list[int]) -> list[int]:
        """The strongest few, and of an ensemble's copies of a rule just one."""
        distinct: dict[Hashable, int] = {}
        for position in sorted(rivals, key=lambda at: -(self._rules[at].weight or 0)):
            distinct.setdefault(self._meaning(position), position)
        return list(distinct.values())[:MAX_RIVALS_IN_FULL]

    def _quoting(self, position: int, role: str) -> Remark:
        return Remark(f"Rule {self._rules[position].number} {role}: ", position)
