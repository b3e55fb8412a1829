"""Joins, rules, built-ins and the limits on them."""

import tracemalloc
from itertools import product

import numpy as np
import pandas as pd
import pytest
from relations.worlds import background_of, solutions

from rulelearn import Background, parse_rules
from rulelearn.data.relations import prover, tabling
from rulelearn.data.relations.relation import Relation
from rulelearn.errors import InputError, LimitError

GRAPH = """
edge(a, b). edge(b, c). edge(c, a). edge(c, d). edge(e, e).
size(a, 1). size(b, 2.5). size(c, 4). size(d, big).
holds(a, pair(1, x)). holds(b, pair(2, y)). holds(c, alone(3)).
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
even(a).
even(Y) :- odd(X), edge(X, Y), Y \\= a.
odd(Y) :- even(X), edge(X, Y), Y \\= a.
larger(X, N) :- size(X, S), S > N.
grade(X, low) :- size(X, S), S < 2, !.
grade(_, high).
band(X, B) :- size(X, S), (S >= 2 -> B = wide ; B = narrow).
"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("edge(X, Y), edge(Y, a)", "b"),
        ("edge(X, X)", "e"),
        ("edge(_, X), not(edge(X, _))", "d"),
        ("size(X, _), not((edge(X, Y), size(Y, S), S > 2))", "cd"),
        ("size(X, S), S >= 2.5", "bc"),
        ("size(X, 4.0)", "c"),
        ("holds(X, pair(N, _)), N > 1", "b"),
        ("edge(X, nowhere)", ""),
        ("path(X, X)", "abce"),
        ("path(b, X)", "abcd"),
        ("size(X, _), not(path(X, a))", "d"),
        ("even(X)", "ac"),
        ("larger(X, 2)", "bc"),
        ("size(X, _), grade(X, G), G = high", "bcd"),
        ("band(X, wide)", "bc"),
    ],
)
def test_conjunctions(body, expected):
    assert solutions(background_of(GRAPH), f"q(X) :- {body}.") == {(each,) for each in expected}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("X is 7 // 2 + -7 mod 3", [5]),
        ("X is 1 / 0", []),
        ("X is a + 1", []),
        ("between(1, 5, X), X * X > 10", [4, 5]),
        ("succ(X, 4)", [3]),
        ("succ(X, 0)", []),
        ("member(X, [a, 2, b]), atom(X)", ["a", "b"]),
        ("append(Front, [_], [a, b, c]), last(Front, X)", ["b"]),
        ("nth1(X, [a, b, a], a)", [1, 3]),
        ("reverse([1, 2, 3], [X | _])", [3]),
        ("sum_list([1, 2.5], X)", [3.5]),
        ("name(ab, Codes), last(Codes, X)", [98]),
        ("length(not_a_list, X)", []),
    ],
)
def test_built_ins(body, expected):
    assert solutions(Background({}), f"q(X) :- {body}.") == {(each,) for each in expected}


def test_a_missing_value_neither_joins_nor_differs():
    background = Background({"left": [("a", None), ("b", 1)], "right": [("c", None), ("d", 1), ("e", 2)]})
    assert solutions(background, "q(X, Y) :- left(X, V), right(Y, V).") == {("b", "d")}
    assert solutions(background, "q(X, Y) :- left(X, V), right(Y, W), V \\= W.") == {("b", "e")}
    assert solutions(background, "q(X) :- left(X, V), not(right(_, V)).") == {("a",)}


@pytest.mark.parametrize("spread", [1, 10**9])
@pytest.mark.parametrize("positions", [(), (1,), (0, 2), (0, 1, 2)])
def test_an_index_finds_what_a_scan_finds(positions, spread):
    random = np.random.default_rng(0)
    relation = Relation(random.integers(0, 5, (3, 60)) * spread)
    keys = random.integers(0, 7, (len(positions), 40)) * spread
    scanned = [
        (key, row)
        for key, row in product(range(40), range(len(relation)))
        if keys[:, key].all() and (relation.columns[list(positions), row] == keys[:, key]).all()
    ]
    assert list(zip(*relation.matches(positions, keys).pairs(), strict=True)) == scanned


def test_a_rule_that_needs_a_value_says_where():
    with pytest.raises(InputError, match=r"world.pl:10: S > N is reached before"):
        solutions(background_of(GRAPH), "q(X) :- larger(X, _).")


def test_negation_in_a_cycle_is_refused_by_name():
    background = background_of(
        "move(a, b).\nwins(X) :- move(X, Y), not(safe(Y)).\nsafe(X) :- move(X, Y), wins(Y)."
    )
    with pytest.raises(InputError, match="world.pl:2: .*wins/1 -> not safe/1 -> wins/1"):
        background.check("target", 1)


def test_a_model_that_denies_itself_is_refused():
    with pytest.raises(InputError, match="t/1 -> not t/1"):
        parse_rules("t(X) :- edge(X, Y), not(t(Y)).").predict([["a"]], background_of(GRAPH))


def test_recursion_that_counts_for_ever_is_stopped(monkeypatch):
    monkeypatch.setattr(tabling, "MAX_ROUNDS", 20)
    with pytest.raises(LimitError, match="natural/1 recurses"):
        solutions(background_of("natural(0).\nnatural(N) :- natural(M), N is M + 1."), "q(X) :- natural(X).")


def molecules(n_molecules, n_atoms):
    """The atoms of molecule k have the charges k, k + 1, and so on."""
    atoms = [(f"m{k}", k + atom) for k, atom in product(range(n_molecules), range(n_atoms))]
    return pd.DataFrame({"molecule": [f"m{k}" for k in range(n_molecules)]}), Background({"charge": atoms})


def peak_megabytes(call):
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def test_dead_variables_keep_four_joins_small():
    X, background = molecules(100, 100)  # ten billion bindings, if all were kept
    body = ", ".join(f"charge(M, C{n}), C{n} > {140 + n}" for n in range(4))
    covers, peak = peak_megabytes(lambda: parse_rules(f"t(M) :- {body}.").covers(X, background))
    assert covers[:, 0].tolist() == [k + 99 > 143 for k in range(100)]
    assert peak < 10


def test_a_large_join_is_made_in_pieces(monkeypatch):
    monkeypatch.setattr(prover, "BINDINGS_AT_ONCE", 20_000)
    X, background = molecules(100, 100)
    rules = parse_rules("t(M) :- charge(M, A), charge(M, B), A > B, B > 150.")
    covers, peak = peak_megabytes(lambda: rules.covers(X, background))
    assert covers[:, 0].tolist() == [k + 98 > 150 for k in range(100)]
    assert peak < 8  # the size of one column of the whole join


def test_a_hopeless_join_is_refused_before_it_is_made():
    X, background = molecules(20, 5000)
    rules = parse_rules("t(M) :- charge(M, A), charge(M, B), A > B.")
    with pytest.raises(LimitError, match=r"charge\(M, B\) takes about 500,000,000 bindings"):
        rules.covers(X, background)
