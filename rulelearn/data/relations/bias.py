"""What a task declares about the clauses to be learned. Whatever it leaves out is inferred."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from rulelearn.logic.terms import Term

Signature: TypeAlias = tuple[str, int]

INPUT, OUTPUT, CONSTANT = "+", "-", "#"


@dataclass(frozen=True, slots=True)
class Mode:
    """One way to call a predicate, with a mark for each argument.

    `+` is a variable that the clause has already, `-` is any variable, and `#` is a constant.
    `types` names the arguments' types, and `place` is the "file:line" of the declaration.
    """

    name: str
    marks: str
    types: tuple[str, ...] = ()
    place: str = field(default="", compare=False)

    @property
    def signature(self) -> Signature:
        return self.name, len(self.marks)


@dataclass(frozen=True)
class Bias:
    """Declarations, all optional.

    `usable` lists the predicates that clauses may call, each with the place that says so. `types` gives
    argument types, the target's too. `members` lists the constants of a type, lowest first if the type
    is in `ordered`; types that share a member may share a variable. `constants` are the only symbols
    that clauses may name outside a `#` argument. `recursion` is allowed unless it is False.
    """

    modes: Sequence[Mode] = ()
    types: Mapping[Signature, Sequence[str]] = field(default_factory=dict)
    usable: Mapping[Signature, str] | None = None
    members: Mapping[str, Sequence[Term]] = field(default_factory=dict)
    ordered: Collection[str] = ()
    constants: Collection[Term] | None = None
    recursion: bool = True


def indicator(signature: Signature) -> str:
    return f"{signature[0]}/{signature[1]}"
