"""Timing a copy of Aleph 5 that the user supplies, in SWI-Prolog."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from relational_tasks import ALEPH_FILES, DATA

from rulelearn.data.relations.tasks import Task
from rulelearn.logic.printing import call_text
from rulelearn.logic.terms import Compound
from rulelearn.rules.labelling import is_affirmative

PATIENCE = 120
SETTINGS = "set(minacc, 0.75), set(minpos, 2), set(noise, 1000), set(clauselength, 4), set(nodes, 2000)"
# Aleph cannot run without modes. The first is the head's.
MODES = {
    "student loan": [
        "no_payment_due(+s)",
        *("disabled(+s)", "filed_for_bankrupcy(+s)", "male(+s)", "unemployed(+s)", "enlist(+s, #o)"),
        *("enrolled(+s, -c, -n)", "longest_absense_from_school(+s, -n)", "gteq(+n, #n)", "lteq(+n, #n)"),
    ],
    "KRK": ["illegal(+n, +n, +n, +n, +n, +n)", "adj(+n, +n)", "+n < +n", "+n = +n"],
}
_THRESHOLDS = "gteq(X, Y) :- (var(Y) -> Y = X ; X >= Y).\nlteq(X, Y) :- (var(Y) -> Y = X ; X =< Y).\n"


def aleph_seconds(aleph: Path, name: str, task: Task) -> float:
    """The CPU time of `induce` alone, which is stopped after PATIENCE seconds."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if name in ALEPH_FILES:
            shutil.copytree((DATA / ALEPH_FILES[name]).parent, folder, dirs_exist_ok=True)
            shutil.copy(DATA / ALEPH_FILES[name], folder / "task.b")
        else:
            (folder / "task.b").write_text(_background(name, task))
        is_true = task.y.map(lambda label: is_affirmative(label, task.y.name))
        for suffix, examples in (("f", task.X[is_true]), ("n", task.X[~is_true])):
            (folder / f"task.{suffix}").write_text(_facts(task.y.name, examples.itertuples(index=False)))
        goal = (
            f"read_all(task), {SETTINGS}, set(verbosity, 0), statistics(cputime, Start), "
            f"catch(call_with_time_limit({PATIENCE}, induce), time_limit_exceeded, true), "
            "statistics(cputime, End), Seconds is End - Start, nl, print(Seconds)"
        )
        command = ["swipl", "-q", "-g", goal, "-t", "halt", str(aleph.resolve())]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True, input="")
    return float(run.stdout.split()[-1])


def _background(name: str, task: Task) -> str:
    background = task.background
    head, *body = MODES.get(name) or _declared_modes(task)
    lines = [f":- modeh(1, {head}).", *(f":- modeb(*, {mode})." for mode in body)]
    target = f"{task.y.name}/{task.X.shape[1]}"
    lines += [f":- G = ({mode}), functor(G, N, A), determination({target}, N/A)." for mode in body]
    lines += [_facts(n, background.facts(n, arity)) for n, arity in background.signatures if n != "<"]
    return "\n".join([*lines, _THRESHOLDS])


def _declared_modes(task: Task) -> list[str]:
    bias, target = task.background.bias, (task.y.name, task.X.shape[1])
    modes = [(target[0], "+" * target[1], bias.types[target])]
    modes += [(m.name, m.marks, m.types) for m in bias.modes if m.signature in task.background.relations]
    return [f"{name}({', '.join(map(str.__add__, marks, types))})" for name, marks, types in modes]


def _facts(name: str, rows: object) -> str:
    return "".join(f"{call_text(Compound(name, tuple(row)))}.\n" for row in rows)
