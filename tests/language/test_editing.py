"""An expert edits a saved model, evaluates it and updates it."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from rulelearn import RuleLearnWarning, parse_rules
from rulelearn.errors import InputError
from rulelearn.rules.checking import misspellings
from rulelearn.rules.checksums import rules_checksum
from rulelearn.rules.comparing import changes, shared_rules
from rulelearn.rules.evaluating import evaluate
from rulelearn.rules.parts import Abstention, Certificate
from rulelearn.rules.updating import updated
from rulelearn.rules.writing import changes_text

X = pd.DataFrame({"x": range(1, 9), "colour": ["red", "blue"] * 4})
Y = pd.Series(list("bbbabaaa"))
WEIGHTED = "@combine strongest\na if x >= 6\nb if x < 4\n"


def saved(text):
    return str(updated(parse_rules(text), X, Y))


def edited(text, old, new):
    assert old in text
    with pytest.warns(RuleLearnWarning, match="was edited"):
        return parse_rules(text.replace(old, new))


def stale(model):
    return [rule.number for rule in model.rules if rule.stale]


def test_counts_for_each_rule_and_class():
    model = parse_rules("a if x >= 5\nb if x >= 7\na if x > 9\nb if x < 4\na if x = 6")
    found = evaluate(model, X, Y)
    assert found.rules.drop(columns="text").to_numpy().tolist() == [
        ["a", 4, 3, 4, 3, 0],
        ["b", 2, 0, 0, 0, 2],
        ["a", 0, 0, 0, 0, 0],
        ["b", 3, 3, 3, 3, 0],
        ["a", 1, 1, 0, 0, 0],
    ]
    assert (found.never_fired, found.overridden) == ((3,), (2, 5))
    assert (found.confusion.to_numpy().tolist(), found.abstained.tolist()) == ([[3, 0], [1, 3]], [1, 0])
    assert (found.accuracy, found.coverage, found.baseline) == (6 / 8, 7 / 8, 0.5)


def test_counts_add_up_over_batches():
    many = evaluate(parse_rules("a if x >= 5"), X.iloc[np.tile(range(8), 10_000)], np.tile(Y, 10_000))
    assert many.confusion.to_numpy().tolist() == [[30_000, 10_000], [10_000, 30_000]]
    assert many.rules.loc[1, "correct"] == 30_000


def test_a_rule_that_adds_points_to_the_winner_is_not_overridden():
    model = parse_rules("a if x >= 5 [points = 3]\na if x >= 7 [points = 1]\nb if x = 6 [points = 1]")
    assert evaluate(model, X, Y).overridden == (3,)


def test_a_fixed_rule_is_answered_where_others_abstain():
    found = evaluate(parse_rules("@abstain always\na if x >= 5\nb if x = 5 [fixed]"), X, Y)
    assert (found.n_answered, found.confusion.to_numpy().trace()) == (1, 1)


@pytest.mark.parametrize(
    ("rule", "labels", "classes"),
    [
        ("a if x >= 5", {"a": "A.", "b": "b"}, ["a", "b"]),
        ("1 if x >= 5", {"a": 1.0, "b": 0.0}, [1, 0]),
        ("True if x >= 5", {"a": "pos", "b": "neg"}, [True, False]),
    ],
)
def test_the_rows_labels_are_matched_to_the_classes(rule, labels, classes):
    found = evaluate(parse_rules(rule), X, Y.map(labels))
    assert (found.accuracy, found.confusion.index.tolist()) == (6 / 8, classes)


def test_several_other_labels_are_all_not_that_class():
    found = evaluate(parse_rules("a if x >= 5"), X, list("bcdabaaa"))
    assert (found.accuracy, found.confusion.index.tolist()) == (6 / 8, ["a", "not a"])


def test_a_new_class_counts_as_wrong_and_a_missing_label_is_left_out():
    with pytest.warns(RuleLearnWarning, match="never give|no label"):
        found = evaluate(parse_rules("a if x >= 5\nelse b"), X, ["c", None, *"babaaa"])
    assert (found.n_rows, found.right_guesses) == (7, 4)


def test_labels_that_are_all_foreign_are_refused():
    with pytest.raises(InputError, match="no such class"):
        evaluate(parse_rules("high if x >= 5"), X, Y)


def test_update_computes_weights_and_keeps_comments():
    text = saved("% Title\n@combine strongest % mine\n# old\na if x >= 6 % why\nb if x < 4 [fixed]\n% end")
    assert "% Title\n% mine\n@combine" in text and "% end" in text
    # On the rows that the fixed rule leaves, LS = ((3 + 1) / (4 + 2)) / ((0 + 1) / (1 + 2))
    assert "# old\n1: a if x >= 6.  [LS = 2, covered = 3, correct = 3]  % why\n" in text
    assert "2: b if x < 4.   [fixed, covered = 3, correct = 3]\n" in text
    assert saved(text) == text


def test_update_names_the_other_class_and_saves_an_order():
    ordered = X.astype({"colour": pd.CategoricalDtype(["red", "blue"], ordered=True)})
    model = parse_rules(str(updated(parse_rules("a if colour >= blue"), ordered, Y)))
    assert model.predict(X).tolist() == list("babababa")
    assert model.lists[0].default_counts == {"a": 1, "b": 3}


def test_update_needs_two_classes():
    with pytest.raises(InputError, match="at least two classes"):
        updated(parse_rules(WEIGHTED), X[:3], Y[:3])


def test_a_new_rule_without_a_weight_stops_predict_but_not_evaluate_or_update():
    model = parse_rules(saved(WEIGHTED) + "a if x = 4")
    with pytest.raises(InputError, match="Rule 3 has no weight"):
        model.predict(X)
    assert evaluate(model, X, Y).unweighted == (3,)
    assert updated(model, X, Y).rules[2].weight == 2


@pytest.mark.parametrize("edit", [("x >= 6", "x >= 5"), ("1: a", "1: b"), ("6.  [LS = 4", "6.  [LS = 9")])
def test_an_edit_marks_that_rule_stale_until_an_update(edit):
    model = edited(saved(WEIGHTED), *edit)
    assert stale(model) == [1]
    assert stale(edited(str(model), "@format", "@format")) == [1]
    assert stale(parse_rules(str(updated(model, X, Y)))) == []


@pytest.mark.filterwarnings("error")
def test_layout_comments_numbering_and_fixing_are_not_edits():
    text = saved(WEIGHTED).replace("1: a if x >= 6.", "% note\n9: a IF x≥6.0 [fixed]\n")
    assert stale(parse_rules(text)) == []


def test_in_an_ordered_list_an_edit_reaches_later_rules_of_other_classes():
    text = saved("@classes a, b, c\na if x >= 7\na if x >= 6\nb if x < 5\nelse b")
    model = edited(text, "x >= 7", "x >= 8")
    assert (stale(model), model.lists[0].default_counts) == ([1, 3], None)
    assert model.confidence(X)[0] == 1 / 3
    assert stale(edited(text, "3: b", "3: a")) == [3]


def test_editing_an_order_or_a_background_rule_marks_the_rules_that_use_it():
    counts = "[covered = 2, correct = 1]"
    text = str(parse_rules(f"@columns s: ordered(u < v)\na if s > u {counts}\na if x > 1 {counts}"))
    assert stale(edited(text, "u < v", "v < u")) == [1]
    text = str(parse_rules(f"t(X) :- p(X) {counts}\nt(X) :- r(X) {counts}\np(X) :- q(X).\nq(X) :- X > 1."))
    assert stale(edited(text, "X > 1", "X > 2")) == [1]


def certified():
    model = parse_rules(saved(WEIGHTED)).abstaining(Abstention(0.7))
    return model.abstaining(Abstention(0.7, Certificate(0.9, 0.95, 99, 60, 60, rules_checksum(model))))


@pytest.mark.parametrize(
    "edit",
    [("x >= 6", "x >= 5"), ("below 0.7", "below 0.6"), ("a = 0.5", "a = 0.6"), ("6.  [", "6.  [fixed, ")],
)
def test_an_edit_voids_the_certificate(edit):
    assert parse_rules(str(certified()) + "% note").certificate.min_accuracy == 0.9
    assert edited(str(certified()), *edit).abstention.certificate is None


def test_new_weights_void_the_certificate():
    assert replace(certified(), class_weights={"a": 2}).certificate is None
    with pytest.warns(RuleLearnWarning, match="void"):
        assert updated(certified(), X[1:], Y[1:]).abstention == Abstention(0.7)


def test_a_misspelt_column_or_category_is_named():
    with pytest.raises(InputError, match="Rule 2 tests 'color'.*Did you mean 'colour'"):
        evaluate(parse_rules("a if x > 1\na if color = red"), X, Y)
    with pytest.warns(RuleLearnWarning, match="Rule 1 names 'bleu'.*Did you mean 'blue'"):
        evaluate(parse_rules("a if colour in {red, bleu}"), X, Y)
    assert misspellings(parse_rules(saved("a if colour = blue")), X[:1]) == []


def test_what_became_of_the_initial_rules():
    before = parse_rules("a if x > 1 & c in {u, v}\na if y > 2 & z = 1\nb if w > 3")
    after = parse_rules("b if y > 2\na if y > 5 & z = 1\na if c in {v, u} & x > 1.0")
    assert changes_text(before, after).splitlines() == [
        "Of the initial rules, 1 kept, 1 changed and 1 dropped; 1 added.",
        "  kept      3: a if c in {v, u} & x > 1",
        "  changed   2: a if y > 2 & z = 1",
        "       to   2: a if y > 5 & z = 1",
        "  dropped   3: b if w > 3",
        "  added     1: b if y > 2",
    ]


def test_names_of_variables_do_not_make_a_change():
    before = parse_rules("t(P) :- e(P, S, U), U > 5, m(P).\nt(P) :- k(P, Q), m(Q).")
    found = changes(before, parse_rules("t(A) :- m(A), e(A, _, B), B > 5.\nt(A) :- k(A, _), m(A)."))
    assert (len(found.kept), len(found.changed)) == (1, 1)


def test_an_ensemble_shows_the_rules_that_its_members_share():
    model = parse_rules(
        "@member 1\na if x > 1 & y > 2\nb if x < 0\n"
        "@member 2\na if y > 2 & x > 1\na if x < 0\n@member 3\na if x > 1"
    )
    assert [[rule.number for rule in group] for group in shared_rules(model)] == [[1, 3]]
    assert str(parse_rules(str(model))).count("% Shared by 2 members: a if x > 1 & y > 2\n") == 1


def test_an_update_keeps_a_default_that_the_expert_chose():
    X = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6, 7, 8]})
    rules = parse_rules("ok if x < 3 [LS = 3]\nbad if x > 7 [LS = 9]\notherwise bad")
    result = parse_rules(str(updated(rules, X, ["ok"] * 6 + ["bad"] * 2)))
    assert result.predict(X).tolist() == ["ok"] * 2 + ["bad"] * 6
    assert [result.classes[best] for best in result.predict_proba(X).argmax(axis=1)] == ["ok"] * 2 + [
        "bad"
    ] * 6
