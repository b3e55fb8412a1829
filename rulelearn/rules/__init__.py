"""A model as a value: matching, deciding, text and exports."""
