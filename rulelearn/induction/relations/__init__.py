"""The search for clauses over relations."""
