"""Immutable terms, literals and clauses, and their syntax."""
