import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.naive_bayes import GaussianNB

from rulelearn import coverage_curve, save_study, study
from rulelearn.abstention.averaging import MeanCurve
from rulelearn.cli import main
from rulelearn.reports.coverage_plots import coverage_plot, threshold_plot

VOTES = MeanCurve([coverage_curve(list("abab"), list("aaaa"), [11, 9, 9, 6])], "voters that agree")


def test_the_threshold_plot_draws_accuracy_and_coverage():
    accuracy, coverage = threshold_plot(VOTES).axes
    assert accuracy.get_xlabel() == "Threshold: voters that agree"
    assert accuracy.lines[0].get_xydata().tolist() == [[11, 1], [9, 2 / 3], [6, 0.5]]
    assert coverage.lines[0].get_xydata().tolist() == [[11, 0.25], [9, 0.75], [6, 1]]


def test_the_coverage_plot_draws_only_points_that_a_threshold_reaches():
    line, baseline = coverage_plot({"vote": VOTES}, baseline=0.4).axes[0].lines
    assert np.unique(line.get_xydata(), axis=0).tolist() == [[0.25, 1], [0.75, 2 / 3], [1, 0.5]]
    assert baseline.get_ydata() == [0.4, 0.4]


@pytest.mark.filterwarnings("error:Glyph")
def test_names_stay_text_and_the_page_needs_no_other_file(tmp_path):
    name, label = "=1+1/../$\\x$", "<script>alert(1)</script>"
    X = np.random.default_rng(0).normal(size=(40, 1))
    result = study({name: GaussianNB()}, X, np.where(X[:, 0] > 0, label, "低"), trials=2)
    page = save_study(result, tmp_path / "new" / "folder").read_text(encoding="utf-8")
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert "No learner is clearly better" not in page
    assert page.count("src=") == page.count('src="data:image/png') == 3
    assert {path.parent.name for path in tmp_path.rglob("*.*")} == {"folder"}
    summary = pd.read_csv(tmp_path / "new" / "folder" / "summary.csv")
    assert summary["learner"].tolist() == [f"'{name}", "majority"]
    assert summary["aurc"].tolist() == pytest.approx(result.summary["aurc"].tolist(), abs=1e-6)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    x = np.random.default_rng(0).integers(10, size=60)
    days = pd.date_range("2020-01-01", periods=60)
    frame = pd.DataFrame({"x": x, "site": list("abc") * 20, "day": days, "ill": np.where(x > 6, "yes", "no")})
    frame.to_csv("summary.csv", index=False)
    return lambda words: CliRunner().invoke(
        main, f"study summary.csv -t ill --jobs 1 {words}".split(), catch_exceptions=False
    )


def test_the_command_runs_every_learner(run):
    result = run("--trials 2 --members 3")
    names = [line.split()[0] for line in result.stdout.splitlines()[2:]]
    assert " ".join(names) == "hydra foil scorecard ensemble vote id3 bayes backprop majority"


def test_the_command_writes_its_folder(run):
    Path("out").mkdir()
    Path("out/threshold-2-bayes.png").write_bytes(b"of an earlier study")
    assert run("--learners Vote --members 3 --folds 2 -o out").exit_code == 0
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "classes.png", "coverage.png", "curves.csv", "report.html", "summary.csv", "threshold-1-vote.png",
    ]  # fmt: skip
    assert set(pd.read_csv("out/curves.csv")["threshold"]) <= {2, 3}


@pytest.mark.parametrize(
    "words, method",
    [
        ("--group site --leave-one-out", "leave-one-out over groups"),
        ("--time day --folds 2", "2 splits in time order"),
    ],
)
def test_the_command_splits_by_a_column(run, words, method):
    assert method in run(f"--learners bayes {words}").stdout


@pytest.mark.parametrize(
    "words, message",
    [
        ("--learners hidra", "Did you mean 'hydra'"),
        ("--learners bayes --max-rules 2", "--max-rules does not apply"),
        ("--folds 3 --trials 2", "--folds does not go with --trials"),
        ("--time site", "must be numbers, or dates"),
        ("--group sight", "no column 'sight'"),
        ("-o .", "is also an input"),
        ("-o summary.csv/inside", "is a file"),
    ],
)
def test_mistakes_get_one_message(run, words, message):
    result = run(words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_slides_example(shared_data, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RULELEARN_DATA", str(shared_data))
    monkeypatch.setattr(sys, "argv", ["slides.py", "--quick", "-o", str(tmp_path)])
    runpy.run_path(Path(__file__).parents[2] / "examples" / "slides.py", run_name="__main__")
    summary = pd.read_csv(tmp_path / "promoters" / "summary.csv", index_col="learner")
    assert summary.loc["FOCL voting", "accuracy"] > summary.loc["majority", "accuracy"] + 0.15
    assert "| 11 or more |" in capsys.readouterr().out
