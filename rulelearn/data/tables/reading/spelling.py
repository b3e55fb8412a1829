"""Different spellings of one category: `Yes`, `yes` and `yes `."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from rulelearn.errors import InputError, suggestion, warn

_ZERO_FRACTION = re.compile(r"^(-?\d+)[.,]0+$")
_SHORT_WORDS = {"y", "n", "no", "m", "f", "t", "ok"}
_RARE = 0.1
# Byte-order mark, zero-width space, word joiner, soft hyphen and the two direction marks.
_INVISIBLE = "\ufeff\u200b\u2060\u00ad\u200e\u200f"


def visible(text: str) -> str:
    """The text without the invisible characters that come with pasting and with joining files."""
    if not text.isascii():
        for character in _INVISIBLE:
            text = text.replace(character, "")
    return text


def spelling_key(text: str) -> str:
    """What is left without letter case, spacing, a closing full stop and the ".0" of a whole number."""
    folded = " ".join(unicodedata.normalize("NFKC", visible(text)).casefold().split())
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
    keys = {
        text: spelling_key(text) for text in sorted(counts, key=lambda text: (counts[text], -len(text), text))
    }
    commonest = {key: text for text, key in keys.items()}
    usual = {text: commonest[key] for text, key in keys.items()}
    apart = []
    if _is_coded(commonest):
        apart = [text for text in counts if counts[text] > max(1, _RARE * counts[usual[text]])]
    return _respelt(name, {text: _plain(usual[text]) for text in counts}, apart)


def known_spellings(name: str, texts: Sequence[str], known: Iterable[str]) -> list[str]:
    """Each text as a model or an order spells it, whatever else is in the column."""
    exact = dict.fromkeys(known)
    by_key = {spelling_key(text): text for text in exact}
    usual = {text: text if text in exact else by_key.get(spelling_key(text), _plain(text)) for text in texts}
    return _respelt(name, usual, texts if _is_coded(by_key) else ())


def known_codes(name: str, texts: Sequence[str], known: Iterable[str]) -> list[str]:
    """Each text, or the known code that it is but for leading zeros, which spreadsheets drop."""
    codes = defaultdict(list)
    for code in filter(str.isdecimal, dict.fromkeys(known)):
        codes[code.lstrip("0")].append(code)
    present = dict.fromkeys(texts) if codes else {}
    alike = {text: codes.get(text.lstrip("0"), []) for text in present if text.isdecimal()}
    odd = {text: found for text, found in alike.items() if found and text not in found}
    # A file that has both 1 and 01 may mean two things by them.
    clear = {text: found[0] for text, found in odd.items() if len(found) == 1 and found[0] not in present}
    if clear:
        warn(f"In column {name!r}, {_changes(clear)}: they differ only in leading zeros.")
    if doubtful := next((text for text in odd if text not in clear), None):
        warn(
            f"In column {name!r}, {doubtful!r} was not read as {' or '.join(map(repr, odd[doubtful]))}, "
            "since codes there differ by leading zeros alone. If some zeros were lost, restore them."
        )
    return [clear.get(text, text) for text in texts]


def _changes(new: Mapping[str, str]) -> str:
    first = next(iter(new))
    return f"{first!r} was read as {new[first]!r}" + f", and {len(new) - 1} more likewise" * (len(new) > 1)


def _respelt(name: str, usual: Mapping[str, str], apart: Iterable[str]) -> list[str]:
    """Each text's usual spelling, but for those that stay apart, with a word on what differs."""
    apart = set(apart)
    odd = [text for text, new in usual.items() if new not in (text, _plain(text), "True", "False")]
    if merged := {text: usual[text] for text in odd if text not in apart}:
        warn(f"In column {name!r}, {_changes(merged)}. --keep-case keeps them apart.")
    if kept := [text for text in odd if text in apart]:
        warn(f"In column {name!r}, {kept[0]!r} is not {usual[kept[0]]!r}: case can matter in short codes.")
    return [text if text in kept else new for text, new in usual.items()] if kept else list(usual.values())


def _is_coded(keys: Iterable[str]) -> bool:
    """Whether these are codes of one or two letters, in which case can matter, as in `Aa` and `AA`."""
    keys = set(keys)
    return all(len(key) <= 2 and key.isalpha() for key in keys) and not keys <= _SHORT_WORDS


def _plain(text: str) -> str:
    """The text without the differences that no reader sees."""
    composed = unicodedata.normalize("NFC", visible(text))
    return _ZERO_FRACTION.sub(r"\1", composed.replace("\N{NO-BREAK SPACE}", " "))
