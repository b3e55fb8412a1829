import warnings

import pandas as pd
import pytest

from rulelearn import FoilClassifier, RuleLearnWarning

WHOLE = [str(number) for number in range(30)]


def fit(values):
    X = pd.DataFrame({"dose": values, "flag": [True, False] * 15})
    FoilClassifier().fit(X, X.flag)


@pytest.mark.parametrize(
    "values, named",
    [([*range(29), "unknown"], "unknown"), ([*WHOLE[1:], "n/a"], "n/a"), ([*WHOLE[1:], "2.5"], "2.5")],
)
def test_numbers_that_are_text_are_named(values, named):
    with pytest.warns(RuleLearnWarning, match=f"'dose' looks like numbers, but holds the text '{named}'"):
        fit(values)


@pytest.mark.parametrize(
    "values", [WHOLE, [f"c{text}" for text in WHOLE], pd.Categorical([*WHOLE[1:], "n/a"])]
)
def test_codes_pass_without_a_word(values):
    with warnings.catch_warnings(record=True, action="always") as said:
        fit(values)
    assert not said
