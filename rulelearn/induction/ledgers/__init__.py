"""Accounts of what a model still gets wrong, one for each way in which rules decide."""
