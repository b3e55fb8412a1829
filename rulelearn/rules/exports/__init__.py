"""A model for people to read, and for other systems to run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulelearn.errors import InputError, suggestion

if TYPE_CHECKING:
    from rulelearn.rules.exports.glossary import GlossarySource
    from rulelearn.rules.rule_set import RuleSet

FORMATS = ("rules", "english", "markdown", "html", "prolog", "sql")


def export(rule_set: RuleSet, format: str, glossary: GlossarySource = None) -> str:
    """The model in one of FORMATS. The glossary serves the three that are written for people."""
    # Imported here, so that the command line can list the formats without loading pandas.
    from rulelearn.rules.exports.documents import english, html, markdown
    from rulelearn.rules.exports.prolog import prolog
    from rulelearn.rules.exports.sheet import Sheet
    from rulelearn.rules.exports.sql import sql

    if for_programs := {"rules": str, "prolog": prolog, "sql": sql}.get(format):
        return for_programs(rule_set)
    if for_people := {"english": english, "markdown": markdown, "html": html}.get(format):
        return for_people(Sheet(rule_set, glossary))
    raise InputError(
        f"format must be one of {', '.join(FORMATS)}, not {format!r}.{suggestion(format, FORMATS)}"
    )
