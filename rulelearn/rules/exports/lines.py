"""What a printed model says about each rule and default."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulelearn.pages.wording import counted, rule_numbers
from rulelearn.rules.comparing import copies, shared_rules
from rulelearn.rules.exports.evidence import Tally, rule_tally
from rulelearn.rules.exports.plans import BY_ORDER, Answer, plan_of
from rulelearn.rules.exports.sentences import Wording
from rulelearn.rules.parts import Combine, Rule, RuleList
from rulelearn.rules.rule_set import RuleSet

_DEFAULT = 0  # in place of a rule's number


@dataclass(frozen=True)
class Line:
    """`evidence` puts `tally` in words, or says why it is None. `instead` marks an answer withheld."""

    number: int
    answer: str
    conclusion: str
    conditions: Sequence[str]
    tally: Tally | None
    evidence: str
    instead: str
    remarks: Sequence[str]


class Lines:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._rule_set = wording, wording.rule_set
        self._copies, self._outcomes = copies(self._rule_set), _outcomes(self._rule_set)
        self.by_number = {
            rule.number: self._line(rule, *wording.parts(rule), list(self._remarks(rule, member)))
            for member in self._rule_set.lists
            for rule in member.rules
        }

    def of_list(self, member: RuleList) -> list[Line]:
        """Fixed rules first, as they decide first, and last the default if it has counts."""
        lines = [
            self.by_number[rule.number] for rule in sorted(member.rules, key=lambda rule: not rule.fixed)
        ]
        if member.default is None or not (counts := member.default_counts):
            return lines
        default = Rule(
            member.default, (), _DEFAULT, covered=sum(counts.values()), correct=counts.get(member.default, 0)
        )
        return [*lines, self._line(default, self._wording.answer(member.default), ["no rule applies"], [])]

    def shared(self) -> Iterator[Line]:
        """The rules that several members have, the most widely shared first."""
        for group in shared_rules(self._rule_set):
            numbers = [rule.number for rule in group]
            remark = (
                f"In {len(group)} of the {len(self._rule_set.lists)} members, as {rule_numbers(numbers)}."
            )
            yield replace(self.by_number[numbers[0]], remarks=[remark])

    def _line(self, rule: Rule, conclusion: str, conditions: list[str], remarks: list[str]) -> Line:
        answer, tally = self._wording.class_name(rule.label), rule_tally(rule, self._rule_set.evidence)
        evidence = self._wording.evidence(rule)
        return Line(
            rule.number, answer, conclusion, conditions, tally, evidence, self._instead(rule), remarks
        )

    def _instead(self, rule: Rule) -> str:
        given = self._outcomes.get(rule.number, Answer(rule.label)).label
        if given is None:
            return "The model abstains here."
        return f"Given the costs, the model answers {self._wording.class_name(given)} here." * (
            given != rule.label
        )

    def _remarks(self, rule: Rule, member: RuleList) -> Iterator[str]:
        if rule.fixed:
            yield "Fixed policy."
        elif member.combine is Combine.STRONGEST and rule.weight is None:
            yield "Its strength has not been computed, so the model cannot answer yet."
        elif member.combine is Combine.STRONGEST and rule.weight is not None:
            score = member.base.get(rule.label, 1) * max(rule.weight, 1)
            yield f"Score {score:.4g}" + f" (strength {rule.weight:g})" * (score != rule.weight) + "."
        if rule.stale and rule.weight is not None and not rule.fixed:
            yield "That weight is from before the edit: it is still used, but is not evidence."
        if others := len(self._copies[rule.number]) - 1:
            yield f"Shared with {counted(others, 'other member')}."


def _outcomes(rule_set: RuleSet) -> dict[int, Answer]:
    """Where one rule settles a case, that rule alone also settles whether the model abstains."""
    if not rule_set.abstention or rule_set.pool or rule_set.lists[0].combine not in BY_ORDER:
        return {}
    plan = plan_of(rule_set)
    steps = {step.rules[0].number: step.result for step in plan.steps}
    results = {
        number: steps.get(number, plan.otherwise)
        for number in (_DEFAULT, *(r.number for r in rule_set.rules))
    }
    return {number: result for number, result in results.items() if isinstance(result, Answer)}
