"""Write a table as an xlsx workbook, in which no text is ever a number or a formula."""

import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.errors import InputError
from netchron.io.cells.spreadsheet import EXACT_BELOW
from netchron.io.files import atomic_output

MAX_SHEET_ROWS = 2**20 - 1  # under the header
MAX_CELL_LENGTH = 32_767
FIRST_YEAR = 1901  # spreadsheets have no days before 1900, and disagree on some in it
ROWS_PER_BLOCK = 20_000


def check_sheet_rows(path: Path, count: int) -> None:
    """A verb asks as soon as it knows how many rows it will write."""
    if path.suffix.lower() == ".xlsx" and count > MAX_SHEET_ROWS:
        raise InputError(
            f"{path}: {count:,} rows are over a sheet's limit of {MAX_SHEET_ROWS:,}; "
            "end the name in .csv or .parquet"
        )


def write_workbook(table: pa.Table, path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    check_sheet_rows(path, len(table))
    table = pa.table([_storable(path, column) for column in table.columns], table.column_names)
    with (
        atomic_output(path) as temporary,
        tempfile.TemporaryDirectory(prefix=".netchron-", dir=path.parent) as scratch,
    ):
        packed = io.BytesIO()  # on a full disk, a half-closed archive would complain at exit
        workbook = Workbook(packed, {"constant_memory": True, "tmpdir": scratch})
        _fill(workbook, table)
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from error
        temporary.write_bytes(packed.getbuffer())


def _storable(path: Path, column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The column itself if a spreadsheet holds its values exactly, and otherwise its text."""
    kind = column.type
    if pa.types.is_floating(kind):
        return pc.if_else(pc.is_finite(column), column, None)
    if column.null_count == len(column) or pa.types.is_boolean(kind):
        return column
    if pa.types.is_integer(kind) and pc.max(pc.abs(column)).as_py() < EXACT_BELOW:
        return column
    is_plain_time = pa.types.is_date(kind) or kind == pa.timestamp("s")
    if is_plain_time and pc.min(column).as_py().year >= FIRST_YEAR:
        return column
    text = column.cast(pa.large_string())
    if pc.max(pc.utf8_length(text)).as_py() > MAX_CELL_LENGTH:
        raise InputError(
            f"{path}: a name is over a cell's limit of {MAX_CELL_LENGTH:,} characters; "
            "write .csv or .parquet"
        )
    return text


def _fill(workbook: Any, table: pa.Table) -> None:
    sheet = workbook.add_worksheet()
    sheet.freeze_panes(1, 0)
    writers = [_writer(workbook, sheet, *column) for column in enumerate(table.schema)]
    sheet.write_row(0, 0, table.column_names, workbook.add_format({"bold": True}))
    row = 0
    for block in table.to_batches(ROWS_PER_BLOCK):
        for values in zip(*(column.to_pylist() for column in block.columns), strict=True):
            row += 1
            for place, value in enumerate(values):
                if value is not None:
                    writers[place](row, place, value)


def _writer(workbook: Any, sheet: Any, place: int, field: pa.Field) -> Callable[..., object]:
    """Format a column, wide enough for a long id or a time, and say how to write its cells."""
    kind, write, spelling, width = field.type, sheet.write_number, "General", 13
    if pa.types.is_large_string(kind):
        write, spelling, width = partial(_write_text, sheet), "@", 21
    elif pa.types.is_date(kind):
        write, spelling = sheet.write_datetime, "yyyy-mm-dd"
    elif pa.types.is_timestamp(kind):
        write, spelling, width = sheet.write_datetime, "yyyy-mm-dd hh:mm:ss", 21
    elif pa.types.is_boolean(kind):
        write = sheet.write_boolean
    elif pa.types.is_integer(kind):
        spelling = "0"
    style = workbook.add_format({"num_format": spelling})
    sheet.set_column(place, place, max(width, len(field.name) + 2), style)
    return partial(write, cell_format=style)


def _write_text(sheet: Any, row: int, place: int, text: str, cell_format: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # xlsxwriter would take it for markup
        sheet.write_rich_string(row, place, text[0], text[1], text[2:], cell_format)
    else:
        sheet.write_string(row, place, text, cell_format)
