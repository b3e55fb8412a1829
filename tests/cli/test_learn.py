import re

import numpy as np
import pandas as pd
import pyarrow.parquet
import pytest

from rulelearn import HydraClassifier, load_rules, read_table


def figure(text, title):
    return float(re.search(rf"{title} +([\d.]+)%", text)[1])


def test_learn_reports_on_held_out_rows_and_saves_a_refit_without_the_id(run):
    result = run("learn loans.csv --target decision -o model.rules")
    table = read_table("loans.csv")
    expected = HydraClassifier(random_state=0).fit(table.drop(columns=["id", "decision"]), table.decision)
    assert load_rules("model.rules") == expected.rules_
    assert "ID columns: id" in result.stderr
    assert re.search(r"On (199|200|201) held-out rows", result.stdout)
    assert figure(result.stdout, "Accuracy") > 88
    assert figure(result.stdout, "baseline") == pytest.approx(
        100 * (table.decision == "grant").mean(), abs=0.5
    )
    assert "covered =" in result.stdout and "refitted on all 600 rows" in result.stdout


@pytest.mark.parametrize("learner", ["foil", "scorecard", "id3", "ensemble --members 3 --member foil"])
def test_every_learner_gives_the_same_output_twice_within_its_limit(run, learner):
    line = f"learn loans.csv -t decision --max-rules 4 -o m.rules --learner {learner}"
    assert run(line).stdout == run(line).stdout
    assert all(1 <= len(member.rules) <= 4 for member in load_rules("m.rules").lists)


@pytest.mark.parametrize("by", ["copies", "patient_id", "--group"])
def test_rows_that_belong_together_never_straddle_the_split(run, by):
    rng = np.random.default_rng(0)
    noise = pd.DataFrame({"x": rng.random(100), "z": rng.random(100), "y": rng.choice(["a", "b"], 100)})
    table = pd.concat([noise] * 4)
    if by != "copies":
        table = table.assign(x=table.x + rng.random(400) / 1e6, **{by.strip("-"): table.index})
    table.to_csv("noise.csv", index=False)
    result = run("learn noise.csv -t y -l id3 --no-prune" + " --group group" * (by == "--group"))
    assert "stayed together" in result.stdout
    assert figure(result.stdout, "Accuracy") < 75  # a leak would give nearly 100


def test_a_small_table_with_a_lone_class_is_tested_a_third_at_a_time(run, folder):
    rows = [f"{x + 0.5},{'a' if x < 15 else 'b'}" for x in range(30)]
    (folder / "small.csv").write_text("\n".join(["x,y", *rows, "99,c"]))
    assert "On 30 held-out rows, a third at a time" in run("learn small.csv -t y").stdout


def test_a_test_file_takes_the_place_of_held_out_rows(run):
    result = run("learn loans.csv -t decision --test fresh.csv -o m.rules")
    fresh = read_table("fresh.csv")
    right = (load_rules("m.rules").predict(fresh) == fresh.decision).sum()
    assert f"{right} of 900" in result.stdout and "refit" not in result.stdout


def test_a_certified_model_is_not_refitted(run):
    result = run("learn fresh.csv -t decision --min-accuracy 0.85 -o m.rules")
    rules = load_rules("m.rules")
    assert rules.certificate.min_accuracy == 0.85
    assert sum(rules.evidence.class_counts.values()) + rules.certificate.rows == 900
    assert "not refitted" in result.stdout and "Certified" in result.stdout


def test_ways_to_abstain_are_saved(run):
    def saved(options):
        run(f"learn loans.csv -t decision -o m.rules {options}")
        return load_rules("m.rules")

    assert saved("--min-confidence 1.5").abstention.threshold == 1.5
    assert saved("--referral-cost 0.2 --cost REFUSE grant 5").abstention.costs == ((0, 1), (5, 0))
    assert 0.45 < 1 - saved("--coverage 0.5").decide(read_table("fresh.csv")).abstained.mean() < 0.9
    voters = saved("-l ensemble --members 3 --min-votes 3")
    assert (voters.pool, voters.abstention.threshold) == ("vote", 3)


def test_directions_refer_to_the_positive_class(run):
    run("learn loans.csv -t decision -o m.rules --positive refuse --increasing income --decreasing DEBT")
    rules, table = load_rules("m.rules"), read_table("fresh.csv")
    refused = rules.predict(table) == "refuse"
    assert (rules.predict(table.assign(income=table.income + 30, debt=0))[refused] == "refuse").all()


def test_column_options_reach_the_model(run, folder):
    sizes = ["small", "medium", "big"] * 20
    lines = [
        f"{size};{n % 2};{size != 'small'};{size != 'small' and n % 2 == 1}" for n, size in enumerate(sizes)
    ]
    (folder / "names.txt").write_text("size\nshift\nleak\nlate\n")
    options = "--names names.txt --ordered size=small,medium,big --categorical shift --ignore leak"
    run(f"learn - -t late -o m.rules {options}", stdin="\n".join(lines))
    rules = load_rules("m.rules")
    assert {column.name: column.kind for column in rules.columns} == {"size": "ordered", "shift": "category"}
    assert rules.classes == (False, True)


def test_whole_number_classes_stay_whole_beside_a_missing_label(run, folder):
    (folder / "gaps.csv").write_text("x,y\n" + "1,0\n5,1\n" * 20 + "3,\n")
    assert "Left out 1 row of 41" in run("learn gaps.csv -t y --positive 1 -o m.rules").stderr
    assert [type(label) for label in load_rules("m.rules").classes] == [int, int]


def test_initial_rules_are_compared_with_the_result(run, folder):
    (folder / "expert.rules").write_text("refuse if debt >= 0.7. [fixed]\n")
    text = run("learn loans.csv -t decision --initial-rules expert.rules").stdout
    assert re.search(r"(?is)kept.*refuse if debt >= 0\.7.*added", text)


def test_rules_already_learned_from_the_rows_are_not_judged_on_them(run, model):
    text = run(f"learn loans.csv -t decision --initial-rules {model}").stdout
    assert "Accuracy" not in text and "--test" in text


def test_a_true_or_false_column_with_gaps_stays_boolean(run):
    flags = [True, False, None] * 20
    table = pyarrow.table({"flag": flags, "y": ["a" if flag else "b" for flag in flags]})
    pyarrow.parquet.write_table(table, "flags.parquet")
    assert "flag: boolean" in run("learn flags.parquet -t y --positive a --increasing flag").stdout
