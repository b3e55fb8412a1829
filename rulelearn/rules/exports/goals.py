"""The goals of a relational rule in English."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rulelearn.data.relations.goals import calls
from rulelearn.logic.literals import MIRRORED, Body, Literal, Not
from rulelearn.logic.operators import INFIX
from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import Compound, Term, Variable, variables_of
from rulelearn.pages.wording import listed, one_line
from rulelearn.rules.exports.conditions import BOUND_WORDS, Bound, Condition, denial, range_words
from rulelearn.rules.exports.glossary import PLACEHOLDER, Glossary

_TESTS = {"<": "<", "=<": "<=", ">": ">", ">=": ">=", "\\=": "!="}
_RELATIONS = {
    **dict.fromkeys(("=", "==", "=:=", "is"), "{}"),
    **dict.fromkeys(("\\=", "\\==", "=\\="), "not {}"),
    **{name: BOUND_WORDS[operator] for name, operator in _TESTS.items() if operator in BOUND_WORDS},
}
# The start of a simple sentence, up to where "not" would go.
_DENIABLE = re.compile(
    r"\{([^{}]+)\} (is|are|was|were|has(?= been | \w+ed\b))(?= )(?!.*(,| and | or | not? ))"
)


class GoalWording:
    """Words the goals of one rule, in order: a thing is "some school" at first and then "that school"."""

    def __init__(self, head: Compound, body: Body, glossary: Glossary) -> None:
        self._glossary = glossary
        goals = [head, *calls(body)]
        self._uses = Counter(variable for goal in goals for variable in variables_of(goal))
        self._roles = dict(reversed([pair for goal in goals for pair in self._roles_in(goal)]))
        self._in_head = frozenset(variables_of(head))
        self._mentioned = self._in_head
        self._limits: dict[Term, list[Bound]] = {}

    def conditions(self, body: Body, negated: bool = False) -> list[Condition]:
        return [Condition(self._phrase(goal, negated), (goal,)) for goal in self._without_limits(body)]

    def described(self, goal: Compound, negated: bool = False, template: str = "") -> str:
        """The goal in the glossary's words, or nothing if it has none that fit."""
        template, arguments = template or self._glossary[goal.name].description, self._arguments(goal)
        used = set(PLACEHOLDER.findall(template))
        if not used or not used <= arguments.keys():
            return ""
        return one_line(
            PLACEHOLDER.sub(lambda slot: self.name(arguments[slot[1]], negated, slot[1]), template)
        )

    def name(self, term: Term, negated: bool = False, slot: str = "") -> str:
        if not isinstance(term, Variable):
            return term_text(term) if isinstance(term, Compound) else self._constant(term)
        role = self._roles.get(term, "" if slot.isdecimal() or not term.is_anonymous else slot)
        if self._is_free(term):
            return self._limited(
                f"{'any' if negated else 'some'} {role or 'value'}", self._limits.get(term, [])
            )
        is_first, self._mentioned = term not in self._mentioned, self._mentioned | {term}
        if [other for other, its in self._roles.items() if its == role and not self._is_free(other)] == [
            term
        ]:
            return f"{'some' if is_first else 'the' if term in self._in_head else 'that'} {role}"
        return " ".join(filter(None, ["some" * is_first, role, term.name]))

    def _constant(self, value: object, with_unit: bool = True) -> str:
        return self._glossary.value("", value)

    def _limited(self, thing: str, limits: Sequence[Bound]) -> str:
        bounds = [(operator, value) for operator, value in limits if operator != "!="]
        excluded = [self._constant(value) for operator, value in limits if operator == "!="]
        thing = range_words(bounds, self._constant, BOUND_WORDS) if bounds else thing
        return f"{thing} other than {listed(excluded, 'or')}" if excluded else thing

    def _is_free(self, term: Term) -> bool:
        """Whether the term stands for something that no other goal needs to name."""
        if not isinstance(term, Variable) or term in self._in_head and not term.is_anonymous:
            return False
        return term.is_anonymous or self._uses[term] == 1 or term in self._limits

    def _arguments(self, goal: Compound) -> dict[str, Term]:
        by_position = {str(position): term for position, term in enumerate(goal.args, start=1)}
        return by_position | dict(zip(self._glossary[goal.name].roles, goal.args, strict=False))

    def _roles_in(self, goal: Compound) -> Iterator[tuple[Term, str]]:
        pairs = zip(goal.args, self._glossary[goal.name].roles, strict=False)
        # Each _ is a thing of its own, so no one role is its.
        return ((term, role) for term, role in pairs if isinstance(term, Variable) and not term.is_anonymous)

    def _without_limits(self, body: Body) -> list[Literal]:
        """What is only looked up and compared with constants is worded in one go: "at least 6 units"."""
        tests: dict[Variable, dict[Literal, Bound]] = defaultdict(dict)
        for goal in body:
            if found := _as_limit(goal):
                tests[found[0]][goal] = found[1]
        lookups = [goal for goal in body if isinstance(goal, Compound) and goal.name not in INFIX]
        looked_up = {term for goal in lookups for term in goal.args}
        absorbed: set[Literal] = set()
        for variable, limits in tests.items():
            if variable in looked_up and self._uses[variable] == len(limits) + 1:
                self._limits[variable] = list(limits.values())
                absorbed.update(limits)
        return [goal for goal in body if goal not in absorbed]

    def _phrase(self, goal: Literal, negated: bool) -> str:
        if isinstance(goal, Not):
            mentioned = self._mentioned
            text, self._mentioned = self._denied(goal.body), mentioned
            return text
        assert isinstance(goal, Compound)
        if goal.name in _RELATIONS and len(goal.args) == 2:
            left, right = (self.name(term, negated) for term in goal.args)
            return f"{left} is {_RELATIONS[goal.name].format(right)}"
        if goal.name in INFIX and len(goal.args) == 2:
            return f"{term_text(goal)} holds"
        return self.described(goal, negated) or self._listing(goal, "is listed", negated)

    def _denied(self, body: Body) -> str:
        goal, *others = self._without_limits(body)
        if (
            not others
            and isinstance(goal, Compound)
            and goal.name not in INFIX
            and (text := self._with_not(goal))
        ):
            return text
        return denial([condition.text for condition in self.conditions(body, negated=True)])

    def _with_not(self, goal: Compound) -> str:
        """The goal with "not" after its verb, where that is sure to mean its denial."""
        description = self._glossary[goal.name].description
        start = _DENIABLE.match(description)
        subject = self._arguments(goal).get(start[1] if start else "1")
        if subject is None or isinstance(subject, Variable) and subject not in self._mentioned:
            return ""
        if start:
            return self.described(goal, True, f"{start[0]} not{description[start.end() :]}")
        return "" if PLACEHOLDER.search(description) else self._listing(goal, "is not listed", negated=True)

    def _listing(self, goal: Compound, verb: str, negated: bool) -> str:
        """Wording that suits any predicate, be its name a noun, a verb or an abbreviation."""
        terms, title = list(goal.args), self._glossary.title(goal.name)
        while len(terms) > 1 and self._is_free(terms[-1]) and terms[-1] not in self._limits:
            terms.pop()
        if not terms:
            return f"{title} holds"
        subject, *others = (self.name(term, negated) for term in terms)
        details = f"({', '.join(others)})" if len(others) > 1 else "".join(others)
        return f"{subject} {verb} under {title}" + f" with {details}" * bool(others)


def _as_limit(goal: Literal) -> tuple[Variable, Bound] | None:
    if not (isinstance(goal, Compound) and goal.name in _TESTS and len(goal.args) == 2):
        return None
    (left, right), operator = goal.args, _TESTS[goal.name]
    if isinstance(right, Variable):
        left, right, operator = right, left, MIRRORED[operator]
    if not isinstance(left, Variable) or isinstance(right, Variable | Compound):
        return None
    return (left, (operator, right)) if operator == "!=" or not isinstance(right, str) else None
