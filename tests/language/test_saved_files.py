"""Files saved in format 1, which every later release must open and follow. Never regenerate them.

The rules are hand-made and the rows are simulated. The certificate's figures are made up.
"""

from pathlib import Path

import pandas as pd
import pytest

from rulelearn import Background, load_rules
from rulelearn.rules.labelling import has_seen

pytestmark = pytest.mark.filterwarnings("error")  # a changed checksum shows as a warning
SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("name", ["first", "strongest", "tree", "ensemble"])
def test_a_saved_model_decides_as_it_did_and_knows_its_rows(name):
    model, X = load_rules(SAVED / f"{name}.rules"), pd.read_csv(SAVED / "simulated.csv")
    then, now = pd.read_csv(SAVED / "decisions.csv").query("model == @name"), model.decide(X[:12])
    assert now["prediction"].fillna("").tolist() == then["prediction"].fillna("").tolist()
    assert now["confidence"].tolist() == pytest.approx(then["confidence"].tolist(), abs=1e-6)
    assert now["rule"].fillna(0).tolist() == then["rule"].fillna(0).tolist()
    assert has_seen(model, X[:50], X["advice"][:50])


def test_a_saved_certificate_holds():
    assert load_rules(SAVED / "strongest.rules").certificate.min_accuracy == 0.8


def test_a_saved_relational_model_decides_as_it_did():
    facts = Background({"parent": [("u", "v"), ("v", "w"), ("w", "x")]})
    pairs = pd.DataFrame({"A": [*"uuux"], "B": [*"vwxu"]})
    assert load_rules(SAVED / "relational.rules").predict(pairs, facts).tolist() == [False, True, True, False]
