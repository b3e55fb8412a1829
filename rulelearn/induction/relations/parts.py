"""A clause's body as parts that share only the head's variables, so that each is solved and kept once."""

from collections.abc import Collection, Iterable, Iterator
from typing import cast

from rulelearn.data.relations.background import Background
from rulelearn.data.relations.goals import linked, occurrences, renamed
from rulelearn.logic.literals import Body, Literal, Not
from rulelearn.logic.terms import ANONYMOUS, Compound, Variable

# What literals cost beside a plain test. The more ways there were to choose one, the more it costs.
LINK_COST = 0.3  # leads to the only value that there is
OPENING_COST = 1.0  # leads to some value of several
CONSTANT_COST = 0.5  # is added for constants or a threshold
NEGATION_COST = 0.25  # is the share that a negation adds
CONDITION_COST = 1 / 3  # is what a plain test costs beside one of a table's


class Part(Compound):
    """A conjunction, known by identity. `Parts` makes one for each way of writing it."""

    __hash__, __eq__ = object.__hash__, object.__eq__

    @property
    def literals(self) -> Body:
        return cast(Body, self.args)


class Parts:
    def __init__(self, arity: int, background: Background) -> None:
        self._background = background
        self.head = tuple(Variable(f"H{position}") for position in range(arity))
        self._known: dict[Body, Part] = {}
        self._costs: dict[Part, float] = {}
        self._wider: dict[Part, list[tuple[Part, ...]]] = {}

    def part(self, literals: Body) -> Part:
        local = dict.fromkeys(variable for variable in occurrences(literals) if variable not in self.head)
        standard = renamed(literals, {variable: Variable(f"V{n}") for n, variable in enumerate(local)})
        if standard not in self._known:
            part = self._known[standard] = Part(",", cast(tuple[Compound, ...], standard))
            self._costs[part] = self._cost(standard, set(self.head))
        return self._known[standard]

    def split(self, literals: Body) -> tuple[Part, ...]:
        local = {at: set(occurrences([literal])).difference(self.head) for at, literal in enumerate(literals)}
        return tuple(dict.fromkeys(self.part(tuple(literals[at] for at in group)) for group in linked(local)))

    def cost(self, part: Part) -> float:
        return self._costs[part]

    def wider(self, part: Part) -> list[tuple[Part, ...]]:
        """What may stand in its place: nothing, or itself less a literal and what rests on that one."""
        if part not in self._wider:
            shorter = (self.split(rest) for rest in self._shortened(part.literals))
            self._wider[part] = list(dict.fromkeys([(), *shorter]))
        return self._wider[part]

    def _shortened(self, literals: Body) -> Iterator[Body]:
        brought = list(introductions(literals, self.head))
        for dropped in range(len(literals)):
            lost, kept = set(brought[dropped]), list(literals[:dropped])
            for literal, new in zip(literals[dropped + 1 :], brought[dropped + 1 :], strict=True):
                if lost.isdisjoint(occurrences([literal])):
                    kept.append(literal)
                else:
                    lost.update(new)
            yield tuple(kept)
            yield self._without_dead_links(kept, literals)

    def _without_dead_links(self, kept: list[Literal], whole: Body) -> Body:
        """Without the literals that led only to what has been dropped."""
        before = occurrences(whole)
        for literal, new in reversed(list(zip(kept, introductions(kept, self.head), strict=True))):
            now = occurrences(kept)
            if any(before.count(name) > 1 for name in new) and all(now.count(name) == 1 for name in new):
                kept = [other for other in kept if other is not literal]
        return tuple(kept)

    def _cost(self, literals: Body, bound: set[Variable]) -> float:
        used, total = occurrences(literals), 0.0
        for literal, new in zip(literals, introductions(literals, bound), strict=True):
            if isinstance(literal, Not):
                total += (1 + NEGATION_COST) * self._cost(literal.body, bound)
            elif isinstance(literal, Compound):
                link = LINK_COST if is_determinate(literal, new, self._background) else OPENING_COST
                total += link if any(used.count(name) > 1 for name in new) else 1
                total += CONSTANT_COST * (not all(isinstance(term, Variable) for term in literal.args))
            bound = bound.union(new)
        return total


def is_determinate(goal: Compound, new: Collection[Variable], background: Background) -> bool:
    """Whether the facts never give the goal's new variables more than one set of values."""
    key = tuple(at for at, term in enumerate(goal.args) if term not in new and term != ANONYMOUS)
    is_stored = goal.signature in background.relations and goal.signature not in background.program.rules
    return is_stored and background.relations[goal.signature].is_key(key)


def introductions(literals: Iterable[Literal], bound: Iterable[Variable]) -> Iterator[list[Variable]]:
    """For each literal, the variables that it is the first to give a value."""
    seen = set(bound)
    for literal in literals:
        new = (
            [] if isinstance(literal, Not) else [name for name in occurrences([literal]) if name not in seen]
        )
        seen.update(new)
        yield list(dict.fromkeys(new))


def as_parts(body: Body) -> tuple[Part, ...]:
    return cast(tuple[Part, ...], body)
