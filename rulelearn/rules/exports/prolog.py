"""A model as a Prolog program, whose predict/2 gives the final class."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from rulelearn.data.relations.goals import occurrences, renamed
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.logic.literals import Clause, Comparison, IsMissing, Literal, Not
from rulelearn.logic.printing import atom_text, call_text, literal_text, term_text
from rulelearn.logic.terms import ANONYMOUS, Compound, Term, Variable, list_term
from rulelearn.rules.exports.column_kinds import TRUTH_SPELLINGS, resolved
from rulelearn.rules.exports.plans import Answer, First, Plan, Scored, Voted, plan_of
from rulelearn.rules.parts import Abstention, Label
from rulelearn.rules.rule_set import RuleSet

_CASE = Variable("Case")
_BOUNDS = {"<": "rl_below", "<=": "rl_at_most", ">": "rl_above", ">=": "rl_at_least"}
_TABLE_USAGE = "Case is a list of Column = Value, with _ for a missing value, as in [age = 41, job = _]."
_RELATIONAL_USAGE = "Case is the list of the example's arguments, as in [student7]. Load the facts first."
_PLAN_NOTE = "% In first(Steps, Otherwise), the first step that lists a satisfied rule is taken."
_ENTRY = """{entry}(Case, Class) :- rl_plan(Plan), rl_result(Plan, Case, Result), !, Result = class(Class).

rl_member(Item, [Item|_]).
rl_member(Item, [_|Items]) :- rl_member(Item, Items)."""


def prolog(rule_set: RuleSet) -> str:
    declarations, clauses = _rules(rule_set)
    rules = ["\n".join(declarations), "\n".join(map(_clause_text, clauses))]
    entry = "rl_predict" if re.search(r"\bpredict\(", "".join(rules)) else "predict"
    text = "\n\n".join(filter(None, [*rules, *_deciding(rule_set, entry)])) + "\n"
    usage = _RELATIONAL_USAGE if rule_set.relational else _TABLE_USAGE
    heading = f"% {entry}(+Case, -Class) gives the model's answer, and fails where it abstains.\n% {usage}\n"
    return heading + ("" if text.isascii() else ":- encoding(utf8).\n") + "\n" + text


def _deciding(rule_set: RuleSet, entry: str) -> Iterator[str]:
    plan = plan_of(rule_set)
    if not rule_set.rules:
        yield "rl_satisfies(_, _) :- fail."
    yield f"{_PLAN_NOTE}\nrl_plan({_plan_text(plan, '')})."
    yield _ENTRY.format(entry=entry)
    yield _part("first") + ("\n" + _part("scores") if _is_scored(plan) else "")
    yield f"rl_classes({term_text(list_term(map(_label, rule_set.classes)))})."
    if not rule_set.relational:
        yield _part("columns")


def _part(name: str) -> str:
    return files(__package__).joinpath(f"prolog_parts/{name}.pl").read_text("ascii").rstrip()


def _is_scored(plan: First) -> bool:
    return not all(
        isinstance(result, Answer) for result in (plan.otherwise, *(step.result for step in plan.steps))
    )


def _rules(rule_set: RuleSet) -> tuple[list[str], list[Clause]]:
    if rule_set.relational:
        from rulelearn.rules.exports.prolog_clauses import (
            relational_program,
        )  # tables never wait for networkx

        return relational_program(rule_set)
    columns = {column.name: column for column in rule_set.columns}
    bodies = ((rule.number, tuple(_goal(test, columns) for test in rule.body)) for rule in rule_set.rules)
    return [], [Clause(Compound("rl_satisfies", (number, _CASE)), body) for number, body in bodies]


def _clause_text(clause: Clause) -> str:
    """The clause with a goal on each line, and `_` for a variable that occurs once."""
    uses = Counter(occurrences([clause.head, *clause.body]))
    names = {variable: ANONYMOUS for variable, times in uses.items() if times == 1}
    head, *body = renamed([clause.head, *clause.body], names)
    assert isinstance(head, Compound)
    goals = ",".join(f"\n    {literal_text(goal, prolog=True)}" for goal in body)
    return f"{call_text(head) if head.args else atom_text(head.name)}{' :-' * bool(body)}{goals}."


def _goal(literal: Literal, columns: Mapping[str, Column]) -> Literal:
    assert not isinstance(literal, Compound)
    if isinstance(literal, Not):
        return Not(tuple(_goal(inner, columns) for inner in literal.body))
    if isinstance(literal, IsMissing):
        return Compound("rl_missing", (_CASE, literal.column))
    test = resolved(literal, columns)
    if isinstance(test, Comparison):
        return Compound(_BOUNDS[test.operator], (_CASE, test.column, test.value))
    values = test.values
    if test.kind is Kind.BOOLEAN:
        values = [spelling for value in values for spelling in (value, *TRUTH_SPELLINGS.get(str(value), ()))]
    return Compound("rl_none_of" if test.excluding else "rl_one_of", (_CASE, test.column, list_term(values)))


def _plan_text(plan: Plan, indent: str) -> str:
    inner = indent + "    "
    match plan:
        case First(steps, otherwise):
            texts = [
                f"{[rule.number for rule in rules]} - {_plan_text(result, inner)}" for rules, result in steps
            ]
            return f"first({_list_text(texts, indent)}, {_plan_text(otherwise, indent)})"
        case Scored(terms, divisor, when):
            texts = [
                _list_text([_plan_text(term, inner + "    ") for term in of_class], inner)
                for of_class in terms
            ]
            return f"scored({_list_text(texts, indent)}, {divisor}, {term_text(_policy(when))})"
        case Voted(members, when):
            texts = [_plan_text(member, inner) for member in members]
            return f"voted({_list_text(texts, indent)}, {term_text(_policy(when))})"
        case Answer(label):
            return "abstain" if label is None else f"class({term_text(_label(label))})"
    return f"score({term_text(plan)})"


def _list_text(items: Sequence[str], indent: str) -> str:
    if len(items) <= 1 and "\n" not in "".join(items):
        return f"[{''.join(items)}]"
    return "[" + ",".join(f"\n{indent}    {item}" for item in items) + f"\n{indent}]"


def _policy(when: Abstention) -> Term:
    if when.costs is not None:
        by_answer = (list_term(map(float, costs)) for costs in zip(*when.costs, strict=True))
        return Compound("costs", (list_term(by_answer), when.referral_cost or 0))
    return "always_answer" if when.threshold is None else Compound("at_least", (when.threshold,))


def _label(label: Label) -> Term:
    return str(label).lower() if isinstance(label, bool) else label
