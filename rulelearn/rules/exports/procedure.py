"""How a model reaches its answer, and when it gives none, in English."""

import math
from collections.abc import Iterator

from rulelearn.data.tables.thresholds import plain_number, rounded
from rulelearn.pages.wording import counted, listed, percent, rule_numbers
from rulelearn.rules.exports.plans import BY_ORDER
from rulelearn.rules.exports.sentences import Wording
from rulelearn.rules.parts import Abstention, Combine, Pool, RuleList
from rulelearn.rules.rule_set import RuleSet

_COMBINING = {
    Combine.FIRST: "Go down the rules in order. The first one that applies gives the answer.",
    Combine.TREE: "Each rule is one path through a decision tree. The first that applies gives the answer.",
    Combine.STRONGEST: "Each answer takes the best score among its rules that apply, or else its starting "
    "score. The highest score wins.",
    Combine.SUM: "Every rule that applies gives its points to one answer, and the highest total wins.",
}
_VOTING = "Each member gives its own answer, and the answer with the most votes wins."
_MEAN_SCORE = "The answer with the highest average score (a geometric mean over the members) wins."
_AVERAGING = {
    **dict.fromkeys(BY_ORDER, f"Each member scores the answers by its deciding rule's counts. {_MEAN_SCORE}"),
    Combine.STRONGEST: f"Each member scores every answer. {_MEAN_SCORE}",
    Combine.SUM: "Each member gives points to every answer, and the highest average wins.",
}
_ABSTAINS = "The model abstains, and leaves the decision to a person,"
_LARGEST_EXPONENT = 700


def how_it_decides(wording: Wording) -> Iterator[str]:
    rule_set = wording.rule_set
    if fixed := [rule.number for rule in rule_set.rules if rule.fixed]:
        yield f"Fixed policy comes first ({rule_numbers(fixed)}): the first that applies always decides."
    combining = dict.fromkeys(_COMBINING[member.combine] for member in rule_set.lists)
    if rule_set.pool is not None:
        yield f"The model has {counted(len(rule_set.lists), 'member')}, each a set of rules."
        yield _VOTING if rule_set.pool is Pool.VOTE else _AVERAGING[rule_set.lists[0].combine]
        yield from (f"Within a member: {text[0].lower()}{text[1:]}" for text in combining)
    else:
        yield from combining if rule_set.rules else ()
        yield from starting_point(rule_set.lists[0], wording)
    if rule_set.pool is not None or rule_set.lists[0].combine not in BY_ORDER:
        preferred = map(wording.class_name, rule_set.classes[:-1] or rule_set.classes)
        yield f"A tie goes to {', then to '.join(preferred)}."


def starting_point(rule_list: RuleList, wording: Wording) -> Iterator[str]:
    """The scores that the answers start with, and what happens when no rule applies."""
    adds_up = rule_list.combine is Combine.SUM
    starts = {label: rule_list.base.get(label, 0 if adds_up else 1) for label in wording.rule_set.classes}
    if rule_list.combine not in BY_ORDER:
        scores = listed(f"{start:g} for {wording.class_name(label)}" for label, start in starts.items())
        yield f"The starting {'points' if adds_up else 'scores'} are {scores}."
    default = max(starts, key=starts.__getitem__) if rule_list.base else rule_list.default
    outcome = "there is no answer" if default is None else f"the answer is {wording.class_name(default)}"
    is_tree = rule_list.combine is Combine.TREE and bool(rule_list.rules)
    yield f"If no rule applies{' (which takes an edit to the tree)' * is_tree}, {outcome}."


def when_it_abstains(wording: Wording) -> Iterator[str]:
    rule_set, when = wording.rule_set, wording.rule_set.abstention or Abstention()
    if when.costs is not None:
        yield from _costs(when, wording)
    elif when.threshold == math.inf:
        yield f"{_ABSTAINS} on every case that no fixed rule decides."
    elif when.threshold is not None and when.threshold > 0:
        yield f"{_ABSTAINS} unless {requirement(rule_set, when.threshold)}."
        if rule_set.pool is None and rule_set.lists[0].combine in BY_ORDER:
            yield "That chance is the rule's share of right cases, once a case of each answer is added."
    elif all(member.default is not None or member.base for member in rule_set.lists):
        yield "The model never abstains: every case gets an answer, however weak the evidence."
    if promise := rule_set.certificate:
        yield from _promise(promise.min_accuracy, promise.confidence_level, when.threshold == math.inf)
        yield (
            f"Of {counted(promise.rows, 'case')} that it had not learned from, "
            f"it answered {promise.answered:,} and was right in {promise.correct:,}."
        )


def sureness(rule_set: RuleSet, confidence: float, qualifier: str = "", digits: int = 3) -> str:
    """A confidence on the model's own scale, as a clause."""
    combine = rule_set.lists[0].combine
    if rule_set.pool is Pool.VOTE:
        agreeing = math.ceil(min(confidence, 1e9))
        return f"{qualifier}{agreeing} of the {len(rule_set.lists)} members agree{'s' * (agreeing == 1)}"
    if rule_set.pool is None and combine in BY_ORDER:
        return f"the estimated chance of being right is {qualifier}{100 * confidence:.{digits}g}%"
    if combine is Combine.SUM:
        return f"the best answer leads by {qualifier}{confidence:.{digits}g} points"
    ratio = math.exp(min(confidence, _LARGEST_EXPONENT))
    return f"the best score is {qualifier}{plain_number(rounded(ratio, digits)):,} times the next"


def requirement(rule_set: RuleSet, threshold: float, digits: int = 4) -> str:
    return sureness(rule_set, threshold, "at least ", digits)


def _promise(accuracy: float, level: float, has_failed: bool) -> Iterator[str]:
    claim = f"at least {100 * accuracy:g}% of its answers are right"
    if has_failed:
        yield f"It could not be shown, with {percent(level)} confidence, that {claim}."
    else:
        yield f"With {100 * level:g}% confidence, {claim} on cases like those it was checked on."


def _costs(when: Abstention, wording: Wording) -> Iterator[str]:
    yield (
        "The model gives the answer with the lowest expected cost, which need not be the likeliest. It "
        f"abstains if that is above {when.referral_cost or 0:g}, the cost of referring a case to a person."
    )
    names = list(map(wording.class_name, wording.rule_set.classes))
    for truth, costs in zip(names, when.costs or (), strict=True):
        if prices := [f"{name} costs {cost:g}" for name, cost in zip(names, costs, strict=True) if cost]:
            yield f"When the truth is {truth}, answering {listed(prices)}."
