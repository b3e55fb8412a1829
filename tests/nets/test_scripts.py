import os
import subprocess
import sys
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]


def run(script, data, output, *options):
    command = [sys.executable, ROOT / script, "-o", output, *options]
    done = subprocess.run(
        command, env={**os.environ, "RULELEARN_DATA": str(data)}, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_papers_tables_and_figure(shared_data, tmp_path):
    printed = run("examples/monotonic_net.py", shared_data, tmp_path, "--quick").stdout
    errors = pd.read_csv(tmp_path / "credit.csv").query("step == 0").groupby("method")["test"].mean()
    assert errors[["linear", "net, hints", "HYDRA", "FOIL", "ID3"]].between(15, 33).all()
    assert f"| {errors['net, hints']:.1f} ± " in printed
    assert "| Liver: mean squared error |" in printed
    assert (tmp_path / "overfitting.png").read_bytes().startswith(b"\x89PNG")


def test_the_effect_of_hints_on_rules(shared_data, tmp_path):
    assert "| Pima |" in run("examples/monotonic_rules.py", shared_data, tmp_path, "--quick").stdout
    assert pd.read_csv(tmp_path / "pima-rules.csv")["accuracy"].between(65, 85).all()


def test_the_benchmark_runs_five_folds_and_skips_an_absent_peer(shared_data, tmp_path):
    options = "--parts tables scale --tables vote --learners foil forest c5.0 --rscript absent"
    done = run("benchmarks/run.py", shared_data, tmp_path, *options.split(), "--shrink=100", "--repeats=1")
    assert "Skipping c5.0" in done.stderr
    assert "| 10,000 | 4 |" in done.stdout
    accuracy = pd.read_csv(tmp_path / "tables.csv").groupby("learner")["accuracy"].agg(["mean", "size"])
    assert accuracy["size"].to_dict() == {"foil": 5, "forest": 5}
    assert accuracy["mean"].between(93, 98).all()
    assert (tmp_path / "accuracy-size.png").exists()
