"""An analysis as one printable page that needs no other file."""

import re
from collections import defaultdict
from collections.abc import Sequence

from rulelearn.diabetes.findings import Analysis
from rulelearn.diabetes.log import Problem
from rulelearn.diabetes.reporting import sentences
from rulelearn.diabetes.reporting.overview import overview
from rulelearn.diabetes.reporting.plots import profile_plot, trust_plot
from rulelearn.diabetes.reporting.rule_words import RuleWords
from rulelearn.pages.rendering import render
from rulelearn.reports.figures import data_uri, png

TITLE = "When does my glucose run high or low?"


def report_page(analysis: Analysis, title: str = TITLE) -> str:
    facts = overview(analysis.log, analysis.unit)
    return render(
        "diabetes.html",
        title=title,
        analysis=analysis,
        facts=facts,
        say=sentences,
        words_for=RuleWords,
        profile=data_uri(png(profile_plot(facts.glucose, analysis.unit, analysis.log.from_sensor))),
        sections=[
            (each, data_uri(png(trust_plot(each.trial))))
            for each in analysis.findings
            if each.trial and each.evidence
        ],
        left_out=_lines_by_reason(analysis.log.problems),
    )


def _lines_by_reason(problems: Sequence[Problem]) -> dict[str, list[int]]:
    """File names stay off the page, as exports are often named after the person."""
    lines = defaultdict(list)
    for problem in problems:
        lines[re.sub(r" (['\"]).*\1", "", problem.reason)].append(problem.line)
    return lines
