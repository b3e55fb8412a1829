"""A sheet laid out as plain text, as Markdown and as a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from rulelearn.pages.rendering import render
from rulelearn.pages.wording import percent
from rulelearn.rules.exports.lines import Line
from rulelearn.rules.exports.sentences import clauses
from rulelearn.rules.exports.sheet import Sheet, Twig
from rulelearn.rules.rule_set import RuleSet

_WIDTH = 100
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]|~#$]")
_TABLE_HEAD = ("| Rule | What it says | Covers | How often it is right |", "|--:|---|--:|---|")


def english(sheet: Sheet) -> str:
    blocks = [
        [sheet.title, sheet.summary],
        sheet.cautions,
        _titled("How the answer is reached", sheet.procedure),
    ]
    blocks.append(_titled("The tree", list(map(_outline, sheet.tree))))
    for section in sheet.sections:
        blocks.append(_titled(section.title, [section.introduction]))
        blocks += [list(_paragraph(line, sheet.has_counts)) for line in section.lines]
    return _joined([*blocks, _titled("Definitions", sheet.definitions), _titled("Notes", sheet.notes)])


def markdown(sheet: Sheet) -> str:
    blocks = [
        [f"# {_escaped(sheet.title)}"],
        [_escaped(sheet.summary)],
        [f"> {text}" for text in sheet.cautions],
    ]
    blocks += _bullets("How the answer is reached", sheet.procedure)
    twigs = ["  " * (len(twig.continues) - 1) + f"- {_escaped(_twig_text(twig))}" for twig in sheet.tree]
    blocks += [["## The tree"], twigs] if twigs else []
    for title, introduction, lines in sheet.sections:
        blocks += [
            [f"## {title}"],
            [_escaped(introduction)],
            [*_TABLE_HEAD, *map(_row, lines)] if lines else [],
        ]
    return _joined(blocks + _bullets("Definitions", sheet.definitions) + _bullets("Notes", sheet.notes))


def html(sheet: Sheet) -> str:
    """One page that needs no other file."""
    return render("rules_page.html", title=sheet.title, sheet=sheet)


def notebook_html(rule_set: RuleSet) -> str:
    """The page's content as a fragment, whose style reaches nothing around it."""
    return render("rules_cell.html", sheet=Sheet(rule_set))


def _joined(blocks: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks if any(block)) + "\n"


def _titled(title: str, lines: Sequence[str]) -> list[str]:
    return [title, "-" * len(title), *lines] if lines else []


def _paragraph(line: Line, with_evidence: bool) -> Iterator[str]:
    """The rule as a sentence that breaks only between conditions, then its evidence."""
    text = f"{f'{line.number}.' if line.number else '':<3} {line.conclusion}"
    for clause in clauses(line.conditions):
        if len(text) + len(clause) >= _WIDTH:
            yield text
            text = "   "
        text += " " + clause
    yield text + "."
    notes = [line.evidence * with_evidence, line.instead, " ".join(line.remarks)]
    yield from ("    " + note for note in notes if note)


def _outline(twig: Twig) -> str:
    *above, has_sibling = twig.continues
    stem = "".join("|   " if continues else "    " for continues in above)
    return f"{stem}{'|-- ' if has_sibling else '`-- '}{_twig_text(twig)}"


def _twig_text(twig: Twig) -> str:
    if (leaf := twig.leaf) is None:
        return f"If {twig.condition}:"
    return f"If {twig.condition}, the answer is {leaf.answer} (rule {leaf.number}). {leaf.instead}".rstrip()


def _bullets(title: str, items: Sequence[str]) -> list[list[str]]:
    return [[f"## {title}"], [f"- {_escaped(item)}" for item in items]] if items else []


def _row(line: Line) -> str:
    sentence = f"**{_escaped(line.conclusion)}** {_escaped(' '.join(clauses(line.conditions)))}."
    share = percent(line.tally.coverage) if line.tally and line.tally.coverage is not None else ""
    record = _escaped(" ".join(filter(None, [line.evidence, line.instead, *line.remarks])))
    return f"| {line.number or ''} | {sentence} | {share} | {record} |"


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", escape(text, quote=False))
