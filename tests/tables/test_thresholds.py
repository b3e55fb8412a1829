import math

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rulelearn.data.tables.thresholds import shortest_threshold


@pytest.mark.parametrize(
    ("below", "above", "expected"),
    [
        (130, 131, 131),
        (0, 1, 1),
        (0, 1.6, 1),
        (-1.6, -0.1, -1),
        (0, 1000, 500),
        (980, 1500, 1000),
        (125, 139, 130),
        (5013, 5178, 5100),
        (0.1234, 0.1251, 0.124),
        (-3, 2, 0),
        (1.25e-9, 1.31e-9, 1.3e-9),
        (5, math.inf, 8),
        (-math.inf, -5, -8),
    ],
)
def test_the_threshold_is_the_shortest_decimal_in_the_gap(below, above, expected):
    assert repr(shortest_threshold(below, above)) == repr(expected)


@settings(max_examples=300)
@given(st.floats(allow_nan=False), st.floats(allow_nan=False), st.booleans())
def test_the_threshold_splits_any_two_floats(first, second, adjacent):
    below, above = sorted([first, math.nextafter(first, math.inf) if adjacent else second])
    assume(below < above)
    assert below < shortest_threshold(below, above) <= above
