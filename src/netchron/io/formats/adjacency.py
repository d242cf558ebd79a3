"""Tell an adjacency matrix from an edge list in text or a sheet, and list its entries."""

import logging
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.errors import InputError
from netchron.io.cells.columns import name_key
from netchron.io.cells.edge_columns import USUAL_NAMES
from netchron.io.cells.table import Table
from netchron.io.cells.values import MISSING, NUMBER, all_match
from netchron.io.formats.grid import Grid
from netchron.io.formats.request import Request
from netchron.io.limits import MAX_COLUMNS, check_shape

log = logging.getLogger(__name__)

ZERO = r"[-+]?0+(?:[.,]0*)?(?:e[-+]?\d+)?|false"
IS_NUMBER = re.compile(NUMBER).fullmatch
TOTALS = ("total", "grandtotal", "sum")
WIDEST_EDGE_LIST = 10
"""A square of numbers that is wider than this is no edge list by chance."""


class Layout(NamedTuple):
    rows: np.ndarray
    """The grid's rows that hold entries."""
    margin: int
    """How many columns stand before the entries."""
    sources: list[str]
    targets: list[str]
    is_sure: bool = False
    """Whether the names alone show that this is a matrix."""


def adjacency_table(path: Path, grid: Grid, request: Request) -> Table | None:
    """None for what is no matrix. The entries are weights, unless `--time` makes them times."""
    options = request.options
    if request.nodes or options.has_groups or (options.source, options.target) != (None, None):
        return None
    if not (layout := _find_layout(grid, request)):
        return None
    height, width = len(layout.sources), len(layout.targets)
    check_shape(path, height, width)
    columns = [grid.column(layout.rows, layout.margin + place) for place in range(width)]
    codes, distinct = pd.factorize(pa.chunked_array(columns).to_pandas())
    lower = distinct.str.lower()
    is_edge = ~(lower.isin(MISSING) | lower.str.fullmatch(ZERO))
    places = np.flatnonzero(is_edge[codes])
    column, row = np.divmod(places, height)
    sources, targets = pd.Index(layout.sources)[row], pd.Index(layout.targets)[column]
    if not layout.is_sure:
        values = pd.Series(distinct[is_edge])
        # In a small edge list, the ends alone would put a value on the diagonal.
        is_plain = all_match(values, r"1([.,]0*)?") or not (sources == targets).any()
        has_gaps = len(places) < len(codes)
        if not all_match(values, NUMBER) or not (width > WIDEST_EDGE_LIST or is_plain * has_gaps):
            return None

    _check_names(path, layout)
    log.info(f"{path}: read as an adjacency matrix of {height:,} rows and {width:,} columns.")
    is_named = options.time is not None or options.weight == "value" or options.count_rows
    entries = {"value" if is_named else "weight": distinct[codes[places]]}
    cells = pd.DataFrame({"source": sources, "target": targets} | entries)
    cells.index = pd.Index(row * width + column + 1)
    # A symmetric matrix lists each edge twice, which must not double its weight.
    if not options.directed and _is_symmetric(cells):
        cells = cells[cells["source"] <= cells["target"]]
    return Table(cells.sort_index(), str(path), "entries")


def _find_layout(grid: Grid, request: Request) -> Layout | None:
    rows = grid.body
    if not 2 < len(rows) <= MAX_COLUMNS:
        return None
    rows = rows[np.argmax(grid.filled[rows] > 1) :]  # without titles
    width, top = int(grid.reach[rows].max()), grid.row(rows[0])[: grid.reach[rows[0]]]
    is_square = len(rows) - width in (0, 1)
    if len(rows) < 3 or width < 3 or (top[0] and not is_square):
        return None
    if request.options.header is not False:
        # R leaves out the corner.
        above, beside = top[1 - width :], grid.column(rows[1:], 0).to_pylist()
        are_names = all(
            all(names) and len(set(names)) == len(names) > 1 for names in (above, beside)
        )
        are_words = not any(map(IS_NUMBER, beside))
        has_corner = len(top) < width or not IS_NUMBER(top[0])
        if are_names and set(above) == set(beside) and has_corner and (are_words or width > 3):
            return Layout(rows[1:], 1, beside, above, are_words)
        if USUAL_NAMES.intersection(name_key(name) for name in top if len(name) > 1):
            return None
        if are_names and are_words and not top[0] and width > 3:  # such as plants by their visitors
            return Layout(rows[1:], 1, beside, above)
        is_header = not any(map(IS_NUMBER, top)) or top == list(map(str, range(width)))
        if is_header and len(rows) - 1 == width == len(set(top)) and all(top):
            return Layout(rows[1:], 0, top, top)
    numbers = [str(node + 1) for node in range(width)]
    return Layout(rows, 0, numbers, numbers) if len(rows) == width else None


def _check_names(path: Path, layout: Layout) -> None:
    """Rows and columns name the same nodes, or else two kinds. Anything between is a slip."""
    sides = layout.sources, layout.targets
    if totals := [names[-1] for names in sides if name_key(names[-1]) in TOTALS]:
        raise InputError(f"{path}: {totals[0]!r} would be a node; remove the matrix's totals")
    odd = set(layout.sources) ^ set(layout.targets)
    if odd and set(map(str.casefold, layout.sources)) & set(map(str.casefold, layout.targets)):
        raise InputError(
            f"{path}: {min(odd)!r} names a row or a column of the matrix, but not both; "
            "give each node both, under one spelling"
        )


def _is_symmetric(cells: pd.DataFrame) -> bool:
    numbers = pd.to_numeric(cells.iloc[:, 2], errors="coerce")
    if numbers.notna().all():  # 1 is 1.0
        cells = cells.iloc[:, :2].assign(value=numbers)
    mirrored = cells.rename(columns={"source": "target", "target": "source"})
    return len(cells.merge(mirrored)) == len(cells)
