import bz2
import gzip
import io
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulelearn
from rulelearn import RuleLearnError, RuleLearnWarning, files, read_table
from rulelearn.errors import InputError, LimitError

CLEAN = "city,price,code,class\nKöln,1234.5,007,yes\nRome,2.25,012,no\nKöln,,100,yes\nNone,7.0,007,no\n"
EXPECTED = pd.DataFrame(
    {
        "city": ["Köln", "Rome", "Köln", "None"],
        "price": [1234.5, 2.25, np.nan, 7.0],
        "code": ["007", "012", "100", "007"],
        "class": ["yes", "no", "yes", "no"],
    }
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
ARFF = r"""% Prices
@RELATION 'a table'
@attribute city {'Köln', Rome, "None"}
@ATTRIBUTE 'price' REAL
@attribute code {007,012,100}
@attribute class{yes,no}
@data
'Köln', 1234.5, 007, yes % the first
{0 Rome, 1 2.25, 2 012, 3 no}
{1 ?, 2 100}
"None"	7	007	no
"""


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


def column_file(*values, separator=","):
    return f"x{separator}y\n" + "".join(f'"{value}"{separator}a\n' for value in values)


def workbook(**sheets):
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine="openpyxl") as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False, startrow=2, startcol=1)
    return content.getvalue()


def workbook_of_lines(text):
    content = io.BytesIO()
    pd.Series(text.splitlines()).to_excel(content, index=False, header=False)
    return content.getvalue()


SAME_TABLE = {
    "clean": CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("ö", "o\N{COMBINING DIAERESIS}"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": CLEAN.replace(",,", ",?,").replace(",", "   "),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1234", "1.234"),
    "thousands spaces": GERMAN.replace("1234", "1\N{NO-BREAK SPACE}234"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "spaces": CLEAN.replace("Rome", '"Rome"').replace("no", '"no"').replace(",", " , "),
    "empty rows": CLEAN.replace("\n", "\n\n  \n") + ",,,\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "separator line": "sep=;\n" + GERMAN,
    "header again": CLEAN.replace("None", "city,price,code,class\nNone"),
    "joined files": "\ufeff" + CLEAN.replace("None", '\ufeff"city",price,code,class\nNone'),
    "zero-width spaces": CLEAN.replace("100,yes", "100,yes\u200b").replace("2.25", "\u200b2.25"),
    "zero-width space in a workbook": workbook(data=EXPECTED.replace({"Rome": "Rome\u200b"})),
    "question mark": CLEAN.replace(",,", ", ?,"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "arff": ARFF,
    "excel": workbook(data=EXPECTED),
    "parquet": EXPECTED.set_axis([5, 3, 9, 1]).to_parquet(),
}
SAME_WITH_A_NOTE = {
    "starts on line 3": "Prices, 2024\n\n" + CLEAN,
    "starts on line 4": "Exported:,today,by me,\nRows,4,,\n,,,\n" + CLEAN,
    "starts on line 2": "Place,,Labels,\n" + CLEAN,
    "row of totals": CLEAN + "Total,1243.75,,\n",
    "from 'Source: our shop' on": CLEAN + ",,,\r\nSource: our shop,,,\r\nAll rights reserved\r\n",
    "from '4 rows' on": workbook(data=EXPECTED.reindex(range(6)).fillna({"city": pd.Series({5: "4 rows"})})),
    "row of units": CLEAN.replace("class\n", "class\n-,[EUR],-,-\n"),
    "'yes.' was read as 'yes'": CLEAN.replace("100,yes", "100,yes. "),
    "'#DIV/0!' was read as a missing": CLEAN.replace(",,", ",#DIV/0!,"),
    "as numbers, in €": CLEAN.replace(".5,", ".5 €,").replace(".25,", ".25€,").replace(".0,", " €,"),
    "whole line in one cell": "".join(f'"{line}"\n' for line in CLEAN.replace("Rome", '""Rome""').split()),
    "split into columns": workbook_of_lines(GERMAN),
    "largest sheet": workbook(notes=pd.DataFrame({"Read me": ["Hello"]}), data=EXPECTED),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", SAME_TABLE)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, variant):
    pd.testing.assert_frame_equal(read(SAME_TABLE[variant]).fillna(np.nan), EXPECTED)


@pytest.mark.parametrize("note", SAME_WITH_A_NOTE)
def test_whatever_is_left_out_or_reread_is_said(read, note):
    with pytest.warns(RuleLearnWarning, match=note):
        pd.testing.assert_frame_equal(read(SAME_WITH_A_NOTE[note]), EXPECTED)


def test_one_column_of_values_that_hold_commas_is_not_split(read):
    assert read('name\n"Li, Na"\n"Roy, Jo"\n')["name"].tolist() == ["Li, Na", "Roy, Jo"]
    assert read('"1,5"\n"2,5"\n', names=["x"])["x"].tolist() == [1.5, 2.5]


@pytest.mark.filterwarnings("ignore:Each row")
@pytest.mark.parametrize(("last", "message"), [('"3"', "expected 2 cells"), ("3,4", "this row has several")])
def test_a_fault_among_wrapped_lines_is_placed_in_the_file(read, last, message):
    with pytest.raises(InputError, match=f"line 303: {message}"):
        read('"a,b"\n\n' + '"1,2"\n' * 300 + last)


def test_the_end_of_a_long_cell_is_not_a_note_below_the_table(read):
    assert read('a,b\n1,x\n2,"Dear all,\n\nmany thanks"\n')["b"][1] == "Dear all,\n\nmany thanks"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        (" \n,,\n", {}, "is empty"),
        ("a,b\n", {}, "no rows"),
        ("a,b,a\n1,2,3\n", {}, "2 columns named 'a'"),
        ("a,b\n1,2\n\n3,4,5\n", {}, "line 4: expected 2 cells.*found 3"),
        ("a,b,c\n1,2,3\n4,5,6\n7,8", {}, "line 4: expected 3 cells.*found 2"),
        ('a,b\n1,x\n2,"y\n3,z\n', {}, "line 3: .*quote"),
        ('a,b\n1,x\n2,"y\n3,z\n4,"w\n5,v\n', {}, "line 3: .*quote"),
        ('a,b\n1,"x\ny"\n\n,\n2,z\nabout 3,z\n', {}, "line 7: 'about 3' in column 'a' is not a number"),
        ("5.1,3.5,a\n4.9,3.0,b\n", {}, "looks like data.*3 columns with --names"),
        ("x,o,yes\no,o,no\nx,x,yes\n", {}, "looks like data"),
        ("1,2,3\n", {"names": ["a", "b"]}, "line 1: expected 2 cells"),
        (column_file("1.234", "12", separator=";"), {}, "line 2: '1.234'.*--decimal"),
        (column_file("12", "1,234", separator="\t"), {}, "line 3: '1,234'.*--decimal"),
        (column_file("1.5", "2.5", "3,5"), {}, "line 4: '3,5'.*not a number"),
        (CLEAN, {"ignore": ["prize"]}, "no column 'prize'. Did you mean 'price'"),
        (CLEAN, {"ordered": {"class": ["no", "yess"]}}, "line 2: 'yes'.*order. Did you mean 'yess'"),
        (CLEAN, {"ordered": {"class": ["no", "yes", "no"]}}, "twice"),
        (CLEAN, {"numeric": ["city"]}, "line 2: 'Köln'"),
        (CLEAN, {"decimal": ";"}, "decimal mark"),
        (SAME_TABLE["excel"], {"sheet": "date"}, "no sheet 'date'. Did you mean 'data'"),
        (SAME_TABLE["excel"][:-300], {}, "as a workbook"),
        (SAME_TABLE["parquet"][:-30], {}, "as Parquet"),
        (SAME_TABLE["gzip"][:-12], {}, "Cannot unpack"),
        (EXPECTED.to_json(orient="records"), {}, "holds JSON"),
        (EXPECTED.to_html(), {}, "holds HTML"),
        ('a;b\n1;x\n"1,5;y"\n', {}, "line 3: .*whole line is in quotes"),
        ('"a","b"\n"1",5,"x"\n', {}, "line 2: .*as R writes them"),
        (bytes(range(256)), {}, "not a text file"),
        (bz2.compress(CLEAN.encode() * 9), {}, "packed other than by gzip"),
        (CLEAN.encode("utf-16-le"), {}, "no byte-order mark"),
        (ARFF.replace("REAL", "relational"), {}, "line 4: expected @data"),
        (ARFF.replace("2 100", "9 100"), {}, "line 10: a sparse row"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_refusal_names_its_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


@pytest.mark.filterwarnings("ignore::rulelearn.errors.RuleLearnWarning")
@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["Yes", "yes", "yes ", "no"], {}, ["yes", "yes", "yes", "no"]),
        (["Yes", "yes"], {"keep_case": True}, ["Yes", "yes"]),
        (["Y", "y", "Y", "y", "Y", "n"], {}, ["Y", "Y", "Y", "Y", "Y", "n"]),
        (["AA", "Aa", "aa"] * 2, {}, ["AA", "Aa", "aa"] * 2),
        (["TRUE", "false", "True"], {}, [True, False, True]),
        (["2", "3", "5more", "5more"], {}, ["2", "3", "5more", "5more"]),
        (["None", "1", "2", "None"], {}, ["None", "1", "2", "None"]),
        (["+", "-", "-"], {}, ["+", "-", "-"]),
        (["A11", "A12", "A13"], {}, ["A11", "A12", "A13"]),
        (["12345678901234567890123", "5"], {}, ["12345678901234567890123", "5"]),
        (["1.0", "2.0", "2"], {"categorical": "x"}, ["1", "2", "2"]),
        (["007", "12"], {"numeric": ["X"]}, [7, 12]),
        ([f"{age:02}" for age in range(40)], {}, list(range(40))),
        ([f"{code:03}" for code in range(1, 40)], {}, [f"{code:03}" for code in range(1, 40)]),
        (["(1,200.50)", "3.25"], {}, [-1200.5, 3.25]),
        (["($12.50)", "$ (1.00)", "$3.25"], {}, [-12.5, -1, 3.25]),
        (["12,50-", "3,25", "-"], {}, [-12.5, 3.25, None]),
        (["1", "1-", "2", "2-"], {}, ["1", "1-", "2", "2-"]),
        (["1.0.12", "2.0.10", "2.1.11"], {}, ["1.0.12", "2.0.10", "2.1.11"]),
        (["1,5", "1,5"], {}, [1.5, 1.5]),
        (["1,234", "12"], {}, [1234, 12]),
        (["1,234", "12"], {"decimal": ","}, [1.234, 12]),
        (["1.234", "12"], {"decimal": ","}, [1234, 12]),
        (["−1,5", "２,5"], {}, [-1.5, 2.5]),
        (["0.1", "2.2250738585072014e-308", "-inf"], {}, [0.1, 2.2250738585072014e-308, -np.inf]),
        (["1.5", "-999.0", "2"], {"missing": ["-999"]}, [1.5, None, 2]),
        (["1", "-999", "2"], {"missing": ["-999"]}, [1, None, 2]),
        ([*range(30), *["None"] * 30], {}, [*range(30), *[None] * 30]),
    ],
)
def test_values_get_the_kind_a_person_would_give_them(read, cells, options, expected):
    values = read(column_file(*cells), **options)["x"]
    assert [None if pd.isna(value) else value for value in values] == expected


def test_a_repeated_word_among_measurements_never_makes_categories(read):
    with pytest.raises(InputError, match="line 32: 'unknown'.*29 more"):
        read(column_file(*range(30), *["unknown"] * 30))


def test_a_rare_word_among_a_few_numbers_makes_categories_and_says_so(read):
    with pytest.warns(RuleLearnWarning, match=r"categories, because it holds '3\+'"):
        assert set(read(column_file(*[0, 1, 2] * 10, "3+", "3+"))["x"]) == {"0", "1", "2", "3+"}


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-02-01", "2024-01-31"),
        ("01/02/2024", "31/01/2024"),
        ("2/1/2024", "1/31/2024"),
        ("01.02.2024", "31.01.2024"),
        ("1 Feb 2024", "31 Jan 2024"),
        ("2024-02-01T01:00:00+01:00", "2024-01-31T00:00:00Z"),
        ("Thu, 1 Feb 2024", "Wed, 31 Jan 2024"),
        ("01FEB2024", "31JAN2024"),
        ("45323", "45322"),
        ("20240201", "20240131"),
    ],
)
def test_dates_are_read_as_dates(read, dates):
    table = read(column_file(*dates).replace("x", "start date"))
    assert table["start date"].tolist() == [pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 1, 31)]


@pytest.mark.parametrize("months", [("2024-01", "2024-02"), ("Jan 2024", "Feb 2024")])
def test_a_month_is_read_as_its_first_day(read, months):
    assert read(column_file(*months))["x"].tolist() == [pd.Timestamp(2024, 1, 1), pd.Timestamp(2024, 2, 1)]


@pytest.mark.parametrize("dates", [("01/02/2024", "03/04/2024"), ("1.3.24", "2.3.24")])
def test_dates_that_could_be_read_two_ways_are_set_aside(read, dates):
    with pytest.warns(RuleLearnWarning, match="'x' was set aside"):
        assert list(read(column_file(*dates))) == ["y"]


def test_an_order_is_kept_in_the_dtype(read):
    sizes = read(column_file("big", "small", "?"), ordered={"x": ["small", "big"]})["x"]
    assert sizes.cat.ordered and sizes.cat.codes.tolist() == [1, 0, -1]


def test_names_serve_a_file_without_a_header(read):
    assert read("1  2 a\n3  4 b\n", names=["x", "y", "z"]).values.tolist() == [[1, 2, "a"], [3, 4, "b"]]


def test_years_and_a_blank_first_name_are_a_header(read):
    assert list(read(",2019,2020,2021\na,5,3,1\n")) == ["unnamed 1", "2019", "2020", "2021"]


def test_an_ignored_column_is_not_read_at_all(read):
    assert list(read(column_file(1, 2, 3, "oops"), ignore=["x"])) == ["y"]


@pytest.mark.filterwarnings("ignore::rulelearn.errors.RuleLearnWarning")
def test_rules_give_columns_the_kinds_and_spellings_of_training(read):
    rules = rulelearn.parse_rules(
        "@classes 0, 1 (integer)\n@columns code: category, city: category, dose: number\n"
        "1 if code = '01' & city = Paris & dose >= 5.\n"
    )
    table = read("CODE,City,dose,note,class\n10,PARIS,007,1.50,1.0\n", rules=rules)
    assert table.to_dict("records") == [
        {"code": "10", "city": "Paris", "dose": 7, "note": "1.50", "class": 1}
    ]


@pytest.mark.parametrize(
    ("codes", "cells", "expected", "note"),
    [
        (["01", "00"], ["1", "0.0", "10"], ["01", "00", "10"], "'1' was read as '01', and 1 more"),
        (["01"], ["1", "01"], ["1", "01"], "'1' was not read as '01'"),
        (["01", "001"], ["1"], ["1"], "'1' was not read as '01' or '001'"),
    ],
)
def test_a_code_that_lost_its_zeros_is_the_models_unless_in_doubt(read, codes, cells, expected, note):
    lines = "".join(f"a if x = '{code}'.\n" for code in codes)
    rules = rulelearn.parse_rules(f"@classes a, b\n@columns x: category\n{lines}")
    with pytest.warns(RuleLearnWarning, match=note):
        assert read(column_file(*cells), rules=rules)["x"].tolist() == expected


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SAME_TABLE["gzip"])))
    pd.testing.assert_frame_equal(read_table("-"), EXPECTED)


def test_a_file_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100_000)
    with pytest.raises(LimitError, match="holds over"):
        read(gzip.compress(b"a,b\n" * 100_000))


def test_the_public_tables_read_as_pandas_reads_them(shared_data):
    for name in ("adult.csv.gz", "car.csv", "heart-cleveland.csv", "vote.csv"):
        path = shared_data / "tables" / name
        pd.testing.assert_frame_equal(read_table(path).fillna(np.nan), pd.read_csv(path))


@st.composite
def damaged_files(draw):
    content = draw(st.sampled_from(list(SAME_TABLE.values())))
    content = bytearray(content.encode() if isinstance(content, str) else content)
    pieces = st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n", b"\r", b"\0", b"1e999", b"1/2/2024"])
    for position in draw(st.lists(st.integers(0, len(content)), max_size=4)):
        content[position : position + draw(st.integers(0, 6))] = draw(pieces)
    return bytes(content)


@settings(max_examples=150)
@given(damaged_files() | st.binary() | st.text(',;\t "\n\r.01a-%').map(str.encode))
def test_any_bytes_give_a_table_or_our_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_bytes(content)
    with warnings.catch_warnings(action="ignore"):
        try:
            assert len(read_table(path)) > 0
        except RuleLearnError as error:
            assert "fuzzed" in str(error)
