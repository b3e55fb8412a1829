import csv
import io

import pandas as pd
import pytest

from rulelearn.data.tables.delimited import csv_text, delimited_rows
from rulelearn.errors import InputError
from rulelearn.files import read_text, write_atomically


def test_formulas_stay_text_and_numbers_stay_numbers():
    texts = ["=1+1", "@SUM(A1)", "-2+cmd", " +x", "a\r=1", "-", "-1.5", "<=50K", None]
    rows = list(csv.reader(io.StringIO(csv_text(pd.DataFrame({"=name": texts, "n": -1})), newline="")))
    assert rows[0] == ["'=name", "n"]
    assert [text for text, _ in rows[1:]] == [
        *["'=1+1", "'@SUM(A1)", "'-2+cmd", "' +x", "a\r=1"],
        *["-", "-1.5", "<=50K", ""],
    ]
    assert {number for _, number in rows[1:]} == {"-1"}


def test_plain_tables_are_written_as_pandas_writes_them():
    columns = {"x": [0.1, None, 1e-20], "n": pd.array([1, None, 3]), "ok": True, "text": ['a,"b"', None, "é"]}
    frame = pd.DataFrame(columns, pd.date_range("2024-01-31 08:00", periods=3, name="time"))
    assert csv_text(frame, index=True) == frame.to_csv(lineterminator="\n")


def test_rows_know_their_lines():
    rows = delimited_rows('a; b\n\n"x\ny"; 1,5\nlast;2', "f")
    assert list(rows) == [(1, ["a", "b"]), (3, ["x\ny", "1,5"]), (5, ["last", "2"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_text_full_of_signs_is_decoded_exactly(tmp_path, encoding):
    (tmp_path / "f").write_bytes("£5,Ñ,½±€".encode(encoding))
    assert read_text(tmp_path / "f") == "£5,Ñ,½±€"


def test_a_missing_file_is_named_with_the_nearest(tmp_path):
    (tmp_path / "loans.csv").touch()
    with pytest.raises(InputError, match="Did you mean 'loans.csv'"):
        read_text(tmp_path / "loan.csv")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "model").write_text("old")
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(tmp_path / "model", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"model": "old"}


def test_writing_follows_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_atomically(tmp_path / "link", "text")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text() == "text"
