"""Find where the table starts in a text file, and whether its first row names the columns."""

import re
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.errors import InputError
from netchron.io.cells.columns import is_name, name_key
from netchron.io.cells.names import as_text
from netchron.io.cells.node_columns import NodeLayout
from netchron.io.cells.values import MISSING
from netchron.io.formats.grid import Grid
from netchron.io.formats.request import Request
from netchron.io.formats.text import TOP_LINES

NUMBER_OR_DATE = re.compile(
    r"(?:[<>]=?|[≤≥…]|\.\.|(?i:before|after))?\s*[-+]?\.?\d[\d\s.,:/TZeE+…-]*([AP]M)?"
)


def find_header(
    path: Path, grid: Grid, rows: np.ndarray, request: Request
) -> tuple[list[str] | None, int]:
    """The column names if there are any, and which of `rows` the table starts at."""
    first, options = int(rows[0]), request.options
    if options.header is False:
        return None, first
    top = {int(row): grid.row(row) for row in rows[:TOP_LINES]}
    for row, cells in top.items():
        if request.is_heading(cells) and (row == first or not _has_number(cells)):
            # In a network of words, "from" and "to" may be just another edge.
            follows_its_like = row - 1 in top and grid.filled[row - 1] == grid.filled[row]
            is_sure = (
                options.header or is_name(options.source or options.member) or "from" not in cells
            )
            if follows_its_like and not is_sure:
                raise _ambiguous(path, grid, row)
            return cells, row
    named = {name_key(column) for column in request.given if is_name(column)}
    for row, cells in top.items():
        if named & set(map(name_key, cells)):
            return cells, row
    if names := _names_in_comment(grid, first, max(map(len, top.values())), request):
        return names
    if options.header:
        return top[first], first
    while len(rows) > 1 and _is_title(grid, rows):
        rows = rows[1:]
    if request.nodes:
        top = {row: cells for row, cells in top.items() if row >= rows[0]}
        if found := _names_above_nodes(top, request.nodes, request.node_names):
            return found
    return grid.row(rows[0]) if _is_header(path, grid, rows, request) else None, int(rows[0])


def _names_in_comment(
    grid: Grid, first: int, width: int, request: Request
) -> tuple[list[str], int] | None:
    """SNAP names the columns in a comment above them, not always with the same separator."""
    for row in map(int, np.flatnonzero(grid.rows.is_comment[:first])[:-TOP_LINES:-1]):
        cells = [cell for cell in (cell.lstrip("#% ") for cell in grid.row(row)) if cell]
        for names in (cells, re.findall(r"[^\s,;]+", " ".join(cells))):
            if len(names) == width and (
                request.is_heading(names) or request.is_heading(names, node_like=True)
            ):
                return names, row
    return None


def _names_above_nodes(
    top: dict[int, list[str]], layout: NodeLayout, node_names: pd.Series
) -> tuple[list[str], int] | None:
    """Any row above the network's first node may be the header, since it would go unused."""
    cells = pd.Series(top, dtype=object).explode()
    # Loosely, since the ids that pandas wrote as 7.0 are mended only later.
    spelled, known = (
        names.str.lower().str.removesuffix(".0")
        for names in (as_text(cells, unescape=True), node_names)
    )
    met = known[known.isin(spelled)]  # pandas is slow to search among many texts
    with_nodes = set(cells.index[spelled.isin(met)])
    above = list(takewhile(lambda row: row not in with_nodes, top))
    usual = [row for row in above if layout.names_a_value(set(map(name_key, top[row])))]
    likely = usual or [row for row in above[:1] if not _has_number(top[row])]
    return (top[likely[0]], likely[0]) if likely else None


def _is_title(grid: Grid, rows: np.ndarray) -> bool:
    """A comment that holds a separator, or the column numbers that pandas writes above text."""
    cells, below = grid.row(rows[0]), grid.row(rows[1])
    if cells == [str(place) for place in range(len(cells))]:
        ends_below = (grid.column(rows[1:TOP_LINES], end).to_pylist() for end in (0, 1))
        return not any(map(_has_number, ends_below))
    return bool(re.match(r"[#%].* ", cells[0])) and not below[0].startswith(("#", "%"))


def _is_header(path: Path, grid: Grid, rows: np.ndarray, request: Request) -> bool:
    """Judge a first row that has none of the usual names by the rows below it."""
    cells = grid.row(rows[0])
    if len(rows) > 1 and not cells[0] and _counts_rows(grid.column(rows[1:TOP_LINES], 0)):
        return True
    if len(rows) == 1 or _has_number(cells) or request.nodes:
        return False
    between = request.options.member_separator
    if between and any(between in cell for cell in cells):
        return False
    # A node is met again in another row, but a column's name only in a repeat of the header.
    ends = [grid.column(rows[1:], end) for end in (0, 1)]
    met = [pc.is_in(end, pa.array([cell for cell in cells[:2] if cell], end.type)) for end in ends]
    repeat = pc.and_(pc.equal(ends[0], cells[0]), pc.equal(ends[1], [*cells, ""][1]))
    if pc.any(pc.and_not(pc.or_(*met), repeat)).as_py():
        return False
    for place, cell in enumerate(cells):
        below = grid.column(rows[1:TOP_LINES], place).to_pylist()
        below = [value for value in below if value.casefold() not in MISSING and value != cell]
        if cell.casefold() not in MISSING and below and all(map(NUMBER_OR_DATE.fullmatch, below)):
            return True
    if request.is_heading(cells, node_like=True):
        return True
    raise _ambiguous(path, grid, rows[0])


def _counts_rows(column: pa.Array) -> bool:
    """Whether this is the index that pandas or R writes, under an empty name."""
    numbers = [[str(first + row) for row in range(len(column))] for first in (0, 1)]
    return column.to_pylist() in numbers


def _has_number(cells: list[str]) -> bool:
    return any(map(NUMBER_OR_DATE.fullmatch, cells))


def _ambiguous(path: Path, grid: Grid, row: int) -> InputError:
    return InputError(
        f"{path}, {grid.unit} {grid.rows.lines[row]}: {' '.join(grid.row(row))[:80]!r} "
        "may be an edge or a header; add --header or --no-header"
    )
