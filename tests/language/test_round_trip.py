"""Whatever a model holds, its text gives the same model back."""

import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelearn import RuleSet, parse_rules
from rulelearn.data.tables.schema import Column, Kind
from rulelearn.logic.literals import Clause, Comparison, IsMissing, Not, OneOf
from rulelearn.logic.terms import Compound, Variable
from rulelearn.rules.checksums import rules_checksum
from rulelearn.rules.parts import Abstention, Certificate, Combine, Evidence, Pool, Rule, RuleList

AWKWARD = [
    *(
        "a=b",
        "2nd (mg/dL)",
        "it's",
        "if",
        "IF",
        "Größe",
        "<=50K",
        "",
        " x ",
        "not",
        "not-x",
        "and",
        "true",
        "True",
    ),
    *(
        "in",
        "is",
        "missing",
        "else",
        "3",
        "3.0",
        "007",
        "1e5",
        "inf",
        "-1",
        "5%",
        "#1",
        "@format 2",
        "a\n@format 2",
    ),
    *("a.b", "a.", "true.x", '"', "\\", "‘x’", "10-19", "\ud800", "/*", "\r", "3:", "1.", "٣", "below"),
]
TEXTS = st.sampled_from(AWKWARD) | st.text(max_size=4)
NUMBERS = st.floats(allow_nan=False) | st.integers(-(10**18), 10**18) | st.sampled_from([1e-9, 1e9, math.inf])
POSITIVE = st.floats(1e-9, 1e9)
CLASSES = st.one_of(
    st.lists(labels, min_size=2, max_size=4, unique=True).map(tuple)
    for labels in (TEXTS, st.integers(-3, 300), st.integers(-3, 3).map(float), st.booleans())
)


def tuples(items, min_size=0):
    return st.lists(items, min_size=min_size, max_size=3).map(tuple)


def by_class(classes, numbers):
    return st.fixed_dictionaries(dict.fromkeys(classes, numbers))


@st.composite
def columns(draw):
    kind = draw(st.sampled_from(Kind))
    order = draw(st.lists(TEXTS, min_size=1, max_size=3, unique=True)) if kind is Kind.ORDERED else ()
    return Column(draw(TEXTS), kind, tuple(order))


def conditions_on(column, declared):
    values = {Kind.NUMBER: NUMBERS, Kind.CATEGORY: TEXTS, Kind.BOOLEAN: st.sampled_from(["True", "False"])}
    value = values.get(column.kind) if column.kind in values else st.sampled_from(column.order)
    is_ordered = column.kind in (Kind.NUMBER, Kind.ORDERED) or not declared
    operator, name = st.sampled_from(["=", "!="] + ["<", "<=", ">", ">="] * is_ordered), st.just(column.name)
    return (
        st.builds(Comparison, name, operator, value)
        | st.builds(OneOf, name, tuples(value))
        | st.builds(IsMissing, name)
    )


ARGUMENTS = TEXTS | NUMBERS | st.sampled_from([Variable("A"), Variable("B"), Variable("_")])
GOALS = st.builds(Compound, st.sampled_from(["p", "Q r", "=<", "\\=", "is", "#"]), tuples(ARGUMENTS, 1))


def bodies(conditions):
    return tuples(conditions | st.builds(Not, tuples(conditions | st.builds(Not, tuples(conditions)))))


@st.composite
def rule_lists(draw, classes, body, head):
    combine, rules = draw(st.sampled_from(Combine)), []
    in_order = combine in (Combine.FIRST, Combine.TREE)
    counts = by_class(classes, st.integers(0, 3)).map(lambda all: {c: n for c, n in all.items() if n})
    for label in draw(tuples(st.sampled_from(classes))):
        rule = Rule(label, draw(body), head=head, fixed=draw(st.booleans()), stale=draw(st.booleans()))
        if draw(st.booleans()):
            seen = draw(counts)
            rule = replace(rule, covered=sum(seen.values()), correct=seen.get(label, 0))
            rule = replace(rule, class_counts=seen) if in_order else replace(rule, weight=draw(POSITIVE))
        rules.append(rule)
    if not in_order:
        base = draw(by_class(classes, POSITIVE))
        return RuleList(tuple(rules), combine, max(base, key=base.get), None, base)
    default = draw(st.sampled_from([*classes, *[None] * (len(classes) > 2)]))
    return RuleList(tuple(rules), combine, default, None if default is None else draw(st.none() | counts))


def abstentions(classes):
    costs = st.tuples(*[st.tuples(*[POSITIVE] * len(classes))] * len(classes))
    return (
        st.none()
        | st.builds(Abstention, NUMBERS)
        | st.builds(Abstention, costs=costs, referral_cost=POSITIVE)
    )


@st.composite
def rule_sets(draw):
    classes, relational, declared = draw(CLASSES), draw(st.booleans()), draw(st.booleans())
    schema = tuple(draw(st.lists(columns(), min_size=1, max_size=3, unique_by=lambda column: column.name)))
    target, pool = draw(TEXTS.filter(lambda name: name != "not")), draw(st.none() | st.sampled_from(Pool))
    head = Compound(target, tuple(draw(ARGUMENTS) for _ in schema)) if relational else None
    body = bodies(GOALS if relational else st.one_of(conditions_on(column, declared) for column in schema))
    lists = draw(st.lists(rule_lists(classes, body, head), min_size=1, max_size=3 if pool else 1))
    numbers = iter(draw(st.permutations(range(1, 13))))
    helper = st.builds(Clause, GOALS, bodies(GOALS))
    model = RuleSet(
        tuple(
            replace(each, rules=tuple(replace(r, number=next(numbers)) for r in each.rules)) for each in lists
        ),
        classes,
        target,
        schema if declared else (),
        pool,
        class_weights=draw(st.just({}) | by_class(classes, POSITIVE)),
        evidence=draw(
            st.none() | st.builds(Evidence, by_class(classes, st.integers(0, 9)), st.booleans(), TEXTS)
        ),
        abstention=draw(abstentions(classes)),
        notes=draw(st.dictionaries(TEXTS, TEXTS, max_size=2)),
        relational=relational,
        background_rules=draw(tuples(helper)) if relational else (),
    )
    if model.abstention is None:
        return model
    promise = Certificate(0.9, 0.95, 500, 300, 290, rules_checksum(model))
    return model.abstaining(replace(model.abstention, certificate=promise))


@pytest.mark.parametrize("name", AWKWARD, ids=ascii)
def test_an_awkward_name_survives_in_every_place(name):
    rule = Rule(name, (Comparison(name, "=", name), Not((OneOf(name, (name,)),))), 1)
    for schema in [(), (Column(name, Kind.ORDERED, (name,)),)]:
        model = RuleSet((RuleList((rule,), default=name),), (name, "other"), name, schema, notes={name: name})
        assert parse_rules(str(model)) == model


@pytest.mark.filterwarnings("ignore:.*out of date")
@settings(max_examples=100)
@given(rule_sets())
def test_every_field_survives_printing(model):
    text = str(model)
    again = parse_rules(text.encode().decode())
    assert again == model
    assert list(map(type, again.classes)) == list(map(type, model.classes))
    assert str(again) == text


def test_a_certificate_survives_a_threshold_of_minus_zero():
    model = parse_rules("a if x > 1").abstaining(Abstention(-0.0))
    promise = Certificate(0.9, 0.95, 500, 300, 290, rules_checksum(model))
    assert parse_rules(str(model.abstaining(Abstention(-0.0, promise)))).certificate == promise
