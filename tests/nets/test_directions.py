import numpy as np
import pandas as pd
import pytest

from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError
from rulelearn.learners.directions import column_directions

TABLE = Table(
    pd.DataFrame(
        {
            "income": [1.0],
            "grade": pd.Categorical(["b"], ["a", "b"], ordered=True),
            "owner": [True],
            "town": ["Ely"],
            "born": pd.to_datetime(["2000-01-01"]),
        }
    )
)


@pytest.mark.parametrize(
    "setting",
    [
        {"owner": 1, "grade": -1, "income": 1, "town": 0},
        {0: 1, np.int64(1): -1, "owner": 1.0},
        [1, -1, 1, 0, 0],
        np.array([1, -1, 1, 0, 0]),
        pd.Series([1, -1, 1, 0, 0]),
        pd.Series({"grade": -1, "income": 1, "owner": 1}),
    ],
)
def test_every_spelling_gives_directions_by_name_in_column_order(setting):
    assert list(column_directions(setting, TABLE).items()) == [("income", 1), ("grade", -1), ("owner", 1)]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"Income": 1}, "not a column. Did you mean 'income'"),
        ({5: 1}, "positions 0 to 4"),
        ({-1: 1}, "positions 0 to 4"),
        ({"income": 2}, "Use 1 for increasing"),
        ({"income": "up"}, "Use 1 for increasing"),
        ({"income": False}, "Use 1 for increasing"),
        ({"income": 1, 0: -1}, "two different directions"),
        ({"town": 1}, "categories with no order"),
        ({"born": 1}, "holds dates"),
        ([1, 0], "2 entries but X has 5 columns"),
        ("income", "must be a dict"),
        (1, "must be a dict"),
    ],
)
def test_a_mistake_is_explained(setting, message):
    with pytest.raises(InputError, match=message):
        column_directions(setting, TABLE)
