"""Setting aside the numbers and promises that an edit has made untrue."""

from dataclasses import replace

from rulelearn.errors import warn
from rulelearn.rules.checksums import CHECK_LENGTH, Checker
from rulelearn.rules.parts import Rule, RuleList
from rulelearn.rules.rule_set import RuleSet

_MOST_NAMED = 8


def audited(rule_set: RuleSet, seal: str, source: str) -> RuleSet:
    """The model with rules that the seal does not vouch for marked stale, and without a void certificate.

    A file with no seal is written by hand, and its numbers are its author's.
    """
    if seal:
        sealed = {seal[start : start + CHECK_LENGTH] for start in range(0, len(seal), CHECK_LENGTH)}
        checker = Checker(rule_set)
        lists = tuple(_marked(member, checker, sealed) for member in rule_set.lists)
        outdated = [
            new.default_counts != old.default_counts for new, old in zip(lists, rule_set.lists, strict=True)
        ]
        rule_set = replace(rule_set, lists=lists)
        _warn_of_stale([rule for rule in rule_set.rules if rule.stale], any(outdated), source)
    if rule_set.abstention and rule_set.abstention.certificate and not rule_set.certificate:
        warn(
            f"{source} was edited, so its certificate of accuracy is void. "
            "Renew it on fresh rows with `rulelearn evaluate --update --min-accuracy`."
        )
        return rule_set.without_void_certificate()
    return rule_set


def _marked(member: RuleList, checker: Checker, sealed: set[str]) -> RuleList:
    *edited, default_edited = (check is not None and check not in sealed for check in checker.checks(member))
    rules = (
        replace(rule, stale=True) if stale else rule for rule, stale in zip(member.rules, edited, strict=True)
    )
    return replace(
        member, rules=tuple(rules), default_counts=None if default_edited else member.default_counts
    )


def _warn_of_stale(rules: list[Rule], default_too: bool, source: str) -> None:
    names = [f"rule {rule.number}" for rule in rules] + ["the default"] * default_too
    if not names:
        return
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    weights = ", and weights are used as written" if any(rule.weight is not None for rule in rules) else ""
    warn(
        f"{source} was edited, so the numbers of {', '.join(names[:_MOST_NAMED])}{more} are out of date. "
        f"Those counts are ignored{weights}. Renew them with `rulelearn evaluate --update`."
    )
