"""Random models of every kind, with awkward names and weights that tie, and rows to try them on."""

import math
import random
from itertools import count, product

import pandas as pd

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.logic.literals import Comparison, IsMissing, Not, OneOf
from rulelearn.rules.parts import Abstention, Combine, Pool, Rule, RuleList
from rulelearn.rules.rule_set import RuleSet

TEXTS = [
    "<script>",
    "'); DROP TABLE cases; --",
    "=1+1",
    "Größe",
    "a\nb",
    "back\\",
    "3",
    "03",
    "[]",
    "",
    "*/",
    "dynamic",
]
ORDER = ("low", "it's", "High")
COLUMNS = (
    Column('say "when"', Kind.NUMBER),
    Column("score1", Kind.NUMBER),
    Column("<script>'); DROP --", Kind.CATEGORY),
    Column("true", Kind.ORDERED, ORDER),
    Column("is", Kind.BOOLEAN),
)
VALUES = {
    Kind.NUMBER: [-2, 0, 0.1, 0.30000000000000004, 1e-9, 2.5e21, 7, math.inf],
    Kind.CATEGORY: TEXTS,
    Kind.ORDERED: ORDER,
    Kind.BOOLEAN: ["True", "False"],
}
CLASSES = [("=1+1", "it's", "<script>"), (False, True), (-1, 0, 7, 12), ("abstain", "null")]
KINDS = list(product(Combine, [None, *Pool]))


def random_rows(seed, n_rows=60):
    draw = random.Random(seed)
    cells = {**VALUES, Kind.ORDERED: [*ORDER, "unseen"], Kind.BOOLEAN: [True, False]}
    return pd.DataFrame(
        {column.name: draw.choices([*cells[column.kind], None], k=n_rows) for column in COLUMNS}, dtype=object
    )


def random_models(combine, pool, how_many):
    return [
        random_model(random.Random(f"{combine} {pool} {seed}"), combine, pool) for seed in range(how_many)
    ]


def random_model(draw, combine, pool):
    classes, numbers = draw.choice(CLASSES), count(1)
    lists = tuple(
        _rule_list(draw, combine, classes, numbers) for _ in range(draw.randint(1, 4) if pool else 1)
    )
    costs = tuple(tuple(draw.choice([1, 2, 3]) * (a != b) for b in classes) for a in classes)
    thresholds = [-1, 0, 0.5, 0.75, 1, 2, round(math.log(2), 9), math.inf]
    abstention = draw.choice(
        [
            None,
            Abstention(draw.choice(thresholds)),
            Abstention(costs=costs, referral_cost=draw.choice([0.5, 1])),
        ]
    )
    return RuleSet(
        lists, classes, "<script>", COLUMNS, pool, {classes[0]: draw.choice([1, 2])}, None, abstention
    )


def _rule_list(draw, combine, classes, numbers):
    weights = [-0.1, 0.1, 0.2, 0.3, 1] if combine is Combine.SUM else [0.5, 1, 2, 4]
    rules = tuple(
        Rule(
            draw.choice(classes),
            tuple(_literal(draw) for _ in range(draw.choice([0, 1, 1, 1, 1, 2, 2, 2, 3]))),
            next(numbers),
            weight=draw.choice(weights),
            covered=draw.choice([2, 6]),
            correct=draw.choice([1, 2]),
            fixed=draw.random() < 0.05,
            stale=draw.random() < 0.1,
        )
        for _ in range(draw.randint(0, 6))
    )
    has_base = combine in (Combine.STRONGEST, Combine.SUM) and draw.random() < 0.6
    base = {label: draw.choice([0.1, 0.2, 0.4]) for label in classes} if has_base else {}
    return RuleList(rules, combine, draw.choice([None, *classes]), base=base)


def _literal(draw):
    if draw.random() < 0.25:
        return Not(tuple(_literal(draw) for _ in range(draw.choice([1, 1, 2]))))
    column = draw.choice(COLUMNS)
    orders = ["<", "<=", ">", ">="] * (column.kind in (Kind.NUMBER, Kind.ORDERED))
    operator, values = draw.choice(["=", "!=", "in", "in", "missing", *orders]), VALUES[column.kind]
    if operator == "missing":
        return IsMissing(column.name)
    if operator == "in":
        return OneOf(column.name, tuple(draw.sample(values, 2)))
    return Comparison(column.name, operator, draw.choice(values))
