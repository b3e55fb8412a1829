"""Whole models for people: text, Markdown, HTML and the table of rules."""

import re
import subprocess
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from exports.generated_models import KINDS, random_models

import rulelearn as rl
from rulelearn.data.tables.table import Table
from rulelearn.rules.exports.branches import branches
from rulelearn.rules.matching import TableMatcher
from rulelearn.rules.parts import Abstention, Pool

LIST = """
@classes no, yes
@default no [covered = 50, correct = 45]
@evidence training: no = 60, yes = 40
yes if age >= 60 [covered = 30, correct = 27]
yes if debt > 5 [covered = 20, correct = 8]
"""
ENSEMBLE = """
@classes no, yes
@ensemble vote
@abstain below 2
@member 1
@default no
yes if age >= 60 & job in {a, b}
@member 2
@default no
yes if debt > 5
yes if job in {b, a} & age >= 60
"""


def page(rule_set):
    return BeautifulSoup(rule_set.export("html"), "html.parser")


@pytest.mark.parametrize("format", ["english", "markdown"])
def test_the_sheet_gives_evidence_and_procedure(format):
    text = rl.parse_rules(LIST).export(format)
    assert "Right in 27 of 30 training cases (90%, likely 74% to 97%); 40% of all cases are yes." in text
    assert "Right in 45 of 50 training cases" in text
    assert "The first one that applies gives the answer." in text
    assert "If no rule applies, the answer is no." in text
    assert "never abstains" in text


def test_held_out_counts_are_called_so():
    text = rl.parse_rules(LIST.replace("training", "held-out")).export("english")
    assert "27 of 30 held-out cases" in text and "training" not in text


@pytest.mark.filterwarnings("ignore::rulelearn.errors.RuleLearnWarning")
@pytest.mark.parametrize("format", ["english", "markdown", "html"])
def test_an_edited_rules_counts_are_not_shown(format):
    edited = rl.parse_rules(str(rl.parse_rules(LIST)).replace("age >= 60", "age >= 65"))
    text = edited.export(format)
    assert "27 of 30" not in text and "8 of 20" in text
    assert "counts of rule 1 out of date" in text
    assert edited.to_frame()["precision"].isna().tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A if x > 1\nB if x < 0", "If no rule applies, there is no answer."),
        (LIST + "no if x > 1 [fixed]", "Fixed policy comes first (rule 3)"),
        ("@abstain below 0.8" + LIST, "unless the estimated chance of being right is at least 80%."),
        ("@abstain always" + LIST, "on every case that no fixed rule decides"),
        (
            "@abstain below 1.0986123\nA if x > 1 [LS = 4]\nB if x < 0 [LS = 2]",
            "is at least 3 times the next",
        ),
        ("@combine sum\n@abstain below 2\nA if x > 1 [points = 4]", "leads by at least 2 points"),
        ("@priors A = 0.25, B = 0.75\nA if x > 1 [LS = 4]\nB if x < 0 [LS = 2]", "Score 1.5 (strength 2)."),
        (ENSEMBLE, "unless at least 2 of the 2 members agree"),
        (ENSEMBLE, "In 2 of the 2 members, as rules 1 and 3."),
    ],
)
def test_the_sheet_says_how_it_decides(text, words):
    assert words in rl.parse_rules(text).export("english")


def test_rules_whose_answer_is_withheld_are_marked():
    def marks(abstention):
        rows = page(rl.parse_rules(LIST).abstaining(abstention)).select("tbody tr")
        return ["".join(mark.text for mark in row.select(".instead")) for row in rows]

    assert marks(Abstention(0.8)) == ["", "The model abstains here.", ""]
    costs = Abstention(costs=((0, 1), (20, 0)), referral_cost=5)
    assert marks(costs) == ["", "", "Given the costs, the model answers yes here."]


def test_bars_show_coverage_and_precision():
    fills = page(rl.parse_rules(LIST)).select("tbody tr")[0].select(".fill")
    assert [fill["style"] for fill in fills] == ["width: 30.0%", "width: 90.0%"]


def test_the_page_prints_on_one_sheet_of_a4(chromium, tmp_path):
    (tmp_path / "page.html").write_text(rl.parse_rules(LIST).export("html"), "utf-8")
    options = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={tmp_path}"]
    printing = [f"--print-to-pdf={tmp_path / 'page.pdf'}", (tmp_path / "page.html").as_uri()]
    subprocess.run([chromium, *options, *printing], capture_output=True, check=True, timeout=120)
    (size,) = re.findall(rb"/MediaBox \[0 0 (\S+) (\S+)\]", (tmp_path / "page.pdf").read_bytes())
    assert [float(points) * 25.4 / 72 for points in size] == pytest.approx([210, 297], abs=0.5)


def test_the_frame_has_a_row_for_each_rule():
    first = rl.parse_rules(LIST).to_frame().iloc[0]
    assert first[["rule", "class", "conditions", "evidence"]].tolist() == [1, "yes", "age >= 60", "training"]
    assert first[["covered", "correct", "coverage", "precision", "base_rate"]].tolist() == [
        30,
        27,
        0.3,
        0.9,
        0.4,
    ]
    shares = rl.parse_rules(ENSEMBLE).to_frame()[["member", "shared_by"]]
    assert shares.to_numpy().tolist() == [[1, 2], [2, 1], [2, 2]]


@pytest.mark.parametrize(("combine", "pool"), [kind for kind in KINDS if kind[1] is not Pool.LIKELIHOOD])
def test_awkward_names_stay_text(combine, pool):
    for rule_set in random_models(combine, pool, 3):
        for html in (rule_set.export("html"), rule_set._repr_html_()):
            assert "<script" not in html and "Rules for &lt;script&gt;" in html
        markdown = rule_set.export("markdown")
        assert "<" not in markdown
        rows = [line for line in markdown.splitlines() if line.startswith("|")]
        assert all(len(re.findall(r"(?<!\\)\|", row)) == 5 for row in rows)
        assert "a\nb" not in rule_set.export("english")


def test_markdown_signs_are_escaped():
    assert r'"\[a\](b) \| \*c\*"' in rl.parse_rules("A if x = '[a](b) | *c*'").export("markdown")


def test_a_notebook_gets_a_fragment_with_the_same_table():
    rule_set = rl.parse_rules(LIST)
    cell = BeautifulSoup(rule_set._repr_html_(), "html.parser")
    assert cell.table == page(rule_set).table and cell.body is None


def test_a_tree_is_drawn_from_leaves_with_merged_bounds():
    text = rl.parse_rules("""
        @combine tree
        @columns x: number, job: category
        A if x < 3 & job = cook
        B if x >= 3 & x < 5 & job = cook
        A if x < 5 & not(job = cook)
        B if not(x < 5)
    """).export("english")
    assert text.split("The tree\n--------\n")[1].split("\n\n")[0].splitlines() == [
        "|-- If x is less than 5:",
        "|   |-- If job is cook:",
        "|   |   |-- If x is less than 3, the answer is A (rule 1).",
        "|   |   `-- If x is between 3 and just under 5, the answer is B (rule 2).",
        "|   `-- If job is other than cook (or missing), the answer is A (rule 3).",
        "`-- If x is at least 5 (or missing), the answer is B (rule 4).",
    ]


def test_following_the_drawn_tree_reaches_the_deciding_leaf():
    draw = np.random.default_rng(0)
    X = pd.DataFrame({"x": draw.integers(0, 30, 400), "job": draw.choice(list("abcde"), 400)})
    X["grade"] = pd.Categorical(draw.choice(list("pqrs"), 400), ordered=True)
    X["smoker"] = pd.array(draw.random(400) < 0.5)
    X = X.mask(draw.random(X.shape) < 0.1)
    rule_set = rl.ID3Classifier(prune=False).fit(X[:200], draw.integers(0, 3, 200)).rules_
    columns = {column.name: column for column in rule_set.columns}
    matcher, path, reached = TableMatcher(Table(X), columns), [], {}
    for continues, condition, leaf in branches(rule_set.rules, columns):
        path[len(continues) - 1 :] = [matcher.cover(condition)]
        if leaf:
            reached[leaf.number] = np.all(path, axis=0)
    assert len(reached) > 50
    assert (np.column_stack(list(reached.values())) == rule_set.covers(X)).all()


@pytest.mark.parametrize("leaves", ["A if x < 5\nB if x > 3", "A if x < 5 & y < 1\nB if not(x < 5)"])
def test_a_tree_edited_out_of_shape_is_listed_but_not_drawn(leaves):
    text = rl.parse_rules("@combine tree\n@columns x: number, y: number\n@default B\n" + leaves).export(
        "english"
    )
    assert "The tree" not in text and "2.  The answer is B if x" in text


def test_a_model_with_no_rules_prints():
    rule_set = rl.parse_rules(LIST)
    empty = replace(rule_set, lists=(replace(rule_set.lists[0], rules=()),))
    assert "45 of 50" in page(empty).text and empty.to_frame().empty
