"""Why each row gets its answer, or none."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.background import Background
from rulelearn.data.tables.table import as_table
from rulelearn.rules.deciding import NO_ANSWER, NO_RULE
from rulelearn.rules.exports.filling import FactFiller, ValueFiller
from rulelearn.rules.exports.glossary import GlossarySource
from rulelearn.rules.exports.plans import BY_ORDER
from rulelearn.rules.exports.procedure import requirement, rule_numbers, sureness
from rulelearn.rules.exports.sentences import Wording, capitalised
from rulelearn.rules.exports.sharing import copies
from rulelearn.rules.parts import Combine, Pool
from rulelearn.rules.rule_set import RuleSet

MAX_RIVALS_IN_FULL = 3


class _Line(NamedTuple):
    """Text that, if `rule` is the position of one, has that rule's sentence in the middle."""

    before: str
    rule: int = NO_RULE
    after: str = ""


def explain(
    rule_set: RuleSet, X: Any, background: Background | None = None, glossary: GlossarySource = None
) -> pd.Series:
    """For each row, a few lines: the answer, the deciding rule with the row's own values, and its rivals."""
    table, wording = as_table(X), Wording(rule_set, glossary)
    background = rule_set.background if background is None else background
    filler = FactFiller(wording, table, background) if rule_set.relational else ValueFiller(wording, table)
    # Rows that satisfy the same rules have the same account, apart from their values.
    covers = rule_set.covers(table, background)
    pattern, firsts = _patterns(covers)
    accounts = _Accounts(wording, covers[firsts].T, rule_set.decide(table.take(firsts), background))
    lines = [list(accounts.lines(number)) for number in range(len(firsts))]
    by_row = [lines[number] for number in pattern.tolist()]
    filled = {
        rule: iter(filler.sentences(rule, np.array(rows))) for rule, rows in _rows_by_rule(by_row).items()
    }
    texts = [
        "\n".join(
            before if rule == NO_RULE else before + next(filled[rule]) + after for before, rule, after in row
        )
        for row in by_row
    ]
    return pd.Series(texts, index=table.index, name="explanation", dtype=object)


def _patterns(covers: Bools) -> tuple[Ints, Ints]:
    """A number for each row's set of satisfied rules, and the first row with each number."""
    keys = np.array([row.tobytes() for row in np.packbits(covers, axis=1)], dtype=object)
    pattern, _ = pd.factorize(keys)
    return pattern, np.unique(pattern, return_index=True)[1]


def _rows_by_rule(by_row: list[list[_Line]]) -> dict[int, list[int]]:
    rows = defaultdict(list)
    for row, lines in enumerate(by_row):
        for line in lines:
            if line.rule != NO_RULE:
                rows[line.rule].append(row)
    return rows


class _Accounts:
    """The lines for each case, which is a column of `covers` and a row of `decisions`."""

    def __init__(self, wording: Wording, covers: Bools, decisions: pd.DataFrame) -> None:
        self._wording, self._rule_set, self._covers = wording, wording.rule_set, covers
        self._rules, self._copies = self._rule_set.rules, copies(self._rule_set)
        self._evidence = [" " + wording.evidence(rule) for rule in self._rules]
        self._verdict = self._rule_set.decider.decide(covers)
        self._given = decisions["prediction"].to_numpy(dtype=object, na_value=None)
        self._combine = self._rule_set.lists[0].combine if self._rule_set.pool is None else None

    def lines(self, case: int) -> Iterator[_Line]:
        deciding, satisfied = int(self._verdict.rule[case]), np.flatnonzero(self._covers[:, case]).tolist()
        is_fixed = deciding != NO_RULE and self._rules[deciding].fixed
        yield _Line(self._wording.answer(self._given[case]) + "." if is_fixed else self._outcome(case))
        if deciding != NO_RULE:
            yield self._rule_line(deciding, "is fixed policy, and decides" if is_fixed else self._role(case))
        elif self._verdict.answer[case] != NO_ANSWER:
            yield _Line(self._without_a_rule(bool(satisfied)))
        others = [position for position in satisfied if position != deciding]
        if self._combine is Combine.SUM and not is_fixed:
            yield from (self._rule_line(position, "also applies") for position in others)
        else:
            yield from self._others(others, self._rule_set.classes[self._verdict.answer[case]], is_fixed)

    def _outcome(self, case: int) -> str:
        given, best = self._given[case], self._verdict.answer[case]
        if best == NO_ANSWER:
            return "The model abstains: no rule applies, and there is no default answer."
        likeliest = self._rule_set.classes[best]
        guess = self._wording.class_name(likeliest)
        confidence = self._sureness(float(self._verdict.confidence[case]), abstains=given is None)
        if given is None:
            return f"The model abstains. Its best guess is {guess}, and {confidence}; {self._shortfall()}."
        if given != likeliest:
            return f"{self._wording.answer(given)}. The likeliest is {guess}, but that would cost more."
        return f"{self._wording.answer(given)}. {capitalised(confidence)}."

    def _sureness(self, confidence: float, abstains: bool) -> str:
        """With as many digits as it takes to show that it falls short of the threshold."""
        threshold = self._rule_set.abstention.threshold if abstains and self._rule_set.abstention else None
        digits = 8 if threshold is not None and threshold - confidence < 0.01 else 3
        return sureness(self._rule_set, confidence, digits=digits)

    def _shortfall(self) -> str:
        when = self._rule_set.abstention
        assert when is not None
        if when.costs is not None:
            return f"every answer is expected to cost more than the {when.referral_cost or 0:g} of a referral"
        if when.threshold is None or when.threshold == np.inf:
            return "it is set to answer no case"
        return f"it answers only if {requirement(self._rule_set, when.threshold)}"

    def _role(self, case: int) -> str:
        if self._combine is None or self._combine is Combine.SUM:
            return "gives the strongest support"
        return (
            "decides"
            if self._given[case] == self._rules[self._verdict.rule[case]].label
            else "gives that guess"
        )

    def _without_a_rule(self, any_applies: bool) -> str:
        if not any_applies:
            return "No rule applies, so that is the default answer."
        if self._rule_set.pool is Pool.VOTE:
            return "No rule for that answer applies: it is the default of the members that vote for it."
        return "No rule strengthens that answer: it wins by its starting score."

    def _others(self, positions: list[int], answer: object, by_policy: bool) -> Iterator[_Line]:
        if agreeing := [self._rules[at].number for at in positions if self._rules[at].label == answer]:
            yield _Line(f"Also in favour: {rule_numbers(agreeing)}.")
        rivals = [at for at in positions if self._rules[at].label != answer]
        in_full = self._most_telling(rivals)
        fate = (
            "is overruled" if by_policy else "comes later" if self._combine in BY_ORDER else "is outweighed"
        )
        yield from (self._rule_line(position, f"also applies, but {fate}") for position in in_full)
        if rest := [self._rules[at].number for at in rivals if at not in in_full]:
            yield _Line(f"Also against: {rule_numbers(rest)}.")

    def _most_telling(self, rivals: list[int]) -> list[int]:
        """The strongest few, and of an ensemble's copies of a rule just one."""
        distinct: dict[int, int] = {}
        for position in sorted(rivals, key=lambda at: -(self._rules[at].weight or 0)):
            distinct.setdefault(id(self._copies[self._rules[position].number]), position)
        return list(distinct.values())[:MAX_RIVALS_IN_FULL]

    def _rule_line(self, position: int, role: str) -> _Line:
        return _Line(f"Rule {self._rules[position].number} {role}: ", position, self._evidence[position])
