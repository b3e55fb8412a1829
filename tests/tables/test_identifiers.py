import numpy as np
import pandas as pd
import pytest

from rulelearn.data.tables.identifiers import identifier_columns
from rulelearn.data.tables.table import Table

DISTINCT = np.random.default_rng(0).permutation(1000)[:30]


@pytest.mark.parametrize(
    "name, values, identifies",
    [
        ("patientId", DISTINCT % 5, True),
        ("Case No", DISTINCT, True),
        ("Unnamed: 0", DISTINCT, True),
        ("n", range(1, 31), True),
        ("name", [f"p{number}" for number in DISTINCT], True),
        ("income", DISTINCT, False),
        ("uric acid", DISTINCT, False),
        ("mass index", DISTINCT / 7, False),
        ("phone number", DISTINCT % 2, False),
        ("ward", ["east", "west"] * 15, False),
    ],
)
def test_an_identifier_is_told_from_a_measurement(name, values, identifies):
    table = Table(pd.DataFrame({name: values, "age": DISTINCT % 7}))
    assert identifier_columns(table) == [name] * identifies
