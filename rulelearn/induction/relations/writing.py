"""From a body's parts to the clause that people read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from string import ascii_uppercase
from typing import cast

from rulelearn.data.relations.background import Background
from rulelearn.data.relations.goals import calls, occurrences, renamed
from rulelearn.induction.relations.parts import Part, introductions, is_determinate
from rulelearn.logic.literals import Body, Literal, Not
from rulelearn.logic.terms import ANONYMOUS, Compound, Term, Variable


def joined(parts: Iterable[Part], head: Sequence[Variable], background: Background) -> Body:
    """One conjunction, with no determinate literal twice and no equality that a shared term can say."""
    literals: list[Literal] = []
    for number, part in enumerate(parts):
        local = set(occurrences(part.literals)).difference(head)
        literals += renamed(part.literals, {name: Variable(f"{name.name}.{number}") for name in local})
    return _tidied(tuple(literals), set(head), background)


def named(head: Compound, body: Body, names: Sequence[str], background: Background) -> tuple[Compound, Body]:
    """With variables named after their columns or types, and anonymous where they occur once."""
    uses = Counter(occurrences([head, *body]))
    words: dict[Term, str] = {}
    for goal in calls([head, *body]):
        for term, word in zip(
            goal.args, _words(goal, names if goal is head else (), background), strict=False
        ):
            if word:
                words.setdefault(term, word)
    chosen: dict[Variable, Term] = {}
    for variable, n_uses in uses.items():
        free = (name for name in _variables(words.get(variable, "")) if name not in chosen.values())
        chosen[variable] = next(free) if n_uses > 1 or variable in head.args else ANONYMOUS
    return Compound(head.name, tuple(chosen[variable] for variable in occurrences([head]))), renamed(
        body, chosen
    )


def _tidied(literals: Body, bound: set[Variable], background: Background) -> Body:
    kept: Body = ()
    while literals:
        literal, literals = literals[0], literals[1:]
        if isinstance(literal, Not):
            seen = bound.union(occurrences(kept))
            kept += (Not(_tidied(literal.body, seen, background)),)
        elif (same := _redundant(cast(Compound, literal), kept, bound, background)) is None:
            kept += (literal,)
        else:
            kept, literals = renamed(kept, same), renamed(literals, same)
    return kept


def _redundant(
    goal: Compound, kept: Body, bound: set[Variable], background: Background
) -> Mapping[Variable, Term] | None:
    """The renaming that makes the goal needless, if one does."""
    *earlier, new = introductions([*kept, goal], bound)
    if goal.name == "=":
        for other, brought in reversed(list(zip(kept, earlier, strict=True))):
            for variable, value in (goal.args, goal.args[::-1]):
                if variable in brought and isinstance(variable, Variable):
                    return (
                        {variable: value} if cast(Compound, other).signature in background.relations else None
                    )
        return None
    if is_determinate(goal, new, background) and len(set(goal.args)) == len(goal.args):
        for other in kept:
            if isinstance(other, Compound) and other.signature == goal.signature:
                pairs = list(zip(goal.args, other.args, strict=True))
                if (
                    all(mine in new or mine == theirs != ANONYMOUS for mine, theirs in pairs)
                    and ANONYMOUS not in other.args
                ):
                    return {
                        mine: theirs for mine, theirs in pairs if isinstance(mine, Variable) and mine in new
                    }
    return None


def _words(goal: Compound, names: Sequence[str], background: Background) -> Iterator[str]:
    bias = background.bias
    typed = (mode.types for mode in bias.modes if mode.signature == goal.signature and mode.types)
    labels = (
        background.column_names.get(goal.signature) or bias.types.get(goal.signature) or next(typed, names)
    )
    for label in labels:
        word = "".join(piece[:1].upper() + piece[1:] for piece in re.findall("[A-Za-z][A-Za-z0-9]*", label))
        yield word if len(word) > 2 and not re.fullmatch(r"(Arg|X)\d+", word) else ""


def _variables(word: str) -> Iterator[Variable]:
    for number in count(1):
        for stem in [word] if word else ascii_uppercase:
            yield Variable(f"{stem}{number}" if number > 1 else stem)
