"""A table model as one SQL CASE expression, in SQLite's dialect."""

from collections.abc import Sequence
from typing import TypeAlias

from rulelearn.errors import InputError, LimitError
from rulelearn.rules.exports.plans import SCALE, Answer, First, Plan, Scored, Step, Voted, plan_of
from rulelearn.rules.exports.sql_conditions import GROUP, NEVER, condition, constant, grouped, joined
from rulelearn.rules.parts import Abstention
from rulelearn.rules.rule_set import RuleSet

# Text is kept in lines until the end, so that indenting cannot touch a line break inside a value.
Lines: TypeAlias = list[str]

MAX_COLUMNS = 1999  # SQLite's 2,000 to a SELECT, less one for the best score


def sql(rule_set: RuleSet) -> str:
    """An expression for the predicted class, which is NULL where the model abstains."""
    if rule_set.relational:
        raise InputError("SQL export is for models of one table. Export this relational model as prolog.")
    text = "\n".join(_Writer(rule_set).case(plan_of(rule_set))) + "\n"
    if "\0" in text:
        raise InputError("A name or value in these rules holds a NUL character, which SQL cannot express.")
    return text


class _Writer:
    """Scores and votes are worked out in a subquery, in stages, so that each is computed once a row."""

    def __init__(self, rule_set: RuleSet) -> None:
        self._columns = {column.name: column for column in rule_set.columns}
        self._labels = [constant(label) for label in rule_set.classes]
        self._scores = [f"score{position}" for position in range(1, len(self._labels) + 1)]

    def case(self, plan: First) -> Lines:
        branches = [line for step in plan.steps for line in self._branch(step)] or [f"WHEN {NEVER} THEN NULL"]
        return _block("CASE", branches + _between("ELSE ", self._expression(plan.otherwise)), "END")

    def _branch(self, step: Step) -> Lines:
        test = joined(" OR ", [condition(rule.body, self._columns) for rule in step.rules])
        note = f" /* rule {step.rules[0].number} */" if len(step.rules) == 1 else ""
        return _between(f"WHEN {test} THEN ", self._expression(step.result), note)

    def _expression(self, plan: Plan) -> Lines:
        match plan:
            case First():
                return self.case(plan) if plan.steps else self._expression(plan.otherwise)
            case Scored():
                return self._scored(plan)
            case Voted():
                return self._voted(plan)
        return [constant(plan.label if isinstance(plan, Answer) else plan)]

    def _scored(self, plan: Scored) -> Lines:
        totals = [_sum([self._expression(term) for term in terms]) for terms in plan.terms]
        mean = f" / {plan.divisor}" if plan.divisor > 1 else ""
        stages = [
            _named([_between("ROUND((", total, f"){mean} * {SCALE:.0e})") for total in totals], self._scores)
        ]
        if plan.abstention.costs is not None:
            odds = [[f"EXP(({score} - best) / {SCALE:.0e})"] for score in self._scores]
            return self._cheapest([*stages, self._best("MAX"), _named(odds, self._scores)], plan.abstention)
        if plan.abstention.threshold is None:
            return self._pick(stages, "MAX", "")
        near = [
            f"((best - {score}) / {SCALE:.0e} < {constant(plan.abstention.threshold)})"
            for score in self._scores
        ]
        return self._pick(stages, "MAX", f"{joined(' + ', near)} > 1")

    def _voted(self, plan: Voted) -> Lines:
        members = [f"member{position}" for position in range(1, len(plan.members) + 1)]
        votes = [[joined(" + ", [f"({member} IS {label})" for member in members])] for label in self._labels]
        stages = [
            _named([self._expression(member) for member in plan.members], members),
            _named(votes, self._scores),
        ]
        if plan.abstention.costs is not None:
            return self._cheapest(stages, plan.abstention)
        return self._pick(stages, "MAX", f"best < {constant(max(plan.abstention.threshold or 1, 1))}")

    def _cheapest(self, stages: list[Lines], abstention: Abstention) -> Lines:
        """The stages end in scores that are in proportion to the classes' probabilities."""
        expected = []
        for costs in zip(*abstention.costs or (), strict=True):
            terms = [
                f"{score} * {constant(float(cost))}" for score, cost in zip(self._scores, costs, strict=True)
            ]
            expected.append([f"ROUND(({joined(' + ', terms)}) / total * {SCALE:.0e})"])
        total = [f"*, NULLIF({joined(' + ', self._scores)}, 0) AS total"]
        too_dear = f"best / {SCALE:.0e} > {constant(abstention.referral_cost or 0)}"
        return self._pick([*stages, total, _named(expected, self._scores)], "MIN", too_dear)

    def _pick(self, stages: list[Lines], function: str, abstain_if: str) -> Lines:
        pairs = zip(self._scores, self._labels, strict=True)
        branches = [f"WHEN {abstain_if} THEN NULL"] if abstain_if else []
        branches += [f"WHEN {score} = best THEN {label}" for score, label in pairs]
        return _subquery([*stages, self._best(function)], _block("CASE", branches, "END"))

    def _best(self, function: str) -> Lines:
        def call(terms: Sequence[str]) -> str:  # with one argument, MAX would be the aggregate
            return f"{function}({', '.join(terms)})" if len(terms) > 1 else terms[0]

        return [f"*, {call(grouped(self._scores, call))} AS best"]


def _subquery(stages: Sequence[Lines], result: Lines) -> Lines:
    lines: Lines = []
    for number, columns in enumerate(stages, start=1):
        # OFFSET keeps SQLite from pasting a stage's expressions into every place that uses them.
        source = f"FROM stage{number - 1} LIMIT 1 OFFSET 0" if number > 1 else ""
        opening = f"{'WITH ' * (number == 1)}stage{number} AS (SELECT"
        lines += _block(opening, columns, f"{source}){',' * (number < len(stages))}")
    return _block("(", lines + _between("SELECT ", result, f" FROM stage{len(stages)}"), ")")


def _named(expressions: Sequence[Lines], names: Sequence[str]) -> Lines:
    if len(names) > MAX_COLUMNS:
        raise LimitError(f"SQL export takes at most {MAX_COLUMNS:,} classes or members. Export it as prolog.")
    ends = [f" AS {name}," for name in names[:-1]] + [f" AS {names[-1]}"]
    return [line for lines, end in zip(expressions, ends, strict=True) for line in _between("", lines, end)]


def _sum(terms: Sequence[Lines]) -> Lines:
    if len(terms) > GROUP:
        groups = (terms[start : start + GROUP] for start in range(0, len(terms), GROUP))
        return _sum([_between("(", _sum(group), ")") for group in groups])
    return terms[0] + [line for term in terms[1:] for line in _between("+ ", term)]


def _between(before: str, lines: Lines, after: str = "") -> Lines:
    *others, last = [before + lines[0], *lines[1:]]
    return [*others, last + after]


def _block(opening: str, lines: Lines, closing: str) -> Lines:
    return [opening, *("  " + line for line in lines), closing]
