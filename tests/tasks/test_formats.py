import gzip
import sqlite3
from contextlib import closing

import pandas as pd
import pytest

from rulelearn import RuleLearnWarning, load_task
from rulelearn.data.relations.bias import Mode
from rulelearn.data.relations.formats.detection import is_task

FACTS = "owns(ann, c1). owns(bob, c2).\nseats(c1, 2). seats(c2, 5).\n"
MODES = ":- modeh(1, fast(+person)).\n:- modeb(*, owns(+person, -car)).\n:- modeb(1, seats(+car, #int)).\n"
TABLES = {"owns.csv": "person,car\nann,c1\nbob,c2\n", "seats.csv": "car,seats\nc1,2\nc2,5\n"}
QUINLAN = """Person: ann, bob.
#Car: *c1, c2.
N: continuous.

*owns(Person, Car) #-/-#
ann, c1
bob, c2
.
*seats(Car, N)
c1, 2
c2, 05.0
.
fast(Person)
ann
.
"""
SAME_TASK = {
    "prolog": {"facts.pl": FACTS, "pos.pl": "fast(ann).", "neg.pl": "fast(bob)."},
    "prolog with .f and .n": {"facts.pl": FACTS, "x.f": "fast(ann).", "x.n": "fast(bob)."},
    "prolog with a class": {"all.pl": FACTS + "fast(ann, true). fast(bob, false)."},
    "aleph": {
        "t.b": MODES + ":- [more].",
        "more.pl": FACTS + ":- [more].",
        "t.f": "fast(ann).",
        "t.n": "fast(bob).",
    },
    "aleph folds": {
        "t.b": MODES + FACTS,
        "folds/t1.f": "fast(ann).",
        "folds/t2.n": "fast(bob).",
        "folds/tx1.f": "x(y).",
    },
    "popper": {
        "bk.pl": FACTS,
        "exs.pl": "pos(fast(ann)). neg(fast(bob)).",
        "bias.pl": "head_pred(fast,1).",
        "old.pl": "x(y).",
    },
    "boostsrl": {"t_facts.txt": FACTS, "t_pos.txt": "fast(ann).", "t_neg.txt": "fast(bob)."},
    "quinlan": {"t.d": QUINLAN},
    "csv": TABLES
    | {"fast.csv": "person,fast\nann,true\nbob,false\n", "README.md": "Cars", ".~lock.x.csv": ""},
    "csv of examples": TABLES | {"pos.csv": "person\nann\n", "neg.csv": "person\nbob\n"},
    "csv as saved": {
        "owns.CSV": "Cars by owner\r\n\r\nperson;car\r\n ann ;c1\r\n\r\nbob;c2\r\n".encode("utf-16"),
        "seats.tsv.gz": gzip.compress(b"car\tseats\nc1\t2.0\nc2\t5\n"),
        "fast.csv": "\ufeffperson,fast\nann,TRUE\nbob,False",
    },
}


def examples_of(task):
    return list(zip(*(task.X[column] for column in task.X), task.y, strict=True))


def assert_is_the_task(task):
    assert examples_of(task) == [("ann", True), ("bob", False)]
    assert task.y.name == "fast" and task.y.dtype == bool
    assert sorted(task.background.signatures) == [("owns", 2), ("seats", 2)]
    assert sorted(task.background.facts("owns", 2)) == [("ann", "c1"), ("bob", "c2")]
    assert sorted(task.background.facts("seats", 2)) == [("c1", 2), ("c2", 5)]


@pytest.mark.filterwarnings("ignore:The table in")
@pytest.mark.parametrize("form", SAME_TASK)
def test_every_format_gives_the_same_task(form, folder):
    assert_is_the_task(load_task(folder(SAME_TASK[form]), target="fast"))


@pytest.mark.parametrize("form", ["prolog", "aleph", "popper", "boostsrl", "quinlan"])
@pytest.mark.parametrize("encoding, newline", [("utf-8-sig", "\r\n"), ("utf-16", "\n\n"), ("utf-8", " \r")])
def test_the_target_is_found_however_the_files_were_saved(form, encoding, newline, folder):
    files = {name: text.replace("\n", newline).encode(encoding) for name, text in SAME_TASK[form].items()}
    assert_is_the_task(load_task(folder(files)))


def test_a_database_and_dataframes_give_that_task_too(tmp_path):
    frames = {
        "owns": pd.DataFrame({"person": ["ann", "bob"], "car": pd.Categorical(["c1", "c2"])}, index=[7, 7]),
        "seats": pd.DataFrame({"car": ["c1", "c2"], "seats": pd.array([2, 5], dtype="Int64")}),
        "fast": pd.DataFrame({"person": ["ann", "bob"], "fast": ["true", "false"]}, index=[3, 1]),
    }
    with closing(sqlite3.connect(tmp_path / "cars #1?.data")) as database:
        for name, frame in frames.items():
            frame.to_sql(name, database, index=False)
        database.execute("CREATE VIEW answers AS SELECT * FROM fast")
    assert_is_the_task(load_task(frames, target="fast"))
    assert_is_the_task(load_task(tmp_path / "cars #1?.data", target="fast"))
    assert is_task(tmp_path / "cars #1?.data") and is_task(tmp_path) and not is_task(tmp_path / "x.csv")


def test_a_table_name_is_never_run_as_sql(tmp_path):
    with closing(sqlite3.connect(tmp_path / "x.db")) as database:
        database.executescript('CREATE TABLE "a""; DROP TABLE t; --" (x); CREATE TABLE t (x, y);')
        database.executescript("INSERT INTO t VALUES (1, 'yes'), (2, 'no'), (3, NULL);")
    task = load_task(tmp_path / "x.db", target="t")
    assert task.background.signatures == [('a"; DROP TABLE t; --', 1)]
    assert task.y.isna().tolist() == [False, False, True]


def test_keys_match_across_tables_whatever_else_is_in_their_columns(folder):
    files = {"t.csv": "id,class\n007,a\n100,b\n", "seen.csv": "id\n100\n", "none.csv": "id,when\n"}
    task = load_task(folder(files), target="t")
    assert task.X.id.tolist() == ["007", 100]
    assert task.background.facts("seen", 1) == [(100,)]
    assert task.background.facts("none", 2) == []


def test_dates_become_numbers_in_the_order_of_time():
    sold = pd.DataFrame({"id": ["a", "b"], "when": pd.to_datetime(["2024-01-31 00:00", "2023-12-01 12:00"])})
    task = load_task({"sold": sold, "t": pd.DataFrame({"id": ["a", "b"], "class": ["1", "2"]})}, target="t")
    assert sorted(task.background.facts("sold", 2)) == [("a", 20240131), ("b", 20231201.5)]
    assert task.y.tolist() == [1, 2]


def test_aleph_declarations(folder):
    determinations = ":- determination(fast/1, owns/2).\n:- set(noise, 5).\n:- shell('touch ran').\n"
    path = folder(SAME_TASK["aleph"] | {"t.b": MODES + determinations + FACTS}) / "t.b"
    with pytest.warns(RuleLearnWarning, match=r"t.b:5: set\(noise, 5\)\n.*t.b:6: shell"):
        bias = load_task(path).background.bias
    assert bias.modes == [Mode("owns", "+-", ("person", "car"))]
    assert bias.usable == {("owns", 2): f"{path}:2"}
    assert bias.types["fast", 1] == ("person",) and not bias.recursion


def test_a_fold_brings_its_own_negatives_and_no_others(folder):
    path = folder(
        SAME_TASK["aleph"] | {"k1.f": "fast(cy).", "k1.n": "fast(di).", "k2.f": "fast(ann).", "k2.n": ""}
    )
    task = load_task(path / "t.b", positives=[path / "k1.f", path / "k2.f"])
    assert examples_of(task) == [("cy", True), ("ann", True), ("di", False)]


def test_popper_declarations_and_ignored_constraints(folder):
    bias = """% a comment. With a stop
head_pred(fast,1). body_pred(owns, 2). enable_recursion.
type(fast,(person,)). type(owns,(person,car)).
direction(owns,(in,out)).
:- clause(C),
   #count{V : var_type(C,V,person)} != 1.
size(1..3)."""
    with pytest.warns(
        RuleLearnWarning, match=r"bias.pl:5: :- clause\(C\), #count.*\n.*bias.pl:7: size\(1..3\)$"
    ):
        found = load_task(folder(SAME_TASK["popper"] | {"bias.pl": bias})).background.bias
    assert ("owns", 2) in found.usable and ("seats", 2) not in found.usable and found.recursion
    assert [(mode.name, mode.marks) for mode in found.modes] == [("owns", "+-")]
    assert found.types == {("fast", 1): ("person",), ("owns", 2): ("person", "car")}


def test_a_boostsrl_fold_tests_on_its_own_facts(folder):
    train = {f"train/{name}": text for name, text in SAME_TASK["boostsrl"].items()}
    test = {"test/t_facts.txt": "owns(cy, c9).", "test/t_pos.txt": "fast(cy)."}
    modes = {"train/t_bk.txt": 'import: "../m.txt"', "m.txt": "// modes\nmode: owns(+person, -car).\n"}
    task = load_task(folder(train | test | modes))
    assert task.background.bias.modes == [Mode("owns", "+-", ("person", "car"))]
    assert examples_of(task.test) == [("cy", True)]
    assert task.test.background.facts("owns", 2) == [("cy", "c9")]


def test_quinlan_types_keys_escapes_gaps_and_test_cases(folder):
    text = "*L: *[], [01],\n a\\,b, 01, 2.\nN: continuous.\n\nis_+(L,N) #-\n[],1e2\na\\,b,?\n;\n2,-3\n.\n"
    text += "\nis_+\n01,7: -\n[01],8:+\n"
    task = load_task(folder({"t.d": text}))
    bias = task.background.bias
    assert bias.members == {"L": ["[]", "[01]", "a,b", "01", 2]}
    assert (bias.ordered, bias.constants, bias.modes) == ({"L"}, ["[]"], [Mode("is_+", "+-", ("L", "N"))])
    assert task.X.fillna(0).to_numpy().tolist() == [["[]", 100], ["a,b", 0], [2, -3]]
    assert examples_of(task.test) == [("[01]", 8, True), ("01", 7, False)]


def test_a_closed_world_is_every_other_tuple(folder):
    path = folder({"facts.pl": "edge(a, b). edge(b, c). path(a, b). path(b, c). path(a, c)."})
    examples = examples_of(load_task(path, target="path", closed_world=True))
    true = {("a", "b"), ("b", "c"), ("a", "c")}
    assert sorted(examples) == [(a, b, (a, b) in true) for a in "abc" for b in "abc"]


def test_the_labels_never_stay_in_the_background(folder):
    files = {
        "facts.pl": FACTS + "fast(ann).\nfast(P) :- owns(P, c1).",
        "yes.csv": "who\nann\n",
        "no.csv": "who\nbob\n",
    }
    path = folder(files)
    with pytest.warns(RuleLearnWarning, match="facts.pl:4: rules for the target.*initial_rules"):
        assert_is_the_task(load_task(path, path / "yes.csv", path / "no.csv", target="fast"))


@pytest.mark.parametrize(
    "table, labels", [("person\nann\nbob\n", None), ("person,fast\nann,yes\nbob,yes\n", ["yes", "yes"])]
)
def test_new_facts_need_no_labels(table, labels, folder):
    task = load_task(folder(TABLES | {"fast.csv": table}), target="fast/1", require_labels=False)
    assert task.X.to_numpy().tolist() == [["ann"], ["bob"]]
    assert (task.y if labels is None else task.y.tolist()) == labels


def test_facts_alone_give_a_background(folder):
    task = load_task(folder({"facts.pl": FACTS}), require_labels=False)
    assert task.X.empty and task.background.n_facts == 4


def test_an_example_that_is_both_true_and_false_is_named(folder):
    with pytest.warns(RuleLearnWarning, match=r"both true and false, such as fast\(ann\)"):
        load_task(folder(SAME_TASK["prolog"] | {"neg.pl": "fast(bob). fast(ann)."}))


def test_keys_that_differ_only_in_case_are_named(folder):
    with pytest.warns(RuleLearnWarning, match="'c1' in owns and 'C1' in seats do not match"):
        load_task(folder(SAME_TASK["csv"] | {"seats.csv": "car,seats\nC1,2\nC2,5\n"}), target="fast")


def test_given_negatives_replace_the_tasks_own(folder):
    task = load_task(folder(SAME_TASK["popper"]), negatives=pd.DataFrame({"who": ["cy"]}))
    assert examples_of(task) == [("ann", True), ("cy", False)]


def test_tables_of_examples_are_matched_by_column_name(folder):
    path = folder(TABLES | {"pos.csv": "who,car\nann,c1\n", "neg.csv": "car,who\nc2,bob\n"})
    assert examples_of(load_task(path, target="likes")) == [("ann", "c1", True), ("bob", "c2", False)]
