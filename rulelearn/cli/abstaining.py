"""The options that say when a model answers "I don't know"."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rulelearn.cli.options import COUNT, PART, SHARE, Given, Number, bundle, flag_of, option, section
from rulelearn.errors import InputError, warn

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet

_WAYS = ("threshold", "min_votes", "coverage", "min_accuracy", "referral_cost")
_NEEDS = {"confidence_level": "min_accuracy", "costs": "referral_cost"}

_THRESHOLDS = section(
    "Abstaining",
    option("--threshold", "--min-confidence", "threshold", type=Number(0), metavar="C",
           help="Abstain where the confidence is below this."),
    option("--min-votes", type=COUNT, metavar="K", help="Ensemble: abstain unless this many members agree."),
)  # fmt: skip
_PROMISE = section(
    "Abstaining",
    option("--min-accuracy", type=PART, metavar="SHARE",
           help="Abstain just enough to certify this accuracy on the rest."),
    option("--confidence-level", type=PART, metavar="SHARE",
           help="How sure that certificate is.  [default: 0.95]"),
)  # fmt: skip
_TRADE_OFFS = section(
    "Abstaining",
    option("--coverage", type=SHARE, metavar="SHARE", help="Answer only this share of rows, the surest."),
    option("--referral-cost", type=Number(0), metavar="COST",
           help="Abstain where an answer is expected to cost more than this."),
    option("--cost", "costs", type=(str, str, float), multiple=True, metavar="TRUE ANSWER COST",
           help="The cost of one kind of answer. Repeatable.  [default: 1 an error]"),
)  # fmt: skip

threshold_options = bundle("policy", *_THRESHOLDS)
renewal_options = bundle("policy", *_THRESHOLDS, *_PROMISE)
abstention_options = bundle("policy", *_THRESHOLDS, *_PROMISE, *_TRADE_OFFS)


def check_policy(policy: Given) -> None:
    for key, needed in _NEEDS.items():
        if key in policy and needed not in policy:
            raise InputError(f"{flag_of(key)} needs {flag_of(needed)}.")
    if len(ways := [flag_of(way) for way in _WAYS if way in policy]) > 1:
        raise InputError(f"{ways[0]} and {ways[1]} are different ways to abstain. Choose one.")


def under_threshold(rules: RuleSet, policy: Given) -> RuleSet:
    """Saved rules with the threshold that the user gave, if any, in place of their own."""
    from rulelearn.rules.parts import Abstention, Pool

    check_policy(policy)
    threshold = policy.get("threshold", policy.get("min_votes"))
    if threshold is None:
        return rules
    if rules.certificate is not None:
        warn("The model's certificate is for its own threshold, and does not hold for this one.")
    if "min_votes" in policy:
        if rules.pool is None:
            raise InputError("--min-votes needs an ensemble. For this model, use --min-confidence.")
        if threshold > len(rules.lists):
            raise InputError(f"--min-votes is {threshold}, but the ensemble has {len(rules.lists)} members.")
        rules = replace(rules, pool=Pool.VOTE)
    return rules.abstaining(Abstention(threshold))
