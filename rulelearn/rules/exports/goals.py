"""The goals of a relational rule in English."""

from collections import Counter
from collections.abc import Iterator

from rulelearn.logic.literals import Body, Literal, Not, leaves
from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import Compound, Term, Variable, variables_of
from rulelearn.pages.wording import listed, one_line
from rulelearn.rules.exports.conditions import BOUND_WORDS, Bound, Condition, denial, range_words
from rulelearn.rules.exports.glossary import PLACEHOLDER, Glossary, spaced

_ORDERS = {"<": "<", "=<": "<=", "<=": "<=", ">": ">", ">=": ">="}
_MIRRORED = str.maketrans("<>", "><")
_RELATIONS = {
    **{name: BOUND_WORDS[operator] for name, operator in _ORDERS.items()},
    **dict.fromkeys(("=", "==", "=:=", "is"), "{}"),
    **dict.fromkeys(("\\=", "\\==", "=\\=", "!="), "not {}"),
}


class GoalWording:
    """Words the goals of one rule, in order: a thing is "some school" at first and then "that school"."""

    def __init__(self, head: Compound, body: Body, glossary: Glossary) -> None:
        self._glossary = glossary
        goals = [head, *(leaf for leaf in leaves(body) if isinstance(leaf, Compound))]
        self._uses = Counter(variable for goal in goals for variable in variables_of(goal))
        self._roles = dict(reversed([pair for goal in goals for pair in self._roles_in(goal)]))
        self._in_head = set(variables_of(head))
        self._mentioned = set(self._in_head)
        self._amounts: dict[Term, str] = {}

    def conditions(self, body: Body, negated: bool = False) -> list[Condition]:
        absorbed = self._absorb_bounds(body)
        return [Condition(self._phrase(goal, negated), (goal,)) for goal in body if goal not in absorbed]

    def described(self, goal: Compound, negated: bool = False) -> str:
        """The goal in the glossary's words, or nothing if it has none that fit."""
        entry = self._glossary[goal.name]
        positions = {str(position + 1): position for position in range(len(goal.args))}
        positions |= dict(zip(entry.roles, positions.values(), strict=False))
        used = set(PLACEHOLDER.findall(entry.description))
        if not used or not used <= positions.keys():
            return ""
        filled = PLACEHOLDER.sub(
            lambda at: self.name(goal.args[positions[at[1]]], negated), entry.description
        )
        return one_line(filled)

    def name(self, term: Term, negated: bool = False) -> str:
        if not isinstance(term, Variable):
            return term_text(term) if isinstance(term, Compound) else self._glossary.value("", term)
        if term in self._amounts:
            return self._amounts[term]
        role = self._roles.get(term, "")
        if self._is_free(term):
            return f"{'any' if negated else 'some'} {role or 'value'}"
        is_first, self._mentioned = term not in self._mentioned, self._mentioned | {term}
        alike = [other for other, its in self._roles.items() if its == role and not self._is_free(other)]
        if alike == [term]:
            return f"{'some' if is_first else 'the' if term in self._in_head else 'that'} {role}"
        return " ".join(filter(None, ["some" * is_first, role, term.name]))

    def _is_free(self, term: Term) -> bool:
        if not isinstance(term, Variable):
            return False
        return term.is_anonymous or self._uses[term] == 1 and term not in self._in_head

    def _roles_in(self, goal: Compound) -> Iterator[tuple[Term, str]]:
        pairs = zip(goal.args, self._glossary[goal.name].roles, strict=False)
        return ((term, role) for term, role in pairs if isinstance(term, Variable))

    def _absorb_bounds(self, body: Body) -> set[Literal]:
        """A number that is only compared with constants is worded as an amount, where it is looked up."""
        bounds: dict[Variable, dict[Literal, Bound]] = {}
        for goal in body:
            if found := _as_bound(goal):
                bounds.setdefault(found[0], {})[goal] = found[1]
        lookups = [goal for goal in body if isinstance(goal, Compound) and goal.name not in _RELATIONS]
        looked_up = {term for goal in lookups for term in goal.args}
        for variable, by_goal in bounds.items():
            if variable in looked_up and self._uses[variable] == len(by_goal) + 1:
                self._amounts[variable] = range_words(by_goal.values(), self._number, BOUND_WORDS)
        return {goal for variable in self._amounts.keys() & bounds.keys() for goal in bounds[variable]}

    def _number(self, number: float, with_unit: bool = True) -> str:
        return self._glossary.value("", number)

    def _phrase(self, goal: Literal, negated: bool) -> str:
        if isinstance(goal, Not):
            return self._denied(goal.body)
        assert isinstance(goal, Compound)
        if goal.name in _RELATIONS and len(goal.args) == 2:
            left, right = (self.name(term, negated) for term in goal.args)
            return f"{left} is {_RELATIONS[goal.name].format(right)}"
        return self.described(goal, negated) or self._listing(goal, "is listed", negated)

    def _denied(self, body: Body) -> str:
        (goal, *others), mentioned = body, self._mentioned
        is_bare = isinstance(goal, Compound) and not (
            goal.name in _RELATIONS or self._glossary[goal.name].description
        )
        if (
            isinstance(goal, Compound)
            and is_bare
            and not others
            and goal.args
            and not self._is_free(goal.args[0])
        ):
            text = self._listing(goal, "is not listed", negated=True)
        else:
            text = denial([condition.text for condition in self.conditions(body, negated=True)])
        self._mentioned = mentioned
        return text

    def _listing(self, goal: Compound, verb: str, negated: bool) -> str:
        """Wording that suits any predicate, be its name a noun, a verb or an abbreviation."""
        description = self._glossary[goal.name].description
        title = one_line(
            spaced(goal.name) if PLACEHOLDER.search(description) or not description else description
        )
        terms = list(goal.args)
        while len(terms) > 1 and self._is_free(terms[-1]):
            terms.pop()
        if not terms:
            return f'"{title}" holds'
        subject, *others = (self.name(term, negated) for term in terms)
        return f'{subject} {verb} under "{title}"' + (f" with {listed(others)}" if others else "")


def _as_bound(goal: Literal) -> tuple[Variable, Bound] | None:
    if not (isinstance(goal, Compound) and goal.name in _ORDERS and len(goal.args) == 2):
        return None
    (left, right), operator = goal.args, _ORDERS[goal.name]
    if isinstance(left, int | float):
        left, right, operator = right, left, operator.translate(_MIRRORED)
    return (
        (left, (operator, right)) if isinstance(left, Variable) and isinstance(right, int | float) else None
    )
