"""An analysis as text for a terminal."""

from collections.abc import Iterator
from textwrap import fill

from rulelearn.diabetes.findings import Analysis, Finding, RuleEvidence
from rulelearn.diabetes.reporting import sentences
from rulelearn.diabetes.reporting.overview import overview
from rulelearn.diabetes.reporting.rule_words import RuleWords
from rulelearn.diabetes.scoring import Trial
from rulelearn.pages.wording import counted, listed, percent

_WIDTH = 96


def report_text(analysis: Analysis) -> str:
    verdicts = [
        wrapped(f"{topic}: {verdict}") for topic, verdict, _ in sentences.headlines(analysis.findings)
    ]
    sections = [
        "\n".join(_section(each, each.trial)) for each in analysis.findings if each.trial and each.evidence
    ]
    return "\n\n".join(["\n".join(verdicts), "\n".join(_summary(analysis)), *sections, sentences.CAUTION])


def wrapped(text: str, indent: int = 0, hang: int = 2) -> str:
    return fill(text, _WIDTH, initial_indent=" " * indent, subsequent_indent=" " * (indent + hang))


def _summary(analysis: Analysis) -> Iterator[str]:
    log, facts = analysis.log, overview(analysis.log, analysis.unit)
    readings = f"{counted(len(facts.glucose), 'reading')} on {counted(facts.days, 'day')}"
    yield wrapped(f"{readings}, {sentences.period(facts.glucose.index)} ({listed(log.formats)}).")
    low, in_range, high = (percent(band.share) for band in facts.bands)
    yield wrapped(
        f"Average {analysis.unit.amount(facts.mean)}. In range ({facts.bands[1].limits}): "
        f"{in_range} of {facts.shares_of}; low {low}, high {high}."
    )
    yield from map(wrapped, [*facts.peaks, *log.notes])


def _section(finding: Finding, trial: Trial) -> Iterator[str]:
    heading = sentences.heading(finding.question)
    yield f"{heading}\n{'-' * len(heading)}"
    yield wrapped(sentences.method(finding, trial), hang=0)
    wording = RuleWords(finding.question, trial.rules)
    for evidence in finding.evidence:
        yield ""
        yield from _rule(evidence, wording, finding)
    yield from (f"\n{wrapped(term, 4, 0)}" for term in wording.terms(finding.evidence))
    yield "\nAccuracy on the days checked:"
    yield from (f"  {share:>6}  {name}" for name, _, share in sentences.accuracies(trial))
    yield wrapped(sentences.precision_and_recall(trial), hang=0)


def _rule(evidence: RuleEvidence, wording: RuleWords, finding: Finding) -> Iterator[str]:
    question = finding.question
    yield wrapped(f"{evidence.rule.number:>2}. {wording.sentence(evidence.rule)}", hang=4)
    if evidence.learned:
        yield wrapped(f"Learned: {sentences.record_sentence(evidence.learned, question)}.", 4, 9)
    checked = sentences.record_sentence(evidence.checked, question)
    rate = f", against {sentences.overall_rate(evidence, question)}" if evidence.checked.rows else ""
    yield wrapped(f"Checked: {checked}{rate}. {evidence.verdict.capitalize()}.", 4, 9)
