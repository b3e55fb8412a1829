"""Relations: facts, modes, joins and task formats."""
