import re
import subprocess
import sys
from pathlib import Path

import pytest

import rulelearn
from rulelearn.cli import main

FILES = {
    "empty.csv": "",
    "one.csv": "x,y\n1,a\n2,a\n",
    "twice.csv": "x,x,y\n1,2,a\n",
    "lonely.csv": "y\na\nb\n",
    "new.rules": "@format 99\n",
    "broken.rules": "refuse if debt >=.\n",
    "m.rules": "@target decision\nrefuse if debt >= 0.7.\n",
    "facts.pl": "likes(a, b).\n",
}
LEARN = "learn loans.csv -t decision"
MISTAKES = {
    "lern": "Did you mean 'learn'",
    f"{LEARN} --max-rule 3": "--max-rules",
    f"{LEARN} --coverage nan": "not a number",
    f"{LEARN} --ordered size": "lowest first",
    f"{LEARN} --class-weight refuse": "bad=5",
    "learn loan.csv -t decision": "Did you mean 'loans.csv'",
    "learn empty.csv -t y -o m.rules": "empty.csv is empty",
    "learn one.csv -t y -o m.rules": "only one class",
    "learn twice.csv -t y": "2 columns named 'x'",
    "learn lonely.csv -t y": "no column to build rules on",
    "learn loans.csv": "--target",
    "learn loans.csv -t decison": "Did you mean 'decision'",
    "learn loans.csv -t debt": "continuous",
    "learn loans.csv -t income": "continuous",
    f"{LEARN} --class-weight refuse=0": "The --class-weight of 'refuse'",
    "learn loans.csv -t id": "continuous",
    f"{LEARN} --ignore decision": "--ignore",
    f"{LEARN} --positive refused": "Did you mean 'refuse'",
    f"{LEARN} --increasing debt": "need --positive",
    f"{LEARN} --increasing debt --decreasing debt --positive refuse": "both",
    f"{LEARN} --members 3": "--members does not apply to the hydra",
    f"{LEARN} --min-votes 3": "--min-votes does not apply to the hydra",
    f"{LEARN} -l id3 --initial-rules m.rules": "--initial-rules does not apply",
    f"{LEARN} --coverage 0.5 --min-accuracy 0.9": "Choose one",
    f"{LEARN} --cost refuse grant 3": "needs --referral-cost",
    f"{LEARN} --test loans.csv -o m.rules": "also in the training data",
    f"{LEARN} -o ./loans.csv": "also an input",
    f"{LEARN} -o nowhere/m.rules": "no folder nowhere",
    f"{LEARN} -o .": "it is a folder",
    f"{LEARN} -o {'x' * 300}": "too long",
    "learn facts.pl --ignore a": "--ignore is for tables",
    "predict new.rules loans.csv": "Upgrade",
    "predict broken.rules loans.csv": "broken.rules.*1",
    "predict loans.csv m.rules": "rules come first",
    "predict m.rules one.csv": "no column 'debt'",
    "predict m.rules facts.pl": "for a table",
    "predict m.rules loans.csv --keep ide": "Did you mean 'id'",
    "predict m.rules loans.csv --min-votes 2": "needs an ensemble",
    "predict m.rules loans.csv -o m.rules": "also an input",
    "evaluate m.rules loans.csv -t verdict": "no column 'verdict'",
    "evaluate m.rules loans.csv --min-accuracy 0.9": "needs --update",
    "evaluate m.rules loans.csv --update -o loans.csv": "also an input",
    "show m.rules -o m.rules": "also an input",
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("line", MISTAKES, ids=lambda line: line[:70])
def test_a_mistake_gets_one_message_and_changes_no_file(run, folder, line):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    before = contents(folder)
    result = run(line, status=2)
    assert result.stderr.count("Error:") == 1 and re.search(MISTAKES[line], result.stderr), result.stderr
    assert not result.stdout and contents(folder) == before


def test_a_certificate_is_not_renewed_on_training_rows(run, model):
    assert "fresh rows" in run(f"evaluate {model} loans.csv --update --min-accuracy 0.8", status=2).stderr


def test_an_interrupt_keeps_the_old_model(run, folder, model, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    before = contents(folder)
    monkeypatch.setattr("os.fsync", interrupt)
    assert run(f"{LEARN} -l foil -o {model}", status=130).stderr.endswith("Interrupted.\n")
    assert contents(folder) == before


def test_a_closed_pipe_ends_quietly(model):
    command = [sys.executable, "-m", "rulelearn", "predict", model, "fresh.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(
    ("lines", "unwanted"),
    [
        (["--help", *(f"{name} --help" for name in ("learn", "predict", "evaluate", "show"))], "numpy"),
        (["predict model.rules fresh.csv", "show model.rules", "evaluate model.rules fresh.csv"], "sklearn"),
    ],
)
def test_commands_import_only_what_they_need(model, lines, unwanted):
    calls = "; ".join(f"main({line.split()}, standalone_mode=False)" for line in lines)
    script = f"import sys; from rulelearn.cli import main; {calls}; sys.exit({unwanted!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_every_option_is_in_the_manual():
    docs = Path(__file__).parents[2] / "docs"
    manual = (docs / "command-line.md").read_text() + (docs / "files.md").read_text()
    commands = (main.get_command(None, name) for name in ("learn", "predict", "evaluate", "show"))
    flags = {
        flag for command in commands for option in command.params for flag in option.opts if flag[:2] == "--"
    }
    assert len(flags) > 40 and flags - set(re.findall(r"--[a-z-]+", manual)) == set()


def test_version(run):
    assert run("--version").stdout == f"rulelearn {rulelearn.__version__}\n"
