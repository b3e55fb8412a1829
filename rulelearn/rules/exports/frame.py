"""A model as a table with one row for each rule."""

import pandas as pd

from rulelearn.logic.literals import count_conditions
from rulelearn.logic.printing import body_text
from rulelearn.rules.comparing import copies
from rulelearn.rules.exports.evidence import rule_tally
from rulelearn.rules.exports.glossary import GlossarySource
from rulelearn.rules.exports.sentences import Wording
from rulelearn.rules.parts import Rule
from rulelearn.rules.rule_set import RuleSet

_SHARES = ("coverage", "precision", "precision_low", "precision_high", "base_rate")
_COLUMNS = (
    *("rule", "member", "shared_by", "class", "conditions", "english", "n_conditions", "weight"),
    *("covered", "correct", *_SHARES, "evidence", "fixed", "stale"),
)
_TYPES = {"covered": "Int64", "correct": "Int64", **dict.fromkeys(("weight", *_SHARES), "float64")}


def rule_frame(rule_set: RuleSet, glossary: GlossarySource = None) -> pd.DataFrame:
    """Counts and shares are missing where a rule has none, or has been edited since they were made."""
    wording, shared = Wording(rule_set, glossary), copies(rule_set)
    rows = [
        {"member": member, "shared_by": len(shared[rule.number])}
        | _described(rule, wording)
        | _counted(rule, rule_set)
        for member, rule_list in enumerate(rule_set.lists, start=1)
        for rule in rule_list.rules
    ]
    frame = pd.DataFrame(rows, columns=_COLUMNS).astype(_TYPES)
    return frame if rule_set.pool else frame.drop(columns=["member", "shared_by"])


def _described(rule: Rule, wording: Wording) -> dict[str, object]:
    return {
        "rule": rule.number,
        "class": rule.label,
        "conditions": body_text(rule.body, wording.rule_set.categorical),
        "english": wording.sentence(rule),
        "n_conditions": count_conditions(rule.body),
        "weight": rule.weight,
        "fixed": rule.fixed,
        "stale": rule.stale,
    }


def _counted(rule: Rule, rule_set: RuleSet) -> dict[str, object]:
    tally, evidence = rule_tally(rule, rule_set.evidence), rule_set.evidence
    if tally is None:
        return {}
    shares = (tally.coverage, tally.precision, *tally.interval, tally.base_rate)
    return {
        "covered": tally.covered,
        "correct": tally.correct,
        "evidence": evidence and ("held-out" if evidence.held_out else "training"),
        **dict(zip(_SHARES, shares, strict=True)),
    }
