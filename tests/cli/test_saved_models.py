import io
import re
import sqlite3

import pandas as pd
import pytest

from rulelearn import HydraClassifier, load_rules, read_table

HAND_WRITTEN = """\
% The committee's policy
1: refuse if debt >= 0.7.
2: refuse if debt >= 0.9.
3: refuse if size = smal.
"""
FOUR_ROWS = "debt,size,decision\n0.95,big,refuse\n0.8,small,grant\n0.1,big,grant\n0.2,big,grant\n"


def answers(result):
    return pd.read_csv(
        io.StringIO(result.stdout),
        dtype={"rule": "Int64", "branch": str},
        keep_default_na=False,
        na_values=[""],
    )


def test_predict_writes_what_the_model_decides(run, model):
    expected = load_rules(model).decide(read_table("fresh.csv"))
    pd.testing.assert_frame_equal(answers(run(f"predict {model} fresh.csv")), expected)


@pytest.mark.filterwarnings("ignore::rulelearn.errors.RuleLearnWarning")
@pytest.mark.parametrize("name", ["car.csv", "heart-cleveland.csv", "vote.csv", "credit-g.csv"])
def test_predict_gives_the_answers_of_an_estimator_fitted_in_python(run, shared_data, name):
    path = shared_data / "tables" / name
    table = pd.read_csv(path)
    estimator = HydraClassifier().fit(table.drop(columns="class"), table["class"])
    estimator.rules_.save("m.rules")
    pd.testing.assert_frame_equal(answers(run("predict m.rules", str(path))), estimator.decide(table))


def test_a_row_alone_is_read_with_the_kinds_of_training(run, model):
    def answer(branch):
        row = f"DEBT;Branch;income;size;note\n0,2;{branch};20;big;=1+1\n"
        return answers(run(f"predict {model} - --keep note,branch", stdin=row)).iloc[0].tolist()[:3]

    assert answer("01") == ["'=1+1", "01", "refuse"]
    assert answer("10") == ["'=1+1", "10", "grant"]


def test_a_model_remembers_its_marks_for_missing_values(run, folder):
    (folder / "gaps.csv").write_text("x,y\n" + "-999,unknown\n1,low\n9,high\n" * 20)
    run("learn gaps.csv -t y --missing -999 -o m.rules")
    assert answers(run("predict m.rules -", stdin="x\n-999\n-5\n")).prediction.tolist() == ["unknown", "low"]


def test_no_rows_give_only_the_header(run, model):
    result = run(f"predict {model} -", stdin="income,debt,branch,size\n")
    assert result.stdout == "prediction,confidence,abstained,rule\n"


def test_a_threshold_leaves_the_prediction_empty_and_the_explanation_says_why(run, model):
    threshold = answers(run(f"predict {model} fresh.csv")).confidence.max()
    frame = answers(run(f"predict {model} fresh.csv --explain --min-confidence {threshold}"))
    assert frame.abstained.any() and (frame.abstained == (frame.confidence < threshold)).all()
    assert (frame.prediction.isna() == frame.abstained).all()
    assert frame.explanation.str.contains("ule").any()


def test_answers_written_in_blocks_are_the_same(run, model, monkeypatch):
    line = f"predict {model} fresh.csv --explain --keep id"
    whole = run(line).stdout
    monkeypatch.setattr("rulelearn.cli.predict._BLOCK_ROWS", 400)
    assert run(line).stdout == whole


def test_min_votes_counts_the_members_of_any_ensemble(run):
    run("learn loans.csv -t decision -l ensemble --members 3 -o m.rules")
    frame = answers(run("predict m.rules fresh.csv --min-votes 3"))
    assert set(frame.confidence) <= {2, 3} and (frame.abstained == (frame.confidence < 3)).all()


def test_ordered_gives_hand_written_rules_their_order(run, folder):
    (folder / "m.rules").write_text("large if size >= medium.")
    result = run("predict m.rules - --ordered size=small,medium,big", stdin="size\nbig\nsmall\n")
    assert answers(result).prediction.tolist() == ["large", "not large"]


def test_evaluate_counts_each_rule_and_names_the_idle_ones(run, folder):
    (folder / "m.rules").write_text(HAND_WRITTEN)
    result = run("evaluate m.rules - -t decision", stdin=FOUR_ROWS)
    text = re.sub(" +", " ", result.stdout)
    assert "Accuracy 75.0% 3 of 4" in text and "Majority baseline 75.0% always grant" in text
    assert "refuse 1 1 0 100% 50.0%\n grant 3 1 2 66.7% 100%" in text
    assert "1 2 1 50.0% 2 refuse if debt >= 0.7\n 2 1 1 100% 0 refuse" in text
    assert "Never fired: rule 3." in text and "overridden by other rules: rule 2." in text
    assert "Did you mean 'small'" in result.stderr
    assert (folder / "m.rules").read_text() == HAND_WRITTEN


def test_update_recounts_and_keeps_comments(run, folder):
    (folder / "m.rules").write_text(HAND_WRITTEN)
    run("evaluate m.rules - -t decision --update", stdin=FOUR_ROWS)
    assert load_rules("m.rules").target == "decision"
    assert "% The committee's policy" in (folder / "m.rules").read_text()
    assert [(rule.covered, rule.correct) for rule in load_rules("m.rules").rules][0] == (2, 1)


def test_training_rows_are_not_passed_off_as_new(run, model):
    assert "flatter" in run(f"evaluate {model} loans.csv").stdout
    assert "flatter" not in run(f"evaluate {model} fresh.csv").stdout


@pytest.mark.parametrize(("added", "weighed_on"), [("", 600), ("refuse if debt >= 0.99.\n", 450)])
def test_a_certificate_is_renewed_on_rows_that_did_not_set_the_weights(run, folder, model, added, weighed_on):
    (folder / model).write_text((folder / model).read_text() + added)
    run(f"evaluate {model} fresh.csv --update --min-accuracy 0.8 -o new.rules")
    rules = load_rules("new.rules")
    assert sum(rules.evidence.class_counts.values()) == weighed_on
    assert 0 < rules.certificate.rows <= (450 if added else 900)


def test_show_prints_the_file_or_an_export(run, folder, model):
    assert run(f"show {model}").stdout == (folder / model).read_text()
    (folder / "words.csv").write_text("name,description\ndebt,the share of income owed\n")
    assert "the share of income owed" in run(f"show {model} --format english --glossary words.csv").stdout
    run(f"show {model} --format SQL -o model.sql")
    database, fresh = sqlite3.connect(":memory:"), read_table("fresh.csv")
    fresh.to_sql("loans", database)
    found = database.execute(f"SELECT {(folder / 'model.sql').read_text()} FROM loans").fetchall()
    assert [label for (label,) in found] == load_rules(model).predict(fresh).tolist()


def family(folder, name, size):
    people = [f"{name}{number}" for number in range(size)]
    pairs = [(a, b, j - i) for i, a in enumerate(people) for j, b in enumerate(people) if 0 < abs(j - i) < 4]
    (folder / name).mkdir()
    parents = pd.DataFrame([(a, b) for a, b, gap in pairs if gap == 1], columns=["elder", "child"])
    parents.to_csv(folder / name / "parent.csv", index=False)
    examples = pd.DataFrame([(a, b, "yes" if gap == 2 else "no") for a, b, gap in pairs], columns=[*"aby"])
    examples.to_csv(folder / name / "grandparent.csv", index=False)
    return examples


def test_a_relational_model_is_learned_saved_and_used_on_new_facts(run, folder):
    family(folder, "old", 15)
    new = family(folder, "new", 6)
    assert ":- parent(" in run("learn old -t grandparent -l foil -o m.rules").stdout
    assert "100%   24 of 24" in run("evaluate m.rules new").stdout
    new[["a", "b"]].to_csv(folder / "new" / "grandparent.csv", index=False)
    assert (
        answers(run("predict m.rules new"))[["a", "b", "prediction"]].values.tolist() == new.values.tolist()
    )
