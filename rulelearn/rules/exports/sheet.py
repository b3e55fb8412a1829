"""All that a printed model says, whichever format it is then laid out in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelearn.pages.wording import counted, listed, rule_numbers
from rulelearn.rules.exports.branches import branches
from rulelearn.rules.exports.conditions import column_conditions
from rulelearn.rules.exports.evidence import cases_noun
from rulelearn.rules.exports.glossary import GlossarySource
from rulelearn.rules.exports.lines import Line, Lines
from rulelearn.rules.exports.procedure import how_it_decides, starting_point, when_it_abstains
from rulelearn.rules.exports.sentences import Wording
from rulelearn.rules.parts import Combine
from rulelearn.rules.rule_set import RuleSet

_MOST_CLASSES_NAMED = 4
_ORIGINS = {
    None: "The rule file does not say which cases the counts come from.",
    True: "The counts come from held-out cases, which the rules were not learned from.",
    False: "The counts come from the cases that the rules were learned from, and so flatter them.",
}


class Section(NamedTuple):
    title: str
    introduction: str
    lines: Sequence[Line]


class Twig(NamedTuple):
    """A branch of a tree in words, and its rule if it ends in a leaf."""

    continues: tuple[bool, ...]
    condition: str
    leaf: Line | None


class Sheet:
    def __init__(self, rule_set: RuleSet, glossary: GlossarySource = None) -> None:
        self._rule_set = rule_set
        self._wording = wording = Wording(rule_set, glossary)
        self._lines = Lines(wording)
        self.cases = cases_noun(rule_set.evidence)
        self.procedure = [*how_it_decides(wording), *when_it_abstains(wording)]
        self.tree = list(self._twigs())
        self.sections = list(self._sections())
        self.has_counts = any(line.tally for section in self.sections for line in section.lines)
        self.definitions = list(map(wording.definition, rule_set.background_rules))
        self.notes = list(self._notes())

    @property
    def title(self) -> str:
        classes = self._rule_set.classes
        if self._wording.target_name == "class" and len(classes) <= _MOST_CLASSES_NAMED:
            return f"Rules for {listed(map(self._wording.class_name, classes), 'or')}"
        return f"Rules for {self._wording.target_name}"

    @property
    def summary(self) -> str:
        size, evidence = counted(self._rule_set.n_rules, "rule"), self._rule_set.evidence
        if not (evidence and (counts := evidence.class_counts)):
            return f"{size}."
        parts = (
            f"{n:,} {'is' if n == 1 else 'are'} {self._wording.class_name(label)}"
            for label, n in counts.items()
        )
        split = f", of which {listed(parts)}" if len(counts) <= _MOST_CLASSES_NAMED else ""
        return f"{size}, counted on {counted(sum(counts.values()), self.cases)}{split}."

    @property
    def cautions(self) -> list[str]:
        stale = [rule.number for rule in self._rule_set.rules if rule.stale]
        edited = "Edits have put the counts of {} out of date, so they are not shown."
        return [edited.format(rule_numbers(stale))] if stale else []

    def _sections(self) -> Iterator[Section]:
        if self._rule_set.pool is None:
            lines = self._lines.of_list(self._rule_set.lists[0])
            yield Section("The rules", "" if lines else "There are none.", lines)
            return
        shared = list(self._lines.shared())
        remark = (
            "Each is shown with its first member's counts."
            if shared
            else "No two members have the same rule."
        )
        yield Section("Rules that members share", remark, shared)
        for number, member in enumerate(self._rule_set.lists, start=1):
            start = "" if member.default_counts else " ".join(starting_point(member, self._wording))
            yield Section(f"Member {number}", start, self._lines.of_list(member))

    def _twigs(self) -> Iterator[Twig]:
        (first, *others), columns = self._rule_set.lists, self._wording.columns
        if others or first.combine is not Combine.TREE or any(rule.fixed for rule in first.rules):
            return
        for continues, body, leaf in branches(first.rules, columns):
            (condition,) = column_conditions(body, columns, self._wording.glossary)
            yield Twig(continues, condition.text, self._lines.by_number[leaf.number] if leaf else None)

    def _notes(self) -> Iterator[str]:
        combines, evidence = {member.combine for member in self._rule_set.lists}, self._rule_set.evidence
        if self.has_counts:
            yield _ORIGINS[evidence.held_out if evidence else None]
            yield '"Likely" gives a 95% interval, which allows for chance in a count of that size.'
        if self.has_counts and Combine.FIRST in combines:
            yield "A rule's counts leave out the cases that an earlier rule has decided."
        if Combine.STRONGEST in combines:
            yield (
                "A rule's strength is how many times likelier it is to apply to a case that has its answer "
                "than to any other. Its score is its answer's starting score times that strength, or times 1 "
                "if that is more."
            )
        if self._rule_set.relational:
            yield "Whatever the facts do not say is taken to be false."
        else:
            yield 'A missing value fails every test, unless the test says "missing".'
