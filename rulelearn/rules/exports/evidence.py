"""How often a rule was right, in natural frequencies."""

import math
from dataclasses import dataclass

from rulelearn.pages.wording import counted, percent
from rulelearn.rules.parts import Evidence, Rule

_Z_95 = 1.959964


@dataclass(frozen=True)
class Tally:
    """A rule's record: right in `correct` of the `covered` cases. `base_rate` is its class's share of all."""

    correct: int
    covered: int
    base_rate: float | None = None
    all_cases: int | None = None

    @property
    def precision(self) -> float:
        return self.correct / self.covered if self.covered else math.nan

    @property
    def coverage(self) -> float | None:
        return min(self.covered / self.all_cases, 1) if self.all_cases else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval for the precision."""
        if not self.covered:
            return math.nan, math.nan
        wrong, size = self.covered - self.correct, self.covered + _Z_95**2
        middle = (self.correct + _Z_95**2 / 2) / size
        reach = _Z_95 * math.sqrt(self.correct * wrong / self.covered + _Z_95**2 / 4) / size
        return middle - reach if self.correct else 0.0, middle + reach if wrong else 1.0

    @property
    def interval_words(self) -> str:
        low, high = self.interval
        return " to ".join(percent(end, places=int(high - low < 0.02)) for end in (low, high))

    def sentence(self, class_name: str, cases: str = "case") -> str:
        """`cases` names the rows in the singular, as in "held-out case"."""
        if not self.covered:
            return f"Covers no {cases}."
        record = f"Right in {self.correct:,} of {counted(self.covered, cases)}"
        rate = "" if self.base_rate is None else f"; {percent(self.base_rate)} of all cases are {class_name}"
        return f"{record} ({percent(self.precision)}, likely {self.interval_words}){rate}."


def rule_tally(rule: Rule, evidence: Evidence | None) -> Tally | None:
    """The rule's counts, unless it has none or they are from before an edit."""
    if rule.stale or rule.covered is None or rule.correct is None:
        return None
    if not (evidence and (total := sum(evidence.class_counts.values()))):
        return Tally(rule.correct, rule.covered)
    return Tally(rule.correct, rule.covered, evidence.class_counts.get(rule.label, 0) / total, total)


def cases_noun(evidence: Evidence | None) -> str:
    return "case" if evidence is None else "held-out case" if evidence.held_out else "training case"
