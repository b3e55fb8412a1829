"""`rulelearn diabetes`, `rulelearn demo` and the example."""

import re
import runpy
import sys

import pandas as pd
import pytest

from rulelearn import diabetes, load_rules

DIARY = diabetes.simulated_diary(days=90)
SHORT = "time,glucose\n2026-03-01 08:00,100\n2026-03-01 12:00,oops\n"


def without_images(page):
    return re.sub(r'src="data:[^"]*"', "", page)


def test_the_demo_says_that_it_is_simulated_and_finds_what_was_planted(run, tmp_path):
    said = " ".join(run("demo", "-o", tmp_path).stdout.split())
    assert said.startswith("Simulated diary")
    found = said.partition("Highs (over")[2]
    assert all(
        words in found
        for words in ("of carbohydrate", "last basal dose", "exercise was", "not dosing advice")
    )
    assert "Simulated diary" in (tmp_path / "report.html").read_text()
    assert len(diabetes.read_log(tmp_path / "simulated-diary.csv").readings) == 900


def test_the_files_agree_with_each_other_and_hold_no_name(run, file_of, tmp_path):
    text = DIARY.replace("Simulated diary", "Diary of Firstname") + "Firstname,100\n"
    result = run("diabetes", file_of(text, "Firstname.csv"), "-o", tmp_path / "out")
    assert "Firstname.csv, line" in result.stderr
    written = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert set(written) == {"report.html", "table.csv", "high.rules", "low.rules"}
    assert not any("Firstname" in text for text in (result.stdout, *written.values()))
    assert "@rows" not in written["high.rules"]
    assert "Entries left out" in written["report.html"]
    assert "http" not in without_images(written["report.html"]).replace("http-equiv", "")
    rules, table = load_rules(tmp_path / "out" / "high.rules"), pd.read_csv(tmp_path / "out" / "table.csv")
    assert rules.covers(table[: len(table) * 3 // 4])[:, 0].sum() == rules.rules[0].covered


def test_edited_rules_are_checked_on_a_later_log_and_left_alone(run, file_of, tmp_path):
    text = str(diabetes.analyse(diabetes.read_log(file_of(DIARY)), "low").findings[0].rules)
    rules = file_of(text + "\nLOW if CGT < 1.\n", "out/low.rules")
    result = run("diabetes", file_of(DIARY.replace("2026", "2027")), "--rules", rules, "-o", tmp_path / "out")
    assert "Checked on 5 Jan 2027" in result.stdout
    assert "before 01:00.\n    Checked: never applied" in result.stdout
    assert rules.read_text().endswith("LOW if CGT < 1.\n")


def test_rules_from_an_earlier_run_are_set_aside(run, file_of, tmp_path):
    earlier = file_of("LOW if CGT < 1.", "out/low.rules")
    result = run("diabetes", file_of(SHORT), "-o", earlier.parent)
    assert "earlier run" in result.stderr
    assert [path.read_text() for path in earlier.parent.glob("earlier-*")] == ["LOW if CGT < 1."]
    assert not earlier.exists()


def test_evaluate_sends_glucose_rules_to_their_own_command(run, file_of):
    rules = file_of("@note question = low\n@note horizon_minutes = 0\nLOW if CGT < 1.", "low.rules")
    assert "rulelearn diabetes LOG --rules" in run("evaluate", rules, file_of(SHORT)).stderr


def test_a_folder_is_several_people_and_one_bad_file_stops_no_one(run, file_of, tmp_path):
    for name, text in {
        "p1.csv": DIARY,
        "Firstname/a.csv": SHORT,
        "Firstname/b.csv": SHORT,
        "README": "Hi",
    }.items():
        file_of(text, f"people/{name}")
    output = tmp_path / "people" / "results"
    output.mkdir()
    result = run("diabetes", tmp_path / "people", "--predict", "mean", "-o", output)
    summary = pd.read_csv(output / "summary.csv")
    assert summary[["person", "readings"]].to_numpy().tolist() == [["person-1", 1], ["p1", 450]]
    assert summary["verdict"][0] == "log too short"
    assert {path.name for path in output.iterdir()} == {"person-1", "p1", "summary.csv"}
    assert "Firstname" not in result.stdout
    assert "person-1 is " in result.stderr
    assert result.stderr.count("Skipped") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["table.csv", "-o", "."], "also an input"),
        (["table.csv", "-o", "table.csv"], "is a file"),
        (["table.csv", "--horizon", "30"], "needs a sensor"),
        (["table.csv", "--unit", "grams"], "mg/dL or mmol/L"),
        (["table.csv", "--rules", "x", "--predict", "low"], "--predict does not go with --rules"),
        (["table.csv", "."], "either one person's files"),
        ([".", "-o", "."], "is the folder of logs"),
        (["tabel.csv"], "Did you mean 'table.csv'"),
    ],
)
def test_mistakes_get_one_message_and_lose_nothing(run, file_of, monkeypatch, arguments, message):
    log = file_of(SHORT, "table.csv")
    monkeypatch.chdir(log.parent)
    result = run("diabetes", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert log.read_text() == SHORT


def test_the_slides_rules_can_be_checked(run, shared_data):
    rules = shared_data / "slide-rules" / "diabetes.rules"
    result = run("diabetes", shared_data / "uci" / "diabetes" / "data-27", "--rules", rules)
    assert "Above or below average (127 mg/dL)" in result.stdout
    assert result.stdout.count("Checked:") == 14


def test_a_real_sensors_page(run, shared_data, tmp_path):
    result = run("diabetes", shared_data / "device-exports" / "carelink-guardian.csv", "-o", tmp_path)
    page = (tmp_path / "report.html").read_text()
    assert "an hour ahead" in result.stdout
    assert all(words in page for words in ("Time in range", "episode", "recall", "not dosing advice"))
    assert "XXXX" not in without_images(page) + result.stdout


def test_the_example(shared_data, pytestconfig, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RULELEARN_DATA", str(shared_data))
    monkeypatch.setattr(sys, "argv", ["diabetes_slides.py", "--quick", "-o", str(tmp_path)])
    runpy.run_path(str(pytestconfig.rootpath / "examples" / "diabetes_slides.py"), run_name="__main__")
    assert capsys.readouterr().out.count("| 27 |") == 3
    assert (tmp_path / "patient-27" / "report.html").exists()
