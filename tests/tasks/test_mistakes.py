import tempfile
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tasks.test_formats import FACTS, MODES, QUINLAN, SAME_TASK, TABLES

from rulelearn import RuleLearnError, load_task

ALEPH, POPPER, PROLOG = SAME_TASK["aleph"], SAME_TASK["popper"], SAME_TASK["prolog"]
KIN = "parent(a, b). parent(b, c). parent(c, d). parent(d, e). grand(a, c). grand(b, d). grand(c, e)."

MISTAKES = [
    ({"notes.md": "", "a/x.pl": ""}, None, "holds no tables.*Try one of its folders: a"),
    ({"a.b": "", "b.d": ""}, None, "several tasks.*a.b, b.d"),
    (TABLES, None, "--target.*owns, seats"),
    (TABLES, "Seat", "named 'Seat'. Did you mean 'seats'"),
    (TABLES, "person", "a column of owns.*--target owns"),
    (TABLES | {"t.csv": "1,2.5\n3,4\n"}, "t", r"Add a header row\.$"),
    (PROLOG | {"pos.pl": "fast(Ann)."}, None, "pos.pl:1: .*Write ann or 'Ann'"),
    (PROLOG | {"more.pl": "rich(P) :- findall(C, owns(P, C), [_, _])."}, None, "findall/3 is not supported"),
    (TABLES, "owns/4", "has owns/2, but the target must have 4"),
    (TABLES | {"owns.tsv": "a\tb\nx\ty\n"}, "seats", "'owns' is given twice"),
    (TABLES | {"pos.csv": "who\nann\n"}, None, "pos.csv: .*--target"),
    (TABLES | {"fast.csv": "who\nann\n"}, "fast", "only true examples.*negatives=.*closed_world=True"),
    (TABLES | {"fast.csv": "who,class\n"}, "fast", "at least one argument and one example"),
    (SAME_TASK["csv"] | {"pos.csv": "till\nt1\n"}, "fast", "pos.csv is named like a file of examples"),
    ({"kin.pl": KIN}, "grand", "does not look like a class.*closed_world=True.*grand/1"),
    ({"kin.pl": KIN + " grand(a)."}, "grand", "grand/2 and grand/1"),
    (PROLOG | {"neg.pl": ""}, None, "fast/1 has only true examples"),
    (PROLOG | {"pos.pl": ""}, None, "no examples of 'fast'.*--positives"),
    (PROLOG | {"neg.pl": "fast(bob).\nfsat(cy)."}, None, "neg.pl:2: .*'fsat', but the target is 'fast'"),
    (PROLOG | {"neg.pl": "fast(bob).\n\nfast(cy, di)."}, None, "neg.pl:3: .*2 arguments, but fast has 1"),
    (PROLOG | {"pos.pl": "fast(ann).\nfast(Bob)."}, None, "pos.pl:2: .*no variables"),
    (PROLOG | {"facts.pl": FACTS + "owns(cy c3)."}, None, r"facts.pl\W+(line )?3"),
    (ALEPH | {"t.b": MODES + ":- [mroe]."}, None, "t.b:4: there is no file .*mroe.pl"),
    (ALEPH | {"t.b": MODES + ":- ['secret.txt'].", "secret.txt": "x"}, None, "no file .*secret.txt.pl"),
    (ALEPH | {"t.b": MODES + ":- modeb(owns(+a, -b))."}, None, "t.b:4: a mode is written like"),
    (ALEPH | {"t.b": MODES + ":- modeb(1, owns(a, -b))."}, None, "t.b:4: each argument of a mode"),
    (ALEPH | {"t.b": MODES + ":- modeb(1, owns(+a)).\n" + FACTS}, None, "t.b:4: .*owns/[12]"),
    (ALEPH | {"t.b": MODES + ":- determination(fast, owns)."}, None, "t.b:4: a determination"),
    (POPPER | {"bias.pl": "head_pred(fast,1).\ndirection(owns,(in,uot))."}, None, "bias.pl:2: .*'uot'"),
    (SAME_TASK["boostsrl"] | {"t_bk.txt": "\nmode: owns(person,-car)."}, None, "t_bk.txt:2: each argument"),
    ({"t.d": QUINLAN.replace("bob, c2", "bob, c3")}, None, "t.d:7: 'c3' is not a constant of the type 'Car'"),
    ({"t.d": QUINLAN.replace("c1, 2", "c1, two")}, None, "t.d:10: 'two' is not a number"),
    ({"t.d": QUINLAN.replace("c1, 2", "c1")}, None, "t.d:10: expected 2 values but found 1"),
    ({"t.d": QUINLAN.replace("(Car, N)", "(Cars, N)")}, None, "t.d:9: .*'Cars'.*Did you mean 'Car'"),
    ({"t.d": QUINLAN.replace("#-/-#", "#")}, None, "t.d:5: each key"),
    ({"t.d": QUINLAN.replace("*seats", "*owns")}, None, "t.d:9: .*defined twice"),
    ({"t.d": QUINLAN.removesuffix(".\n")}, None, "t.d:14: the file ends here"),
    ({"t.d": QUINLAN + "\nfast\nann\n.\n"}, None, r"t.d:18: a test case ends with ': \+'"),
    ({"t.d": QUINLAN + "\nfats\n"}, None, "t.d:17: expected a type.*Did you mean 'fast'"),
    ({"x.db": b"SQLite format 3\0" + bytes(200)}, "t", "x.db as a SQLite database"),
]


@pytest.mark.parametrize("files, target, message", MISTAKES, ids=[message for *_, message in MISTAKES])
def test_a_mistake_is_named_with_its_place(files, target, message, folder):
    with pytest.raises(RuleLearnError, match=message) as refusal:
        load_task(folder(files), target=target)
    assert isinstance(refusal.value, ValueError)


@pytest.mark.parametrize(
    "source, message",
    [
        ("nowhere.b", "Cannot read nowhere.b"),
        ("x.f", "holds examples"),
        (pd.DataFrame(), "not a DataFrame"),
        ({"t": [(1, 2)]}, "'t' should be a DataFrame"),
        ({"t": pd.DataFrame({"a": [1]}), "u": pd.DataFrame({"a": [[1]]})}, "Each cell must be"),
    ],
)
def test_what_is_not_a_task_is_refused(source, message):
    with pytest.raises(RuleLearnError, match=message):
        load_task(source, target="t")


FUZZED = [
    ({"t.d": QUINLAN + "\nfast\nbob: -\n.\n"}, "t.d"),
    (ALEPH | {"t.b": MODES + ":- determination(fast/1, owns/2).\n:- dynamic a/1, b/2.\n:- [more]."}, "t.b"),
    (
        POPPER
        | {"bias.pl": "head_pred(fast,1). body_pred(owns,2). type(fast,(a,)). direction(owns,(in,out))."},
        "bias.pl",
    ),
    (POPPER, "exs.pl"),
    (SAME_TASK["boostsrl"] | {"t_bk.txt": 'import: "t_bk.txt"\nmode: owns(+a,-b).\nfast(+a).'}, "t_bk.txt"),
]
EDITS = st.tuples(
    st.floats(0, 1), st.integers(0, 9), st.text("().,:;*#+-/\\?%[]'_X1a \n", max_size=3) | st.text(max_size=2)
)


@pytest.mark.filterwarnings("ignore::rulelearn.RuleLearnWarning")
@pytest.mark.parametrize("files, damaged", FUZZED, ids=[name for _, name in FUZZED])
@settings(max_examples=50)
@given(edits=st.lists(EDITS, min_size=1, max_size=3))
def test_a_damaged_file_gives_a_task_or_our_own_error(files, damaged, edits):
    text = files[damaged]
    for share, length, inserted in edits:
        start = int(share * len(text))
        text = text[:start] + inserted + text[start + length :]
    with tempfile.TemporaryDirectory() as folder, suppress(RuleLearnError):
        for name, content in (files | {damaged: text}).items():
            Path(folder, name).write_bytes(content.encode())
        task = load_task(folder)
        assert len(task.X) == len(task.y) > 0
