"""The pieces that a RuleSet is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from rulelearn.logic.literals import Body
from rulelearn.logic.terms import Compound

Label: TypeAlias = str | int | float | bool


def other_than(label: Label) -> Label:
    """What to call the rows outside a file's only class."""
    return not label if isinstance(label, bool) else f"not {label}"


def conclusion(head: Compound, label: Label, target: str) -> Compound:
    """The goal that a relational rule proves: its head, with the class last unless truth or name says it."""
    if isinstance(label, bool) or label == head.name != target:
        return head
    return Compound(head.name, (*head.args, label))


class Combine(StrEnum):
    """How the satisfied rules of one list give an answer."""

    FIRST = "first"  # FOIL: the first one decides
    TREE = "tree"  # ID3: exactly one is satisfied; rules are leaves, in depth-first order
    STRONGEST = "strongest"  # HYDRA: prior odds times the best LS
    SUM = "sum"  # the scorecard: points add up


class Pool(StrEnum):
    """How the lists of an ensemble give an answer."""

    VOTE = "vote"
    LIKELIHOOD = "likelihood"


@dataclass(frozen=True, slots=True)
class Rule:
    """One printed rule.

    `head` is None in a table rule. In a relational rule it is the target predicate over one term for
    each column of X, without the class. `weight` is the LS or the points. `covered` and `correct`
    count the rows that satisfy the rule, except in FIRST and TREE lists, where they count the rows
    that it decides and `class_counts` splits those by class (classes with none are left out).
    `stale` marks a rule edited since its numbers were computed.
    """

    label: Label
    body: Body
    number: int = 0
    head: Compound | None = None
    weight: float | None = None
    covered: int | None = None
    correct: int | None = None
    class_counts: Mapping[Label, int] | None = None
    fixed: bool = False
    stale: bool = False


@dataclass(frozen=True, slots=True)
class RuleList:
    """A whole single model, or one member of an ensemble.

    `base` is each class's prior odds (STRONGEST; 1 if absent) or starting points (SUM; 0 if absent).
    `default` is the answer when no rule is satisfied, and `default_counts` the classes of such rows.
    """

    rules: tuple[Rule, ...]
    combine: Combine = Combine.FIRST
    default: Label | None = None
    default_counts: Mapping[Label, int] | None = None
    base: Mapping[Label, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Evidence:
    """The rows that the rules' counts come from. `fingerprint` recognises rows already learned from."""

    class_counts: Mapping[Label, int]
    held_out: bool = False
    fingerprint: str = ""


@dataclass(frozen=True, slots=True)
class Certificate:
    """A promise of accuracy on answered rows, void unless `checksum` is that of the rules it is on."""

    min_accuracy: float
    confidence_level: float
    rows: int
    answered: int
    correct: int
    checksum: str = ""


@dataclass(frozen=True, slots=True)
class Abstention:
    """When to say "I don't know".

    Either below `threshold` in confidence (infinite: always), or where referral costs less than the
    cheapest answer is expected to. `costs[true][answered]` follows the order of the classes.
    """

    threshold: float | None = None
    certificate: Certificate | None = None
    costs: tuple[tuple[float, ...], ...] | None = None
    referral_cost: float | None = None


@dataclass(frozen=True, slots=True)
class Comment:
    """A comment in a rule file, above or `beside` the rule number or header line that `anchor` names."""

    text: str
    anchor: str = ""
    beside: bool = False
