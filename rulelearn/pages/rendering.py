"""Filling in the templates. Whatever is passed to one stays text."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from rulelearn.pages.wording import counted, percent


def render(template: str, /, **context: Any) -> str:
    """The HTML of a file in `templates/`. A page extends "base.html" and is given a `title`."""
    return _environment().get_template(template).render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("rulelearn.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(percent=percent, counted=counted)
    return environment
