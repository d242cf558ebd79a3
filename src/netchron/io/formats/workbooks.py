"""Read a sheet of an xlsx workbook, by the same rules as a text file."""

import logging
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from netchron.core.errors import InputError
from netchron.io.cells.columns import name_key
from netchron.io.cells.spreadsheet import spell_cell
from netchron.io.cells.table import NoRowsError, Table
from netchron.io.cells.values import matches
from netchron.io.formats.delimited import grid_table
from netchron.io.formats.grid import Grid
from netchron.io.formats.request import Request
from netchron.io.formats.text import TOP_LINES, Rows
from netchron.io.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES, check_unpacked

log = logging.getLogger(__name__)

FILLED_COLUMN = re.compile(rb' r="([A-Z]+)\d+"[^>/]*>')
LAST_FILLED_ROW = re.compile(rb'.* r="[A-Z]+(\d+)"[^>/]*>', re.DOTALL)
SHARED_TEXT = re.compile(rb' t="s"[^>]*>\s*<(?:\w+:)?v>(\d+)')
NO_RESULT = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_workbook(path: Path, request: Request) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_contents(path)
        with CalamineWorkbook.from_path(path) as workbook:
            sheet = _choose_sheet(path, workbook, request)
            cells = sheet.to_python(skip_empty_area=False)
    except (
        OSError,
        EOFError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
        CalamineError,
    ) as error:
        raise InputError(
            f"{path}: not a whole xlsx file ({error}); save it again, with no password"
        ) from error
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():  # a group's name or its date
        if top < len(cells) and left < len(cells[0]):
            for row in cells[top + 1 : bottom + 1]:
                row[left] = cells[top][left]
    margin = sheet.start[1]
    texts = pa.array([spell_cell(cell) for row in cells for cell in row[margin:]], pa.string())
    width, count = len(cells[0]) - margin, len(cells)
    fields = pa.ListArray.from_arrays(np.arange(count + 1) * width, texts)
    is_filled = matches(texts, r"\S").reshape(count, width)
    is_comment = matches(texts[::width], "^[#%] ") & (is_filled.sum(axis=1) == 1)
    rows = Rows(fields, np.arange(1, count + 1), is_comment, "")
    return grid_table(path, Grid.of(rows), request)


def _check_contents(path: Path) -> None:
    """calamine holds a sheet as a full rectangle, and gives each cell a copy of its shared text."""
    with zipfile.ZipFile(path) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        size = sum(part.file_size for part in parts)
        check_unpacked(path, size, MAX_WORKBOOK_BYTES)
        lengths: dict[int, int] = {}
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            with archive.open(part) as file:  # it stops at the stated size, and checks the sum
                xml = file.read(part.file_size + 1)
            if "sharedstrings" in part.filename.lower():
                lengths = dict(enumerate(map(len, re.split(rb"</(?:\w+:)?si>", xml))))
            elif "worksheets/" in part.filename and (last := LAST_FILLED_ROW.match(xml)):
                _check_sheet(path, xml, int(last[1]))
                size += sum(lengths.get(int(place), 0) for place in SHARED_TEXT.findall(xml))
                check_unpacked(path, size, MAX_WORKBOOK_BYTES)


def _check_sheet(path: Path, xml: bytes, height: int) -> None:
    letters = max(set(FILLED_COLUMN.findall(xml)), key=lambda letters: (len(letters), letters))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
    if height * width > MAX_SHEET_CELLS:
        raise InputError(
            f"{path}: a sheet reaches to column {letters.decode()} and row {height}, over the "
            f"limit of {MAX_SHEET_CELLS:,} cells; clear the stray cells, or save it as CSV"
        )
    if b"</f>" in xml and (formula := NO_RESULT.search(xml)):
        raise InputError(
            f"{path}, cell {formula[1].decode()}: its formula has no stored result; "
            "open the file in a spreadsheet, and save it again"
        )


def _choose_sheet(path: Path, workbook: Any, request: Request) -> Any:
    """The only sheet with a table, or else with a usual header, or else with the usual name."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    wanted = "nodes" if request.nodes else "edges"
    tops = {}
    for about in workbook.sheets_metadata:
        if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            if len(workbook.sheet_names) == 1 and sheet.start is not None:
                return sheet
            if top := sheet.to_python(nrows=TOP_LINES):
                tops[about.name] = [list(map(spell_cell, row)) for row in top]
    if not tops:
        raise NoRowsError(f"{path}: no {wanted}, since the workbook is empty; fill in a sheet")
    headed = [name for name, top in tops.items() if any(map(request.is_heading, top))]
    wide = [name for name, top in tops.items() if len(top[0]) > 1]
    named = [name for name in tops if name_key(name) == wanted]
    found = named or headed or wide or list(tops)
    if len(found) > 1:
        raise InputError(
            f"{path}: the {wanted} may be in sheet {' or '.join(map(repr, found[:12]))}; "
            f"join them, or name the right one {wanted!r}"
        )
    if len(tops) > 1:
        log.info(f"{path}: reading the sheet {found[0]!r}.")
    return workbook.get_sheet_by_name(found[0], load_merged_cells=True)
