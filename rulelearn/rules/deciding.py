"""From the rules that rows satisfy to answers, probabilities and confidences."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.errors import InputError
from rulelearn.rules.parts import Combine, Label, Pool, Rule, RuleList

NO_ANSWER = -1
NO_RULE = -1
# Scores are rounded to this many places, so that sums which tie on paper tie here too.
SCORE_PLACES = 9


@dataclass(frozen=True)
class Verdict:
    """For each row: the class's position, the confidence, and the deciding rule's position."""

    answer: Ints
    confidence: Floats
    rule: Ints
    probabilities: Callable[[], Floats]


@dataclass(frozen=True)
class Decider:
    """A model's way of deciding. `covers` is always rules by rows, with all lists' rules in order."""

    lists: tuple[RuleList, ...]
    classes: tuple[Label, ...]
    pool: Pool | None = None
    class_weights: Mapping[Label, float] = field(default_factory=dict)

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(rule for rule_list in self.lists for rule in rule_list.rules)

    @cached_property
    def positions(self) -> dict[Label, int]:
        return {label: position for position, label in enumerate(self.classes)}

    @cached_property
    def _members(self) -> list[tuple["Decider", slice]]:
        ends = np.cumsum([len(rule_list.rules) for rule_list in self.lists]).tolist()
        return [
            (Decider((member,), self.classes, None, self.class_weights), slice(end - len(member.rules), end))
            for member, end in zip(self.lists, ends, strict=True)
        ]

    @property
    def _goes_by_order(self) -> bool:
        return self.lists[0].combine in (Combine.FIRST, Combine.TREE)

    def decide(self, covers: Bools) -> Verdict:
        if self.pool is Pool.VOTE:
            verdict, certain = self._by_vote(covers), float(len(self.lists))
        elif self.pool is None and self._goes_by_order:
            verdict, certain = self._by_order(covers), 1.0
        else:
            verdict, certain = self._by_scores(covers), np.inf
        return self._after_fixed_rules(verdict, covers, certain)

    def scores(self, covers: Bools) -> Floats:
        """Classes by rows: log(prior odds * best LS), or total points; in an ensemble, the members' mean."""
        if self.pool is not None:
            total = sum(member.scores(covers[part]) for member, part in self._members)
            return np.asarray(total) / len(self.lists)
        if self._goes_by_order:
            return np.log(self._outcomes[2][first_satisfied(covers)].T)
        adds_up = self.lists[0].combine is Combine.SUM
        gathered = np.zeros((len(self.classes), covers.shape[1]))
        for rule, strength, cover in zip(self.rules, self._strengths, covers, strict=True):
            row = gathered[self.positions[rule.label]]
            (np.add if adds_up else np.maximum)(row, strength * cover, out=row)
        base = np.array([self.lists[0].base.get(label, 0 if adds_up else 1) for label in self.classes])
        return gathered + (base if adds_up else np.log(base))[:, None]

    @cached_property
    def _strengths(self) -> Floats:
        """What each rule brings to its class's score, or its accuracy where order decides."""
        if self.pool is not None:
            return np.concatenate([member._strengths for member, _ in self._members])
        if self._goes_by_order:
            return self._outcomes[1][:-1]
        for rule in self.rules:
            if rule.weight is None and not rule.fixed:
                raise InputError(
                    f"Rule {rule.number} has no weight, so it cannot be weighed against the others. "
                    "Compute one with `rulelearn evaluate --update`, write one in, or mark it [fixed]."
                )
        weights = np.array([0 if rule.fixed else rule.weight for rule in self.rules], dtype=float)
        return weights if self.lists[0].combine is Combine.SUM else np.log(np.maximum(weights, 1))

    def _by_scores(self, covers: Bools) -> Verdict:
        scores = self.scores(covers).round(SCORE_PLACES)
        answer, margin = _top_two(scores)
        if any(rule_list.default is None and not rule_list.base for rule_list in self.lists):
            answer[~covers.any(axis=0)] = NO_ANSWER
        elif self.pool is None and not self.lists[0].base:
            answer[~covers.any(axis=0)] = self.positions[self.lists[0].default]  # type: ignore[index]
        rule = self._strongest_for(answer, covers)
        return Verdict(
            answer, margin.round(SCORE_PLACES), rule, lambda: _with_answer_on_top(softmax(scores).T, answer)
        )

    def _strongest_for(self, answer: Ints, covers: Bools) -> Ints:
        deciding = np.full(len(answer), NO_RULE)
        for position in np.argsort(-self._strengths, kind="stable")[::-1]:
            if self._strengths[position] > 0:
                deciding[covers[position] & (answer == self.positions[self.rules[position].label])] = position
        return deciding

    def _by_order(self, covers: Bools) -> Verdict:
        answers, accuracies, probabilities = self._outcomes
        rule = first_satisfied(covers)
        return Verdict(answers[rule], accuracies[rule], rule, lambda: probabilities[rule])

    @cached_property
    def _outcomes(self) -> tuple[Ints, Floats, Floats]:
        """The answer, Laplace accuracy and probabilities of each rule and, last, of the default."""
        labels = [*(rule.label for rule in self.rules), self.lists[0].default]
        answers = np.array([NO_ANSWER if label is None else self.positions[label] for label in labels])
        counts = np.zeros((len(labels), len(self.classes)))
        for row, by_class in enumerate([*map(self._counts_of, self.rules), self.lists[0].default_counts]):
            for label, count in (by_class or {}).items():
                counts[row, self.positions[label]] = count * self.class_weights.get(label, 1)
        laplace = (counts + 1) / (counts + 1).sum(axis=1, keepdims=True)
        accuracies = np.where(answers == NO_ANSWER, 0, laplace[np.arange(len(labels)), answers])
        return answers, accuracies, _with_answer_on_top(laplace, answers)

    def _counts_of(self, rule: Rule) -> Mapping[Label, float] | None:
        if rule.stale or rule.class_counts is not None or rule.covered is None or rule.correct is None:
            return None if rule.stale else rule.class_counts
        each_other = (rule.covered - rule.correct) / max(len(self.classes) - 1, 1)
        return {label: rule.correct if label == rule.label else each_other for label in self.classes}

    def _by_vote(self, covers: Bools) -> Verdict:
        rows = np.arange(covers.shape[1])
        votes = np.zeros((len(self.classes) + 1, len(rows)))  # the last class is NO_ANSWER
        for member, part in self._members:
            votes[member.decide(covers[part]).answer, rows] += 1
        votes = votes[:-1]
        agreeing = votes.max(axis=0)
        answer = np.where(agreeing > 0, votes.argmax(axis=0), NO_ANSWER)
        shares = np.where(agreeing > 0, votes, 1)
        return Verdict(
            answer, agreeing, self._strongest_for(answer, covers), lambda: (shares / shares.sum(0)).T
        )

    def _after_fixed_rules(self, verdict: Verdict, covers: Bools, certain: float) -> Verdict:
        fixed = np.flatnonzero([rule.fixed for rule in self.rules])
        if not len(fixed):
            return verdict
        first = first_satisfied(covers[fixed])
        held, rule = first != NO_RULE, fixed[first]
        answer = np.array([self.positions[self.rules[position].label] for position in fixed])[first]
        is_answer = answer[:, None] == np.arange(len(self.classes))
        return Verdict(
            np.where(held, answer, verdict.answer),
            np.where(held, certain, verdict.confidence),
            np.where(held, rule, verdict.rule),
            lambda: np.where(held[:, None], is_answer, verdict.probabilities()),
        )


def first_satisfied(covers: Bools | Sequence[Bools]) -> Ints:
    """For each row, the position of the first rule it satisfies, or NO_RULE."""
    n_rules, n_rows = np.shape(covers)
    # A running maximum of countdown numbers has no branches, unlike assignment through a mask.
    countdown = np.zeros(n_rows, dtype=np.min_scalar_type(n_rules))
    for position, cover in enumerate(covers):
        np.maximum(countdown, cover * countdown.dtype.type(n_rules - position), out=countdown)
    return np.append(NO_RULE, np.arange(n_rules)[::-1]).take(countdown)


def softmax(scores: Floats) -> Floats:
    """Scores (classes by rows) as probabilities."""
    raised = np.exp(scores - scores.max(axis=0))
    return raised / raised.sum(axis=0)


def _top_two(scores: Floats) -> tuple[Ints, Floats]:
    """The best class of each row, the first of equals, and its lead over the next."""
    answer = np.zeros(scores.shape[1], dtype=np.intp)
    best, second = scores[0], np.full(scores.shape[1], -np.inf)
    for position, row in enumerate(scores[1:], start=1):
        np.maximum(answer, (row > best) * position, out=answer)
        best, second = np.maximum(best, row), np.maximum(second, np.minimum(best, row))
    return answer, best - second


def _with_answer_on_top(probabilities: Floats, answers: Ints) -> Floats:
    """Where counts favour another class than the rule names, lift its class just past that one."""
    outvoted = np.flatnonzero((probabilities.argmax(axis=1) != answers) & (answers != NO_ANSWER))
    lifted = probabilities.copy()
    lifted[outvoted, answers[outvoted]] = probabilities[outvoted].max(axis=1) * (1 + 1e-6)
    lifted[outvoted] /= lifted[outvoted].sum(axis=1, keepdims=True)
    return lifted
