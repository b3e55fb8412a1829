"""Running exported models in SQLite and SWI-Prolog."""

import sqlite3
import subprocess
from contextlib import closing

import pandas as pd

from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import Compound


def our_answers(rule_set, X, background=None):
    return rule_set.decide(X, background)["prediction"].to_numpy(dtype=object, na_value=None).tolist()


def sqlite_answers(rule_set, X):
    with closing(sqlite3.connect(":memory:")) as database:
        X.infer_objects().to_sql("cases", database, index=False)
        return [answer for (answer,) in database.execute(f"SELECT {rule_set.export('sql')} FROM cases")]


def prolog_answers(swipl, folder, rule_sets, X, facts=""):
    """Each model's answers. The models load into modules of their own, and any warning fails the test."""
    lines = [":- encoding(utf8).", *(f"case({case})." for case in _cases(X, rule_sets[0].relational))]
    for number, rule_set in enumerate(rule_sets):
        (folder / f"model{number}.pl").write_text(rule_set.export("prolog"), "utf-8")
        (folder / f"facts{number}.pl").write_text(":- encoding(utf8).\n" + facts, "utf-8")
        classes = ", ".join(map(_term, rule_set.classes))
        entry = rule_set.export("prolog")[2:].partition("(")[0]
        lines += [
            f":- m{number}:consult(facts{number}), m{number}:consult(model{number}).",
            f":- forall(case(X), (findall(N, (m{number}:{entry}(X, C), nth0(N, [{classes}], C)), Ns),",
            "print(Ns))), nl.",
        ]
    (folder / "run.pl").write_text("\n".join(lines) + "\n", "utf-8")
    done = subprocess.run([swipl, "-q", "-t", "halt", "run.pl"], cwd=folder, capture_output=True, text=True)
    assert not done.stderr, done.stderr
    return [
        [rule_set.classes[int(found)] if found else None for found in line[1:-1].split("][")]
        for rule_set, line in zip(rule_sets, done.stdout.splitlines(), strict=True)
    ]


def facts_text(background):
    facts = (
        Compound(name, row) for name, arity in background.relations for row in background.facts(name, arity)
    )
    return "".join(f"{term_text(fact)}.\n" for fact in facts)


def _cases(X, is_relational):
    for row in X.astype(object).itertuples(index=False):
        values = map(_term, row)
        pairs = (f"=({_term(name)}, {_term(value)})" for name, value in zip(X.columns, row, strict=True))
        yield f"[{', '.join(values if is_relational else pairs)}]"


def _term(value):
    """Every character of an atom is escaped, so this shares no quoting with the export."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return "'" + "".join(f"\\x{ord(character):x}\\" for character in value) + "'"
    return "_" if pd.isna(value) else term_text(value)
