"""The search space of tests on the columns of a table."""
