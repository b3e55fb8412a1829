"""All that a printed model says, whichever format it is then laid out in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rulelearn.pages.wording import counted, listed
from rulelearn.rules.exports.branches import Branch, branches
from rulelearn.rules.exports.conditions import column_conditions
from rulelearn.rules.exports.evidence import Tally, cases_noun, rule_tally, tally
from rulelearn.rules.exports.glossary import GlossarySource
from rulelearn.rules.exports.plans import BY_ORDER, Answer, plan_of
from rulelearn.rules.exports.procedure import how_it_decides, rule_numbers, starting_point, when_it_abstains
from rulelearn.rules.exports.sentences import Wording
from rulelearn.rules.exports.sharing import copies
from rulelearn.rules.parts import Combine, Rule, RuleList
from rulelearn.rules.rule_set import RuleSet


@dataclass(frozen=True)
class Line:
    """A rule or, with no number, a default. `evidence` puts `tally` in words, or says why it is None."""

    number: int | None
    conclusion: str
    conditions: Sequence[str]
    tally: Tally | None
    evidence: str
    remarks: Sequence[str] = ()


class Section(NamedTuple):
    title: str
    introduction: Sequence[str]
    lines: Sequence[Line]


class Twig(NamedTuple):
    """A branch of a tree in words. A last branch ends in its leaf's line."""

    continues: tuple[bool, ...]
    condition: str
    leaf: Line | None = None
    answer: str = ""


class Sheet:
    def __init__(self, rule_set: RuleSet, glossary: GlossarySource = None) -> None:
        self._rule_set = rule_set
        self._wording = wording = Wording(rule_set, glossary)
        self._copies = copies(rule_set)
        self.title = f"Rules for {wording.target_name}"
        self.cases = cases_noun(rule_set.evidence)
        self.procedure = [*how_it_decides(wording), *when_it_abstains(wording)]
        self.definitions = list(map(wording.definition, rule_set.background_rules))

    @property
    def summary(self) -> str:
        size, evidence = counted(self._rule_set.n_rules, "rule"), self._rule_set.evidence
        if not (evidence and evidence.class_counts):
            return f"{size}."
        counts = (f"{n:,} {self._wording.class_name(label)}" for label, n in evidence.class_counts.items())
        cases = counted(sum(evidence.class_counts.values()), self.cases)
        return f"{size}, with counts from {cases}: {listed(counts)}."

    @property
    def cautions(self) -> list[str]:
        stale = [rule.number for rule in self._rule_set.rules if rule.stale]
        edited = "Edits have put the counts of {} out of date, so they are not shown."
        return [edited.format(rule_numbers(stale))] if stale else []

    @cached_property
    def has_counts(self) -> bool:
        return any(line.tally for section in self.sections for line in section.lines)

    @property
    def reading_notes(self) -> Iterator[str]:
        combines, evidence = {member.combine for member in self._rule_set.lists}, self._rule_set.evidence
        if self.has_counts:
            yield (
                "The counts come from cases whose origin the rule file does not state."
                if evidence is None
                else "The counts come from held-out cases, which the rules were not learned from."
                if evidence.held_out
                else "The counts come from the cases that the rules were learned from, and so flatter them."
            )
            yield '"Likely" gives a 95% interval, which allows for chance in a count of that size.'
        if self.has_counts and Combine.FIRST in combines:
            yield "A rule's counts leave out the cases that an earlier rule has decided."
        if Combine.STRONGEST in combines:
            yield (
                "A rule's strength is how many times likelier it is to apply to a case that has its answer "
                "than to any other. A strength below 1 counts as 1."
            )
        if self._rule_set.relational:
            yield "Whatever the facts do not say is taken to be false."
        else:
            yield 'A missing value meets a condition only where the condition says "missing".'

    @cached_property
    def sections(self) -> list[Section]:
        lists = self._rule_set.lists
        if self._rule_set.pool is None:
            return [Section("The rules", (), self._lines(lists[0]))] if self._lines(lists[0]) else []
        members = [
            Section(f"Member {number}", list(starting_point(member, self._wording)), self._lines(member))
            for number, member in enumerate(lists, start=1)
        ]
        return [self._shared(), *members]

    @cached_property
    def tree(self) -> list[Twig]:
        (first, *others), has_policy = self._rule_set.lists, any(rule.fixed for rule in self._rule_set.rules)
        if others or has_policy or first.combine is not Combine.TREE:
            return []
        return list(map(self._twig, branches(first.rules, self._wording.columns)))

    def _twig(self, branch: Branch) -> Twig:
        (condition,) = column_conditions(branch.condition, self._wording.columns, self._wording.glossary)
        if (leaf := branch.leaf) is None:
            return Twig(branch.continues, condition.text)
        return Twig(
            branch.continues, condition.text, self._line_of[leaf.number], self._wording.class_name(leaf.label)
        )

    def _shared(self) -> Section:
        groups = {id(group): group for group in self._copies.values() if len(group) > 1}.values()
        lines = []
        for group in sorted(groups, key=len, reverse=True):
            numbers = [rule.number for rule in group.values()]
            remark = (
                f"In {len(group)} of the {len(self._rule_set.lists)} members, as {rule_numbers(numbers)}."
            )
            lines.append(replace(self._line_of[numbers[0]], remarks=[remark]))
        introduction = (
            "Each is shown as its first member has it." if lines else "No two members have the same rule."
        )
        return Section("Rules that members share", [introduction], lines)

    def _lines(self, member: RuleList) -> list[Line]:
        lines = [self._line_of[rule.number] for rule in sorted(member.rules, key=lambda rule: not rule.fixed)]
        if member.default is None or not member.default_counts:
            return lines
        right, covered = member.default_counts.get(member.default, 0), sum(member.default_counts.values())
        counts = tally(member.default, right, covered, self._rule_set.evidence)
        evidence = counts.sentence(self._wording.class_name(member.default), self.cases)
        remarks = self._referrals.get(None, [])
        return [
            *lines,
            Line(None, self._wording.answer(member.default), ["no rule applies"], counts, evidence, remarks),
        ]

    @cached_property
    def _line_of(self) -> dict[int, Line]:
        return {
            rule.number: Line(
                rule.number,
                *self._wording.parts(rule),
                rule_tally(rule, self._rule_set.evidence),
                self._wording.evidence(rule),
                list(self._remarks(rule, member)),
            )
            for member in self._rule_set.lists
            for rule in member.rules
        }

    def _remarks(self, rule: Rule, member: RuleList) -> Iterator[str]:
        if rule.fixed:
            yield "Fixed policy."
        elif member.combine is Combine.STRONGEST and rule.weight is None:
            yield "Its strength has not been computed, so the model cannot answer yet."
        elif member.combine is Combine.STRONGEST and rule.weight is not None:
            score = member.base.get(rule.label, 1) * max(rule.weight, 1)
            yield f"Strength {rule.weight:g}, for a score of {score:.4g}."
        if rule.stale and rule.weight is not None and not rule.fixed:
            yield "That weight is still used, but is not evidence for the rule as edited."
        yield from self._referrals.get(rule.number, [])
        if others := len(self._copies[rule.number]) - 1:
            yield f"Shared with {counted(others, 'other member')}."

    @cached_property
    def _referrals(self) -> dict[int | None, list[str]]:
        """Where one rule settles a case, that rule alone also settles whether the model abstains."""
        rule_set = self._rule_set
        if not rule_set.abstention or rule_set.pool or rule_set.lists[0].combine not in BY_ORDER:
            return {}
        plan = plan_of(rule_set)
        given = {step.rules[0].number: step.result for step in plan.steps}
        named = {rule.number: rule.label for rule in rule_set.rules} | {None: rule_set.lists[0].default}
        outcomes = {number: given.get(number or 0, plan.otherwise) for number in named}
        return {
            number: [self._instead(outcome)]
            for number, outcome in outcomes.items()
            if isinstance(outcome, Answer) and outcome.label != named[number]
        }

    def _instead(self, outcome: Answer) -> str:
        if outcome.label is None:
            return "The model abstains here."
        return f"Given the costs, the model answers {self._wording.class_name(outcome.label)} here."
