"""Rules as sentences."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import rulelearn as rl
from rulelearn.errors import InputError, RuleLearnWarning
from rulelearn.pages.wording import percent
from rulelearn.rules.exports.evidence import Tally
from rulelearn.rules.exports.glossary import CLOCK, Entry, read_glossary
from rulelearn.rules.exports.sentences import Wording

HEADER = """
@columns x: number, job_type: category, smoker: boolean, grade: ordered(a < b < c < d < e < f < g)
"""
LOAN = {
    "enrolled": Entry("{student} is enrolled at {school} for {n} units", roles=("student", "school", "n")),
    "enlist": Entry("{student} joined {body}", roles=("student", "body")),
    "armed": Entry("{1} is armed"),
    "deferred": Entry("{1} may defer"),
    "parent": Entry("{parent} is a parent of {child}", roles=("parent", "child")),
}


def sentence(text, glossary=None):
    rule_set = rl.parse_rules(text)
    return Wording(rule_set, glossary).sentence(rule_set.rules[0])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("x >= 121 & smoker = True & x < 130", "x is between 121 and just under 130 and smoker is True"),
        ("x > 1 & x >= 1 & x <= 5 & x <= 9", "x is between just over 1 and 5"),
        ("x <= 5 & x < 5", "x is less than 5"),
        ("not(x < 5)", "x is at least 5 (or missing)"),
        ("not(x < 5) & x < 8", "x is between 5 and just under 8"),
        ("not(x > 5) & x is not missing", "x is at most 5"),
        ("x > 0 & x != 3", "x is more than 0 and other than 3"),
        ("not(x != 3)", "x is 3 (or missing)"),
        ("x is missing", "x is missing"),
        ("x is not missing", "x is known"),
        ("job_type in {cook, 'bus driver', 'or'}", 'job type is one of cook, "bus driver" or "or"'),
        ("job_type in {cook, vet} & job_type != vet", "job type is cook"),
        ("job_type != cook & job_type != vet", "job type is other than cook or vet"),
        ("not(job_type in {cook, vet})", "job type is other than cook or vet (or missing)"),
        ("not(smoker = True)", "smoker is False (or missing)"),
        ("grade >= f", "grade is either f or g"),
        ("grade > a & grade < g", "grade is between b and f"),
        ("not(x > 1 & grade = a)", "it is not true that (x is more than 1 and grade is a)"),
    ],
)
def test_conditions_without_a_glossary(body, words):
    assert sentence(f"{HEADER}high if {body}") == f"The answer is high if {words}."


def test_the_slides_sentence():
    glossary = {
        "class": Entry(values={"ABOVE": "above"}),
        "ENPH": Entry("the time since NPH", "hours", "{} have passed since the last NPH insulin"),
        "LGV": Entry("the last reading", "mg/dL"),
        "CGT": Entry("the time", CLOCK),
    }
    assert sentence("ABOVE if ENPH >= 5.0 & LGV >= 189 & CGT < 7.5 & CGM >= SUPPER", glossary) == (
        "Above if at least 5 hours have passed since the last NPH insulin and the last reading is at least "
        "189 mg/dL and the time is before 07:30 and CGM is at least SUPPER."
    )
    assert sentence("ABOVE if ENPH < 1", glossary) == "Above if the time since NPH is less than 1 hour."
    assert sentence("ABOVE if not(ENPH < 2)", glossary).endswith("NPH is at least 2 hours (or missing).")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("enlist(P, O), armed(O)", "the student joined some body and that body is armed"),
        ("enrolled(P, _, U), 5 < U", "the student is enrolled at some school for more than 5 units"),
        ("not(enrolled(P, S, U), U >= 6)", "the student is not enrolled at any school for at least 6 units"),
        ("not(enlist(P, O), O \\= navy)", "it is not true that the student joined any body other than navy"),
        (
            "enlist(P, navy), not(armed(_))",
            "the student joined navy and it is not true that any value is armed",
        ),
        (
            "parent(P, A), parent(P, B), A \\= B",
            "the parent is a parent of some child A and the parent is a parent of some child B "
            "and child A is not child B",
        ),
    ],
)
def test_goals_with_a_glossary(body, words):
    assert sentence(f"deferred(P) :- {body}.", LOAN).partition(" may defer if ")[2] == f"{words}."


def test_goals_without_a_glossary():
    assert sentence("no_debt(P) :- days_away(P, D), D < 6, not(enrolled(P, _, _)).") == (
        'The answer for P is "no debt" if P is listed under "days away" with less than 6 '
        'and P is not listed under "enrolled".'
    )


def test_points():
    assert (
        sentence("@combine sum\nA if x > 1 [points = -1.5]") == "Take 1.5 points from A if x is more than 1."
    )


def test_natural_frequencies():
    assert Tally(35, 41, 0.48).sentence("Above", "held-out case") == (
        "Right in 35 of 41 held-out cases (85%, likely 72% to 93%); 48% of all cases are Above."
    )
    assert Tally(0, 0).sentence("Above") == "Covers no case."
    assert [percent(share) for share in (0, 0.0004, 0.9996, 1)] == ["0%", "0.04%", "99.96%", "100%"]


@pytest.mark.parametrize(("correct", "covered"), [(0, 3), (1, 1), (35, 41), (9000, 10000)])
def test_the_interval_is_wilsons(correct, covered):
    assert Tally(correct, covered).interval == pytest.approx(
        binomtest(correct, covered).proportion_ci(method="wilson")
    )


def test_a_glossary_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "words.csv"
    rows = [
        "My words;;;",
        "Name;Value;Description;Unit;Remarks",
        "meal;supper;the evening meal;",
        "MEAL;;the meal;",
        ";;;",
    ]
    path.write_bytes("\r\n".join([*rows, "temp;;the fever, at rest;°C"]).encode("cp1252"))
    assert sentence("A if Meal = SUPPER & temp > 38", path) == (
        "The answer is A if the meal is the evening meal and the fever, at rest is more than 38 °C."
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("age,the age\n", "no header line"),
        ("name,description,units\n", "Did you mean 'unit'"),
        ("name,description\nage,the age, in years\n", "line 2 has too many cells"),
        ("name,description\nage,a\nage,b\n", "line 3: 'age' is already described at .*line 2"),
        ("name,description\njobless(student),{studnet} is jobless\n", "Did you mean 'student'"),
        ("name,description,sentence\nage,the age,is old\n", "line 2: the sentence needs one {}"),
    ],
)
def test_a_faulty_glossary_is_refused(tmp_path, text, message):
    (tmp_path / "words.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_glossary(tmp_path / "words.csv")


@given(st.lists(st.sampled_from([*',;"\n{}() 1', "p", "x", "{x}", "{1}", "{}", "\0", "é"])).map("".join))
def test_any_glossary_is_used_or_refused(tmp_path, text):
    (tmp_path / "words.csv").write_text("name,description,sentence\n" + text, "utf-8")
    with suppress(InputError):
        assert sentence("p(X) :- not(x(X, Y)).", tmp_path / "words.csv").endswith(".")


def test_a_misspelt_entry_is_named():
    with pytest.warns(RuleLearnWarning, match="describes 'colesterol', but the rules say 'cholesterol'"):
        sentence("A if cholesterol > 5", {"colesterol": "the cholesterol"})
