import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelearn.errors import LimitError, RuleLearnError
from rulelearn.logic.literals import Clause, Not
from rulelearn.logic.operators import INFIX, PREFIX
from rulelearn.logic.parsing import parse_program, parse_term
from rulelearn.logic.printing import clause_text, term_text
from rulelearn.logic.syntax import ParseError
from rulelearn.logic.terms import Compound, Variable, list_term

X, Y = Variable("X"), Variable("Y")


def call(name, *args):
    return Compound(name, args)


def test_a_program_is_sorted_into_facts_clauses_and_directives():
    program = parse_program(
        "% family\n:- dynamic p/1, q/2.\nage(ann, 31). age('Bo Li', -2.5e1).\n/* two\nlines */ sunny.\n"
        "adult(X) :- age(X, Y), \\+ Y < 18, !.\nsame(X, X).\npos(adult(ann)).",
        "f.pl",
    )
    assert program.facts == {
        ("age", 2): [("ann", 31), ("Bo Li", -25.0)],
        ("sunny", 0): [()],
        ("pos", 1): [(call("adult", "ann"),)],
    }
    assert program.places == {("age", 2): "f.pl:3", ("sunny", 0): "f.pl:5", ("pos", 1): "f.pl:8"}
    assert program.clauses == [
        Clause(call("adult", X), (call("age", X, Y), Not((call("<", Y, 18),)), call("!"))),
        Clause(call("same", X, X)),
    ]
    assert [clause.place for clause in program.clauses] == ["f.pl:6", "f.pl:7"]
    assert program.directives == [
        (call("dynamic", call(",", call("/", "p", 1), call("/", "q", 2))), "f.pl:2")
    ]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        (
            "m(*, +a, -b, #c, (#d))",
            call("m", "*", call("+", "a"), call("-", "b"), call("#", "c"), call("#", "d")),
        ),
        ("X>-1", call(">", X, -1)),
        ("X-1", call("-", X, 1)),
        ("X ≥ 1 & Y != 2", call(",", call(">=", X, 1), call("\\=", Y, 2))),
        ("[a, b|X]", list_term(["a", "b"], X)),
        ("f('it''s', \"a\\tb\", ‘Bo Li’, '\\x41\\')", call("f", "it's", "a\tb", "Bo Li", "A")),
        ("f(0'a, 0xff, 007, 0.010)", call("f", 97, 255, 7, 0.01)),
        ("größe(Äpfel, table)", call("größe", Variable("Äpfel"), "table")),
    ],
)
def test_terms(text, term):
    assert parse_term(text) == term


@pytest.mark.parametrize(
    "fact",
    [
        "f(a,1,-2.50,1e3)",
        "f( a , 'b c' )",
        "f([], [a, 1] , b)",
        "pos(f(a,[b]))",
        "f('')",
        "f('[x', [ ])",
        "f(é)",
    ],
)
def test_the_fast_path_for_facts_agrees_with_the_grammar(fact):
    term = parse_term(fact)
    assert repr(parse_program(f"{fact}.\r\n{fact}.").facts) == repr({term.signature: [term.args] * 2})


def test_places_count_lines_within_and_after_a_long_run_of_facts():
    program = parse_program("\ufeff" + "a(1).\r\n" * 2500 + "b(1).\r\nc(X) :- a(X).", "f.pl")
    assert len(program.facts["a", 1]) == 2500
    assert (program.places["b", 1], program.clauses[0].place) == ("f.pl:2501", "f.pl:2502")


def test_the_grammar_knows_every_operator():
    for name in INFIX:
        assert parse_term(f"a {name} b") == call(name, "a", "b")
    for name in PREFIX:
        assert parse_term(f"{name} a") == call(name, "a")


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("a(1)\nb(2).", "2:1", "lack its comma or its full stop"),
        ("a(1).\nb(2)", "2:5", "found the end of the text"),
        ("a('x).", "1:3", "not closed"),
        ("a(1).\n/* b(2).", "2:1", "never closed"),
        ("Parent(a, b).", "1:7", "small letter"),
        ("parent (a, b).", "1:8", "no space"),
        ("a(1,,2).", "1:5", "Expected a term"),
        ("a(1),\na(2).", "1:1", "one head"),
        ("a :- b,\nc :- d.", "2:3", "full stop missing"),
        ("a(X) :- X > 1,5.", "1:1", "with a point"),
        ("3.", "1:1", "predicate's name"),
    ],
)
def test_mistakes_are_located_and_explained(text, place, words):
    with pytest.raises(ParseError, match=f"^f.pl:{place}: .*{words}"):
        parse_program(text, "f.pl")


@pytest.mark.parametrize(
    "text",
    [
        "(" * 10**6,
        "a(" * 300 + "b" + ")" * 300 + ".",
        "a([" + "1," * 300 + "1]).",
        "a(X) :- X is " + "1+" * 300 + "1.",
        "a :- " + "\\+ " * 40 + "b.",
        "a(" + "9" * 5000 + ").",
    ],
    ids=["brackets", "terms", "list", "sum", "negations", "digits"],
)
def test_limits(text):
    with pytest.raises(LimitError):
        parse_program(text)


def test_terms_at_the_limit_can_be_printed_and_compared():
    for text in ("a(" * 200 + "b" + ")" * 200, "[" + ", ".join("1" * 200) + "]"):
        assert term_text(parse_term(text)) == text
        assert {parse_term(text)} == {parse_term(text)}


NAMES = st.sampled_from(
    ["a", "b c", "X", "it's", "[]", "{}", "é", "\\", "\n", "!", *INFIX, *PREFIX]
) | st.text(max_size=3)
TERMS = st.recursive(
    NAMES | st.integers() | st.floats(allow_nan=False) | st.sampled_from([X, Y, Variable("_")]),
    lambda terms: (
        st.builds(Compound, NAMES, st.lists(terms, min_size=1, max_size=3).map(tuple))
        | st.builds(list_term, st.lists(terms, max_size=3), terms | st.just("[]"))
    ),
    max_leaves=8,
)


@settings(max_examples=200)
@given(TERMS)
def test_printed_terms_read_back(term):
    assert parse_term(term_text(term)) == term


def test_operators_group_as_in_swi_prolog(swipl, tmp_path):
    texts = [f"a {first} b {second} c" for first in INFIX for second in INFIX]
    texts += [f"{first} a {second} b" for first in ("-", "\\+", "\\") for second in INFIX]
    checks = []
    for text in texts:
        try:
            checks.append(f"t(({text}), {_bracketed(parse_term(text))}).")
        except ParseError:
            checks.append(f"refused({term_text(text)}).")
    (tmp_path / "t.pl").write_text("\n".join(sorted(checks)))
    goal = (
        "forall((t(A, B), A \\== B), writeln(A)), "
        "forall((refused(T), catch(term_to_atom(_, T), _, fail)), writeln(T))"
    )
    run = subprocess.run(
        [swipl, "-g", goal, "-t", "halt", "t.pl"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("", "")


def _bracketed(term):
    return (
        f"{term_text(term.name)}({', '.join(map(_bracketed, term.args))})"
        if isinstance(term, Compound)
        else term
    )


PIECES = [
    *"()[]{},.|'\"%\\-# \n",
    "a",
    "f(",
    "X",
    "1",
    "0'",
    "1.5",
    ":-",
    "\\+",
    "/*",
    "*/",
    "=",
    "not",
    "a(b).",
    "\\x",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12))
def test_any_text_gives_a_program_or_a_located_error(pieces):
    try:
        program = parse_program("".join(pieces) + ".", "f.pl")
    except RuleLearnError as error:
        assert str(error).startswith("f.pl:") and str(error).endswith("^")
    else:
        assert parse_program("\n".join(map(clause_text, program.clauses))).clauses == program.clauses


def test_the_public_prolog_files(shared_data):
    folder = shared_data / "relational"
    programs = [parse_program(path.read_text()) for path in (folder / "mutagenesis").glob("*.pl")]
    assert sum(len(rows) for program in programs for rows in program.facts.values()) == 14_375
    for path in folder.glob("*/*.b"):
        clauses = parse_program(path.read_text()).clauses
        assert parse_program("\n".join(clause_text(c, prolog=True) for c in clauses)).clauses == clauses
