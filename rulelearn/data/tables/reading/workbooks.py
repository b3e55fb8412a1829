"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Sequence

from rulelearn.data.tables.delimited import Row
from rulelearn.data.tables.reading.spelling import spelt_as_in
from rulelearn.data.tables.schema import category_text
from rulelearn.errors import InputError, warn

_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_workbook(content: bytes) -> bool:
    return content.startswith(_MARKS)


def workbook_rows(content: bytes, source: str, sheet: str | None = None) -> list[Row]:
    """The rows that are not blank, as text, from the named sheet or else the largest."""
    rows = (
        Row(line, [category_text(cell).strip() for cell in values])
        for line, values in enumerate(_sheet_values(content, source, sheet), start=1)
        if values.count("") < len(values)
    )
    return [row for row in rows if any(row.cells)]


def _sheet_values(content: bytes, source: str, sheet: str | None) -> Sequence[Sequence[object]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        wanted = workbook.sheet_names
        wanted = wanted if sheet is None else [spelt_as_in(sheet, wanted, f"{source} has no sheet")]
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in wanted]
    except CalamineError as error:
        raise InputError(
            f"Cannot read {source} as a workbook: {error}. If it is a zip archive, unpack it first. "
            "Otherwise save the table alone, as .xlsx or CSV."
        ) from error
    filled = sorted((each for each in sheets if each.height), key=lambda each: -each.height * each.width)
    if len(filled) > 1:
        warn(f"The largest sheet of {source}, {filled[0].name!r}, was read. Choose another with --sheet.")
    return filled[0].to_python(skip_empty_area=False) if filled else []
