"""One reader a format. Each `read` gives an Export, or None for a file that is not in its format."""

from rulelearn.data.tables.delimited import (
    SAMPLE_ROWS,
    Row,
    delimited_rows,
    find_separator,
    is_wrapped,
    unwrapped,
    with_lone_lines_split,
)
from rulelearn.data.tables.reading.spelling import visible
from rulelearn.data.tables.reading.workbooks import is_workbook, workbook_rows
from rulelearn.diabetes.reading.entries import Export
from rulelearn.diabetes.reading.formats import (
    aim94,
    carelink,
    dexcom,
    libreview,
    mysugr,
    nightscout,
    plain,
    tidepool,
)
from rulelearn.diabetes.reading.records import is_json, json_records
from rulelearn.errors import InputError, LimitError
from rulelearn.files import decoded

MAX_RECORDS = 3_000_000


def read_export(content: bytes, source: str) -> Export:
    if content.startswith(b"%PDF"):
        raise InputError(f"{source} is a PDF report. Export the readings themselves, as CSV.")
    text = "" if is_workbook(content) else visible(decoded(content, source))
    if text.count("{" if is_json(text) else "\n") > MAX_RECORDS:
        raise LimitError(f"{source} has over {MAX_RECORDS:,} rows or records. Export a shorter period.")
    if is_json(text):
        records = list(json_records(text, source))
        exports = (reader.read(records) for reader in (tidepool, nightscout))
    else:
        rows = _rows(content, text, source)
        if not rows:
            raise InputError(f"{source} is empty.")
        exports = (reader.read(rows) for reader in (dexcom, libreview, carelink, mysugr, plain, aim94))
    if export := next(filter(None, exports), None):
        return export
    raise InputError(
        f"{source} is not a log from Dexcom, LibreView, CareLink, Nightscout, Tidepool, mySugr or AIM-94. "
        "An export that is not in English must keep its columns as they came. "
        "A diary kept by hand needs a header such as: time,glucose (mg/dL),meal,bolus,basal,carbs,exercise"
    )


def _rows(content: bytes, text: str, source: str) -> list[Row]:
    separator = find_separator(text)
    read = workbook_rows(content, source) if is_workbook(content) else delimited_rows(text, source, separator)
    rows = list(read)
    if is_wrapped(rows[:SAMPLE_ROWS]):
        return list(delimited_rows(unwrapped(rows, source), source))
    return list(with_lone_lines_split(rows, separator))
