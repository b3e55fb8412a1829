"""The search for rules."""
