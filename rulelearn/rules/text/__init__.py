"""The parts of the rule file's reader and printer."""
