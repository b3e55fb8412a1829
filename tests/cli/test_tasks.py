import shutil
from pathlib import Path

import pytest

BIKES = Path(__file__).parents[2] / "examples" / "bikes"
LEARN = "learn bikes -t returned -l foil"


@pytest.fixture
def labels(folder):
    shutil.copytree(BIKES, folder / "bikes")
    return folder / "bikes" / "returned.csv"


def test_an_example_with_no_label_is_left_out(run, labels):
    labels.write_text(labels.read_text() + "bike99,\n")
    assert "Left out 1 row" in run(f"{LEARN} -o m.rules").stderr
    assert "bike99" in run("predict m.rules bikes").stdout


def test_a_lone_table_is_the_examples(run, labels):
    run(f"{LEARN} -o m.rules")
    Path("ids.csv").write_text("bike\nbike20\n")
    (answer,) = run("predict m.rules ids.csv --background bikes/new").stdout.splitlines()[1:]
    assert answer.startswith("bike20,no")


@pytest.mark.parametrize("test", ["held", "held/returned.csv"])
def test_test_examples_with_no_facts_use_those_of_the_task(run, labels, test):
    header, *rows = labels.read_text().splitlines(keepends=True)
    labels.write_text("".join([header, *rows[2:]]))
    Path("held").mkdir()
    Path("held/returned.csv").write_text("".join([header, *rows[:2]]))
    assert "100%   2 of 2" in run(f"{LEARN} --test {test}").stdout


def test_a_task_takes_marks_for_missing_values_and_its_model_keeps_them(run, labels):
    tested = labels.with_name("tested.csv")
    tested.write_text(tested.read_text() + "bell1,unknown\n")
    assert run(LEARN, status=2).stderr.count("--") == 1
    run(f"{LEARN} --missing unknown --decimal . -o m.rules")
    assert "100%" in run("evaluate m.rules bikes").stdout


def test_a_theory_with_the_class_last_is_told_to_declare_it(run, labels):
    labels.write_text(labels.read_text().replace("yes", "back").replace("no", "kept"))
    Path("t.pl").write_text("returned(Bike, back) :- fitted(Bike, brake1).")
    assert "@classes back, kept" in run(f"{LEARN} --initial-rules t.pl", status=2).stderr
    assert "@classes" in run("evaluate t.pl bikes", status=2).stderr
