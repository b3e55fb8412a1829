"""Inputs that differ from what was meant. Each is read as it was meant, named in a warning, or refused."""

import sqlite3
from contextlib import closing

import pandas as pd
import pytest
from tasks.test_formats import FACTS, SAME_TASK, TABLES

from rulelearn import FoilClassifier, RuleLearnError, RuleLearnWarning, load_task, parse_rules
from rulelearn.data.relations.days import readable_threshold

pytestmark = pytest.mark.filterwarnings("error::rulelearn.RuleLearnWarning")

CSV, PROLOG = SAME_TASK["csv"], SAME_TASK["prolog"]
HEADER = "@arguments who: number\n@note orders/3 = 'who, city, paid'\n"
ORDERS = pd.DataFrame({"who": [7, 8], "city": ["Köln", "Bonn"], "paid": [True, False]})
GOOD = pd.DataFrame({"who": [7, 8], "good": [True, False]})


def answers(body, orders=ORDERS, good=GOOD, **settings):
    rules = parse_rules(f"{HEADER}good(W) :- {body}.")
    task = load_task({"orders": orders, "good": good}, rules=rules, require_labels=False, **settings)
    return rules.predict(task.X, task.background).tolist()


def test_text_is_read_as_in_a_csv_file(tmp_path):
    sold = {"id": ["a", "b"], "day": ["2024-01-31", "2024-02-01"], "price": ["142,38", ""], "n": [3, "gone"]}
    frames = {"sold": pd.DataFrame(sold), "t": pd.DataFrame({"id": [*"abc"], "t": ["Gold", "gold ", "Gold"]})}
    with closing(sqlite3.connect(tmp_path / "x.db")) as database:
        for name, frame in frames.items():
            frame.to_sql(name, database, index=False)
    for source in frames, tmp_path / "x.db":
        with pytest.warns(RuleLearnWarning, match="'gold' was read as 'Gold'"):
            task = load_task(source, target="t", missing=["gone"])
        first, second = task.background.facts("sold", 4)
        assert first == ("a", 20240131, 142.38, 3) and second[:2] == ("b", 20240201)
        assert task.y.tolist() == ["Gold"] * 3


def test_a_named_index_is_an_argument():
    assert answers("orders(W, _, true)", ORDERS.set_index("who"), GOOD.set_index("who")) == [True, False]


@pytest.mark.parametrize(
    "body, orders",
    [
        ("orders(W, _, true)", ORDERS.astype({"paid": int})),
        ("orders(W, _, Paid), Paid >= 1", ORDERS),
        ("orders(W, 'Köln', _)", ORDERS.iloc[:, ::-1].rename(columns=str.upper)),
        ("orders(W, 'Köln', _)", ORDERS.rename(columns={"city": "town"})),
    ],
)
def test_a_new_table_is_read_as_the_rules_know_it(body, orders):
    assert answers(body, orders) == [True, False]


def test_the_class_may_come_first_in_a_new_table():
    assert answers("orders(W, _, true)", good=GOOD.iloc[:, ::-1].rename(columns=str.upper)) == [True, False]


def test_moved_columns_are_refused_if_one_has_a_new_name():
    with pytest.raises(RuleLearnError, match="columns paid, town, who, but .* with who, city, paid"):
        answers("orders(W, _, true)", ORDERS.iloc[:, ::-1].rename(columns={"city": "town"}))


@pytest.mark.parametrize("body", ["orders(W, 'Köln', _)", "orders(W, City, _), City != 'Bonn'"])
def test_a_constant_is_found_in_another_case(body):
    loud = ORDERS.assign(city=["KÖLN", "BONN"])
    with pytest.warns(RuleLearnWarning, match="was read as"):
        assert answers(body, loud) == [True, False]
    assert len(set(answers(body, loud, keep_case=True))) == 1


def test_examples_as_text_are_the_same_numbers_and_strangers_are_counted():
    rules = parse_rules("good(W) :- orders(W, _, true).")
    background = load_task({"orders": ORDERS}, require_labels=False).background
    assert rules.predict(GOOD[["who"]].astype(str), background).tolist() == [True, False]
    with pytest.warns(RuleLearnWarning, match="2 of 2 examples occur in no fact"):
        rules.predict(GOOD[["who"]] + 100, background)


def test_a_background_of_the_wrong_kind_says_what_to_pass(folder):
    task = load_task(folder(CSV), target="fast")
    with pytest.raises(RuleLearnError, match=r"load_task\(...\).background, not a dict"):
        FoilClassifier(background={"orders": ORDERS}).fit(task.X, task.y)
    with pytest.raises(RuleLearnError, match=r"load_task\(...\).background, not a Task"):
        parse_rules("fast(P) :- owns(P, c1).").predict(task.X, task)


WARNINGS = [
    (PROLOG | {"facts.pl": FACTS + "male(Tom)."}, "facts.pl:3: Tom is a variable.*tom or 'Tom'"),
    (PROLOG | {"more.pl": "p(a, b).\n" * 10 + "p(a, b, c)."}, "more.pl:11: .*only fact of p/3.*p/2"),
    (CSV | {"orders.txt": "a,b\n"}, "were not read: orders.txt\\."),
    (CSV | {"old.csv": "x,who,was\n1,ann,true\n1,bob,false\n"}, "'was' of old repeats the labels"),
    (CSV | {"a.csv": "id\n001\n002\n", "b.csv": "id\n1\n2\n"}, "'001' in a and 1 in b do not match"),
]


@pytest.mark.parametrize("files, message", WARNINGS, ids=[message for _, message in WARNINGS])
def test_a_likely_slip_gets_a_warning(files, message, folder):
    with pytest.warns(RuleLearnWarning, match=message):
        load_task(folder(files), target="fast")


def test_deliberate_variables_and_codes_get_no_warning(folder):
    files = {
        "lists.pl": "has(X, [X|_]). same(Any, Any). any(_). drop(Item, [], []).",
        "a.csv": "branch\n02\n10\n",
        "b.csv": "id\n1\n2\n3\n4\n",
    }
    assert len(load_task(folder(CSV | files), target="fast").background.program.clauses) == 4


def test_a_theory_is_checked_against_the_task(folder):
    task = load_task(folder(TABLES | {"fast.csv": "who,class\nann,Hot\nbob,cold\n"}), target="fast")

    def fit(theory):
        FoilClassifier(background=task.background, initial_rules=theory, prune=False).fit(task.X, task.y)

    with pytest.raises(RuleLearnError, match="this line: @classes 'Hot', cold"):
        fit("fast(P, cold) :- owns(P, c2).")
    with pytest.raises(RuleLearnError, match="Initial rule 1: Sets is compared"):
        fit("@classes 'Hot', cold\nfast(P, cold) :- owns(P, C), seats(C, Seats), Sets > 3.")
    with pytest.warns(RuleLearnWarning, match="about quick, and were taken as rules for fast"):
        fit("@classes 'Hot', cold\nquick(P, cold) :- owns(P, c2).")


@pytest.mark.parametrize(
    "below, above, threshold",
    [
        (20240830, 20240902, 20240901),
        (20231231, 20240105, 20240101),
        (20240305, 20240315, 20240310),
        (7, 13, 10),
    ],
)
def test_a_threshold_between_dates_is_a_date(below, above, threshold):
    assert readable_threshold(below, above) == threshold
