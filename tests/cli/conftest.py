import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from rulelearn.cli import main


def make_loans(n_rows, seed):
    """Refused with a high debt, or in branch 01 with a low income. `id` runs in step with the decision."""
    rng = np.random.default_rng(seed)
    loans = pd.DataFrame(
        {
            "income": rng.integers(10, 100, n_rows),
            "debt": rng.uniform(0, 1, n_rows).round(3),
            "branch": rng.choice(["01", "02", "10"], n_rows),
            "size": rng.choice(["small", "medium", "big"], n_rows),
        }
    )
    refused = (loans.debt >= 0.7) | ((loans.branch == "01") & (loans.income < 50))
    loans["decision"] = np.where(refused ^ (rng.random(n_rows) < 0.04), "refuse", "grant")
    return loans.sort_values("decision").assign(id=range(n_rows)).sample(frac=1, random_state=7)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_loans(600, seed=0).to_csv("loans.csv", index=False)
    make_loans(900, seed=1).to_csv("fresh.csv", index=False)
    return tmp_path


@pytest.fixture
def run(folder):
    def run(line, *more, status=0, stdin=None):
        result = CliRunner().invoke(main, [*line.split(), *more], input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def model(run):
    run("learn loans.csv -t decision -o model.rules")
    return "model.rules"
