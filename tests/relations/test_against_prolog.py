"""SWI-Prolog proves exactly what the joins do. It is given the clauses as they are, with no export."""

import subprocess
from itertools import product
from random import Random

import pandas as pd
import pytest
from exports.other_systems import facts_text
from relations.worlds import background_of, forest, learned, reachability, recalls

from rulelearn import FoilClassifier, HydraClassifier, load_task, parse_rules
from rulelearn.logic.literals import Clause
from rulelearn.logic.printing import clause_text, term_text
from rulelearn.logic.terms import Compound

THINGS = "abcde"
# Each letter is an argument: t for a thing, n for a number.
STORED = {"mark": "t", "edge": "tt", "size": "tn", "link": "ttn"}
DERIVED = [{"low": "tt"}, {"ping": "t", "pong": "tn"}, {"goal": "tt"}]


def prolog_verdicts(swipl, folder, programs):
    """For each (program text, goals), whether each goal can be proved."""
    lines = [":- style_check(-singleton)."]
    for number, (text, goals) in enumerate(programs):
        header = ":- style_check(-singleton).\n:- style_check(-discontiguous).\n"
        (folder / f"p{number}.pl").write_text(header + text, "utf-8")
        lines += [
            f":- m{number}:consult(p{number}).",
            f":- forall(member(G, [{', '.join(goals)}]), (m{number}:G -> write(1) ; write(0))), nl.",
        ]
    (folder / "run.pl").write_text("\n".join(lines) + "\n", "utf-8")
    command = [swipl, "-q", "-t", "halt", "run.pl"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert "ERROR" not in done.stderr, done.stderr
    return [[digit == "1" for digit in line] for line in done.stdout.splitlines()]


class Generator:
    """Safe, stratified programs, with left, right and mutual recursion over facts that have cycles."""

    def __init__(self, seed):
        self._random = Random(seed)

    def facts(self):
        return "".join(
            f"{name}({', '.join(map(self._constant, kinds))}).\n"
            for name, kinds in STORED.items()
            for _ in range(3 * len(kinds))
        )

    def strata(self):
        below = dict(STORED)
        for stratum in DERIVED:
            yield "".join(
                self._clause(name, kinds, below | (stratum if number else {}), below)
                for name, kinds in stratum.items()
                for number in range(3)
            )
            below |= stratum

    def _constant(self, kind):
        return self._random.choice(THINGS if kind == "t" else "0123")

    def _clause(self, name, kinds, callable_, deniable):
        bound = {"t": [], "n": []}
        body = [self._goal(callable_, bound)]
        for _ in range(self._random.randrange(4)):
            draw = self._random.random()
            if draw < 0.5:
                body.append(self._goal(callable_, bound))
            else:
                body.append(self._denial(deniable, bound) if draw < 0.75 else self._test(bound))
        return f"{name}({', '.join(self._known(kind, bound) for kind in kinds)}) :- {', '.join(body)}.\n"

    def _goal(self, predicates, bound):
        name, kinds = self._random.choice(list(predicates.items()))
        return f"{name}({', '.join(self._argument(kind, bound) for kind in kinds)})"

    def _argument(self, kind, bound):
        draw = self._random.random()
        if draw < 0.2:
            return "_" if draw < 0.1 else self._constant(kind)
        if draw < 0.55 and bound[kind]:
            return self._random.choice(bound[kind])
        bound[kind].append(f"{kind.upper()}{self._random.randrange(10**6)}")
        return bound[kind][-1]

    def _known(self, kind, bound):
        return self._random.choice(bound[kind]) if bound[kind] else self._constant(kind)

    def _denial(self, predicates, bound):
        inner = {kind: list(names) for kind, names in bound.items()}
        goals = [self._goal(predicates, inner)]
        if self._random.random() < 0.5:
            goals.append(self._random.choice([self._goal, self._denial])(predicates, inner))
        return f"\\+ ({', '.join(goals)})"

    def _test(self, bound):
        kind = self._random.choice("tn")
        operators = ["=", "\\="] + ["<", ">=", "=<", "+ 1 >", "* 2 =:="] * (kind == "n")
        right = self._random.choice([self._known(kind, bound), self._constant(kind)])
        return f"{self._known(kind, bound)} {self._random.choice(operators)} {right}"


def test_generated_programs(swipl, tmp_path):
    X = pd.DataFrame(product(THINGS, repeat=2), columns=["a", "b"])
    tabling = "".join(f":- table {name}/{len(kinds)}.\n" for each in DERIVED for name, kinds in each.items())
    programs, ours = [], []
    for generator in map(Generator, range(120)):
        facts, (*lower, top) = generator.facts(), generator.strata()
        programs.append((tabling + facts + "".join(lower) + top, [f"goal({a}, {b})" for a, b in X.values]))
        ours.append(parse_rules(top).covers(X, background_of(facts + "".join(lower))).any(axis=1).tolist())
    assert sum(0 < sum(verdicts) < len(X) for verdicts in ours) > 80
    for program, mine, theirs in zip(programs, ours, prolog_verdicts(swipl, tmp_path, programs), strict=True):
        assert mine == theirs, program[0]


def assert_prolog_agrees(swipl, folder, rule_set, task):
    """Nothing is tabled, so a learned recursion that did not end would overflow Prolog's stack."""
    rules = rule_set.rules
    program = [
        *rule_set.background_rules,
        *(Clause(rule.head, rule.body) for rule in rules if rule.label is True),
        *(Clause(Compound(f"rule{rule.number}", rule.head.args), rule.body) for rule in rules),
    ]
    text = facts_text(task.background) + "".join(
        f"{clause_text(clause, prolog=True)}\n" for clause in program
    )
    rows = task.X.astype(object).values
    goals = [term_text(Compound(f"rule{rule.number}", tuple(row))) for row in rows for rule in rules]
    ours = rule_set.covers(task.X, task.background)
    assert ours.any(axis=0).all() and not ours.all()
    assert prolog_verdicts(swipl, folder, [(text, goals)]) == [ours.ravel().tolist()]


@pytest.mark.parametrize("learner", [FoilClassifier, HydraClassifier])
@pytest.mark.parametrize(
    ("world", "sign"),
    [
        (lambda seed: recalls(100, seed), "not(inspected("),
        (lambda seed: reachability(forest(22, seed)), "& goal("),
    ],
    ids=["negation", "recursion"],
)
def test_learned_clauses_on_new_facts(swipl, tmp_path, learner, world, sign):
    rule_set = learned(learner, world(0)).rules_
    assert sign in str(rule_set)
    assert_prolog_agrees(swipl, tmp_path, rule_set, world(1))


@pytest.mark.filterwarnings("ignore::rulelearn.RuleLearnWarning")
@pytest.mark.parametrize("path", ["mutagenesis/mutagenesis.b", "alzheimer/amine.b", "popper_zendo1"])
def test_clauses_learned_from_published_tasks(swipl, shared_data, tmp_path, path):
    task = load_task(shared_data / "relational" / path)
    assert_prolog_agrees(swipl, tmp_path, learned(HydraClassifier, task).rules_, task)
