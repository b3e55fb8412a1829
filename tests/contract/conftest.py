from functools import cache

import pytest
from contract.roster import make, mixed_table, target_for


@pytest.fixture(scope="session")
def fitted():
    """Each estimator, fitted once on the mixed table."""
    X, y = mixed_table()
    return cache(lambda name: make(name).fit(X, target_for(name, y)))


@pytest.fixture(scope="session")
def new_rows():
    return mixed_table(60, seed=1)[0]
