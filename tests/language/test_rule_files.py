"""Rule files as people type and save them, and what they are told when they slip."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulelearn import RuleLearnError, load_rules, parse_rules
from rulelearn.errors import InputError, LimitError
from rulelearn.logic.literals import Comparison, IsMissing, Not, OneOf
from rulelearn.logic.terms import Compound, Variable
from rulelearn.rules.parts import Combine

CLEAN = "refer if age >= 60 & Größe != 'x y'.\nrefer if not(pulse < -1.5). [fixed]\n"
HEADER = """@classes refer, wait
@columns age: number, sex: category, smoker: boolean, size: ordered(small < large)
"""


def body(text):
    return parse_rules(text).rules[0].body


@pytest.mark.parametrize(
    "text",
    [
        "refer if age ≥ 60 & Größe ≠ ‘x y’\nrefer if not (pulse < −1.5) [FIXED]",
        'refer IF age=>60.0 AND Größe<>"x y"\nRefer If NOT pulse<-1.5 [fixed].',
        "1. refer if 60 <= age, Größe \\= 'x y'\n2) refer if \\+ pulse < -1.5 [fixed]\notherwise 'not refer'",
        "# title\n\n\trefer if (age >= 60) && % old\n  (Größe != “x y”) /* why */\n"
        "refer if\xa0not(pulse < -1.5)\n[fixed]",
        "refer if age >= 60\n  and Größe not in {'x y'}\nrefer if not(pulse < -1.5).[fixed]",
    ],
)
def test_ways_of_typing_the_same_rules(text):
    assert parse_rules(text) == parse_rules(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_ways_of_saving_the_same_rules(tmp_path, encoding, newline):
    (tmp_path / "m.rules").write_text("% title\n" + CLEAN, encoding, newline=newline)
    assert load_rules(tmp_path / "m.rules") == parse_rules(CLEAN)


def test_each_kind_of_condition():
    assert body("a if 5 <= x < 10 & c in {u, 2, '3', 007} & d is missing & e is not missing & p = 5%") == (
        Comparison("x", ">=", 5),
        Comparison("x", "<", 10),
        OneOf("c", ("u", 2, "3", "007")),
        IsMissing("d"),
        Not((IsMissing("e"),)),
        Comparison("p", "=", "5%"),
    )
    assert body("a if true") == ()


def test_the_header_says_how_to_read_a_value():
    values = [test.value for test in body(HEADER + "refer if age = '3' & sex = 1.50 & smoker = TRUE")]
    assert values == [3, "1.50", "True"]


@pytest.mark.parametrize(
    ("text", "classes", "answers"),
    [
        (">50K if x > 1", (">50K", "not >50K"), ["not >50K", ">50K", ">50K"]),
        ("False if x > 1", (False, True), [True, False, False]),
        ("@classes 0, 1\n1 if x > 1", (0, 1), [0, 1, 1]),
        ("@classes 0, 1 (text)\n1 if x > 1", ("0", "1"), ["0", "1", "1"]),
        ("a if x > 1\nb if x > 2", ("a", "b"), [None, "a", "a"]),
        ("a if x > 1 [LS = 2]\nb if x > 2 [LS = 3]", ("a", "b"), [None, "a", "b"]),
        ("a if x > 1\nb if x > 2 [fixed]\nelse c", ("a", "b", "c"), ["c", "a", "b"]),
        (
            "a if x > 1 [points = 2]\nb if x > 2 [points = 3]\na if x > 2 [points = 2]",
            ("a", "b"),
            [None, "a", "a"],
        ),
    ],
)
def test_what_a_short_file_means(text, classes, answers):
    model = parse_rules(text)
    assert repr(model.classes) == repr(classes)
    assert model.predict(pd.DataFrame({"x": [1, 2, 3]})).tolist() == answers
    assert parse_rules(str(model)) == model


def test_unnumbered_rules_follow_the_highest_number():
    assert [rule.number for rule in parse_rules("a if x > 1\n7: a if x > 2\n2: a if x > 3").rules] == [
        8,
        7,
        2,
    ]


@pytest.mark.parametrize(
    ("text", "target", "labels"),
    [
        ("t(X) :- a(X).\nnot(t(X)) :- b(X)", "t", [True, False]),
        ("@classes 1, 2, 3\nt(X, 3) :- a(X).\nt(X, 1) :- b(X).", "t", [3, 1]),
        ("yes(X) :- a(X) [LS = 2]\nno(X) :- b(X) [LS = 3]", "class", ["yes", "no"]),
    ],
)
def test_the_three_forms_of_a_head(text, target, labels):
    model = parse_rules(text)
    assert (model.target, [rule.label for rule in model.rules]) == (target, labels)
    assert {rule.head.args for rule in model.rules} == {(Variable("X"),)}
    assert parse_rules(str(model)) == model


def test_predicates_that_other_rules_call_are_background():
    model = parse_rules(
        "old(X) :- age(X, A), A > 60.\nt(X) :- (old(X) ; ill(X)).\nt(X) :- kin(X, Y), t(Y).\nill(bo)."
    )
    assert (model.target, model.n_rules) == ("t", 2)
    assert [clause.head.name for clause in model.background_rules] == ["old", "ill"]


def test_the_slides_files(shared_data):
    folder = shared_data / "slide-rules"
    diabetes, focl, hydra = (
        load_rules(folder / f"{name}.rules") for name in ("diabetes", "loan-focl", "loan-hydra")
    )
    assert (diabetes.n_rules, diabetes.rules[0].body[-1]) == (14, Comparison("CGM", ">=", "SUPPER"))
    assert focl.rules[1].body[1] == Compound(">", (6, Variable("A")))
    assert [rule.weight for rule in hydra.rules] == [4, 3.2, 2.1, 2.7, 4.1]
    assert (hydra.classes, hydra.lists[0].combine) == (("no_payment_due", "payment_due"), Combine.STRONGEST)


def test_an_error_shows_the_file_line_column_and_a_caret(tmp_path):
    (tmp_path / "m.rules").write_text("a if x > 1\na if x > & y < 2\n")
    with pytest.raises(InputError) as caught:
        load_rules(tmp_path / "m.rules")
    assert str(caught.value) == (
        f"{tmp_path / 'm.rules'}:2:10: Expected a name or a value, but found '&'.\n"
        "  a if x > & y < 2\n           ^"
    )


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("a if x >", "1:9", "found the end of the text"),
        ("a if x > 1 y < 2", "1:12", "Is '&' missing"),
        ("a if x > 1\n  y < 2", "2:3", "Is '&' missing"),
        ("a if x > 1 or y < 2", "1:12", "write a second rule"),
        ("if x > 1 then a", "1:1", "The class comes first"),
        ("a if x > 1,5 & y < 2", "1:14", "decimal point"),
        ("a if x between 1 and 2", "1:8", "5 <= COLUMN < 10"),
        ("a if 1 < x > 2", "1:12", "5 <= COLUMN < 10"),
        ("a if x in [1, 2]", "1:11", "A set is written"),
        ("a if blood pressure > 1", "1:12", "goes in quotes"),
        ("high risk if x > 1", "1:1", "goes in quotes"),
        ("a if x = 'b", "1:10", "not closed"),
        ("// note", "1:1", "starts with %"),
        ("a if x > 1 [LS = 2", "1:19", "Expected ',' or ']'"),
        ("a if x > 1 [LS = big]", "1:18", "Expected a number"),
        ("a if x > 1 [LS = -2]", "1:18", "at least 0"),
        ("a if x > 1 [fixd]", "1:13", "Did you mean 'fixed'"),
        ("a if x > 1 [fixed = no]", "1:13", "Write this as [fixed]"),
        ("a if x > 1 [covered = 3]", "1:23", "both covered and correct"),
        ("a if x > 1 [covered = 3, correct = 4]", "1:36", "cannot be correct on 4"),
        ("@classes a, b, c\na if x > 1 [covered = 3, correct = 1, others = {b: 1}]", "2:39", "add up to 3"),
        ("a if x > 1 [LS = 2]\nb if x > 2 [points = 1]", "2:13", "carry no points"),
        ("1: a if x > 1\n1: a if x > 2", "2:1", "already a rule 1, on line 1"),
        ("@clases a, b", "1:1", "@classes"),
        ("@classes a", "1:1", "two classes"),
        ("@classes a, b, a", "1:16", "listed twice"),
        ("@classes a, 1 (integer)", "1:10", "declared integer"),
        ("@format one", "1:9", "Expected one of 1"),
        ("@default a\n@default b", "2:1", "already given on line 1"),
        ("@columns x: numbr", "1:13", "Did you mean 'number'"),
        ("@columns x: ordered", "1:13", "lists its categories"),
        ("@columns x: number, x: category", "1:21", "declared twice"),
        ("@classes a, b\n@priors a = 1, b = 2", "2:1", "only with '@combine strongest'"),
        ("@classes a, b\n@combine strongest\n@priors a = 0, b = 2", "3:13", "above 0"),
        ("@combine strongest\n@classes a, b\n@priors a = 1, b = 2\n@default a", "4:10", "no rule is 'b'"),
        ("@classes a, b\n@costs a: a = 0, b = 1", "2:1", "for each true class"),
        ("a if x > 1\n@member 1\na if x > 2", "1:1", "under an @member"),
        (HEADER + "refr if age > 1", "3:1", "Did you mean 'refer'"),
        (HEADER + "refer if age > 6O", "3:16", "holds numbers"),
        (HEADER + "refer if sex >= m", "3:10", "needs an order"),
        (HEADER + "refer if size >= larg", "3:18", "Did you mean 'large'"),
        (HEADER + "refer if smoker = maybe", "3:19", "True or False"),
        ("t(X) :- a(X)\n  b(X).", "2:3", "lack its comma"),
        ("t(X) :- a(X)\nt(X) :- b(X).", "2:1", "or its full stop"),
        ("t(X) :- a(X).\nb if x > 1", "2:1", "Write all rules with"),
        ("t(X) :- a(X).\nt(X, Y) :- b(X).", "2:1", "2 argument(s)"),
        ("@classes a, b\nt(X, Y) :- b(X).", "2:1", "last argument must be a class"),
        ("@classes True, False\nloan(X) :- a(X).\nlaon(X) :- b(X).", "3:1", "Did you mean 'loan'"),
    ],
)
def test_mistakes_are_located_and_explained(text, place, words):
    with pytest.raises(InputError) as caught:
        parse_rules(text, "m.rules")
    assert str(caught.value).startswith(f"m.rules:{place}: ")
    assert words in str(caught.value).splitlines()[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "has no rules"),
        ("% note", "has no rules"),
        ("@format 2\n<<new>>", "Upgrade"),
        (b"a", "load_rules"),
    ],
)
def test_what_is_not_a_rule_file_of_ours(text, words):
    with pytest.raises(InputError, match=words):
        parse_rules(text)


@pytest.mark.parametrize(("opening", "depth"), [("not(", 40), ("(", 40), ("not ", 40), ("not(", 10**6)])
def test_deep_conditions_are_refused(opening, depth):
    with pytest.raises(LimitError, match="nested over"):
        parse_rules("a if " + opening * depth + "x > 1" + ")" * depth * opening.count("("))


SAMPLES = [
    HEADER + "@evidence training: refer = 1 , wait = 2 @abstain below 0.5 @note k = v @weights wait = 2 "
    "1: refer if age > 1 & not( sex in { m , f } ) . [ covered = 3 , correct = 1 , others = { wait : 2 } ] "
    "@default wait [ covered = 1 , correct = 1 ] @seal 'abcd' % note",
    "@classes a , b @arguments x : number @ensemble vote @member 1 @priors a = 1 , b = 2 "
    "t( X , a ) :- p( X , [ 1 ] ) & not( q( X ) ) [ LS = 2 , fixed ] @background q( X ) :- X > 1 .",
]
WORDS = st.sampled_from(sorted({*" ".join(SAMPLES).split(), "", "inf", "''", "True", "9" * 400, "0", "not"}))


@pytest.mark.filterwarnings("ignore::rulelearn.errors.RuleLearnWarning")
@settings(max_examples=500)
@given(st.sampled_from(SAMPLES), st.dictionaries(st.integers(0, 75), WORDS | st.text(max_size=2), max_size=3))
def test_any_damage_gives_a_model_that_prints_or_an_error(sample, damage):
    text = " ".join(damage.get(position, word) for position, word in enumerate(sample.split()))
    try:
        model = parse_rules(text, "m.rules")
    except RuleLearnError as error:
        assert damage and str(error).startswith("m.rules")
    else:
        assert parse_rules(str(model)) == model
