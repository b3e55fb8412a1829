"""Different spellings of one category: `Yes`, `yes` and `yes `."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from rulelearn.errors import InputError, suggestion, warn

_ZERO_FRACTION = re.compile(r"^(-?\d+)[.,]0+$")
_SHORT_WORDS = {"y", "n", "no", "m", "f", "t", "ok"}
_RARE = 0.1


def spelling_key(text: str) -> str:
    """What is left without letter case, spacing, a closing full stop and the ".0" of a whole number."""
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return _plain(folded.removesuffix(".") or folded)


def find_spelling(text: str, known: Collection[str]) -> str | None:
    """The text if it is known or, failing that, the only known one that differs just in spelling."""
    if text in known:
        return text
    alike = [other for other in known if spelling_key(other) == spelling_key(text)]
    return alike[0] if len(alike) == 1 else None


def spelt_as_in(text: str, known: Collection[str], complaint: str, advice: str = "") -> str:
    """As `find_spelling`, with an error that follows the complaint with the nearest choice, or with all."""
    if (found := find_spelling(text, known)) is not None:
        return found
    listed = ", ".join([*known][:20]) + (", ..." if len(known) > 20 else ".")
    raise InputError(
        f"{complaint} {text!r}.{suggestion(text, known) or f' The choices are: {listed}'}{advice}"
    )


def commonest_spellings(name: str, counts: Mapping[str, int]) -> list[str]:
    """For each text, the most frequent way in which the column writes it."""
    groups = defaultdict(list)
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        groups[spelling_key(text)].append(text)
    chosen = {}
    is_coded = _is_coded(groups)
    for usual, *others in groups.values():
        chosen[usual] = _plain(usual)
        for text in others:
            is_distinct = is_coded and counts[text] > max(1, _RARE * counts[usual])
            chosen[text] = text if is_distinct else chosen[usual]
    _report(name, {text: chosen[text] for text in counts if chosen[text] not in (text, _plain(text))})
    return [chosen[text] for text in counts]


def known_spellings(name: str, texts: Sequence[str], known: Iterable[str]) -> list[str]:
    """Each text as a model or an order spells it, whatever else is in the column."""
    exact = dict.fromkeys(known)
    by_key = {spelling_key(text): text for text in exact}
    if _is_coded(by_key):
        return [text if text in exact else _plain(text) for text in texts]
    chosen = [text if text in exact else by_key.get(spelling_key(text), _plain(text)) for text in texts]
    _report(
        name, {text: new for text, new in zip(texts, chosen, strict=True) if new not in (text, _plain(text))}
    )
    return chosen


def _is_coded(keys: Iterable[str]) -> bool:
    """Whether these are codes of one or two letters, in which case can matter, as in `Aa` and `AA`."""
    keys = set(keys)
    return all(len(key) <= 2 and key.isalpha() for key in keys) and not keys <= _SHORT_WORDS


def _plain(text: str) -> str:
    """The text without the differences that no reader sees."""
    return _ZERO_FRACTION.sub(r"\1", unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " "))


def _report(name: str, respelt: Mapping[str, str]) -> None:
    for text, usual in [pair for pair in respelt.items() if pair[1] not in ("True", "False")][:1]:
        more = f", and {len(respelt) - 1} more likewise" if len(respelt) > 1 else ""
        warn(f"In column {name!r}, {text!r} was read as {usual!r}{more}. --keep-case keeps them apart.")
