"""Every error and warning that rulelearn raises on purpose."""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class RuleLearnError(Exception):
    """Root of every error raised on purpose."""


class InputError(RuleLearnError, ValueError):
    """A file, table or setting that cannot be used. The message says where and what to do."""


class LimitError(InputError):
    """Input past a stated limit."""


class RuleLearnWarning(UserWarning):
    """Something the user should know about a result that is still valid."""


def warn(message: str) -> None:
    warnings.warn(message, RuleLearnWarning, stacklevel=3)


def suggestion(name: object, known: Iterable[object]) -> str:
    """The sentence " Did you mean 'x'?" for the nearest known name, or nothing if none is near."""
    by_folded = {str(option).casefold(): option for option in known}
    nearest = get_close_matches(str(name).casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def not_a_class(setting: str, label: object, classes: Iterable[object]) -> InputError:
    return InputError(f"{setting} names {label!r}, which is not a class.{suggestion(label, classes)}")
