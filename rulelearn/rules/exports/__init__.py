"""A model for people to read, and for other systems to run."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from rulelearn.errors import InputError, suggestion

if TYPE_CHECKING:
    from rulelearn.rules.exports.glossary import GlossarySource
    from rulelearn.rules.rule_set import RuleSet

FORMATS = ("rules", "english", "markdown", "html", "prolog", "sql")


def export(rule_set: RuleSet, format: str, glossary: GlossarySource = None) -> str:
    """The model in one of FORMATS. The glossary serves the three that are written for people."""
    if format not in FORMATS:
        hint = suggestion(format, FORMATS)
        raise InputError(f"format must be one of {', '.join(FORMATS)}, not {format!r}.{hint}")
    if format == "rules":
        return str(rule_set)
    # A writer is imported when it is asked for, so that none waits for another's libraries.
    if format in ("prolog", "sql"):
        return getattr(import_module(f"{__name__}.{format}"), format)(rule_set)
    documents = import_module(f"{__name__}.documents")
    return getattr(documents, format)(documents.Sheet(rule_set, glossary))
