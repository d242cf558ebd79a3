"""Read a text file as a table, and refuse rows that do not fit it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.columns import name_key
from netchron.io.cells.table import NoRowsError, Table
from netchron.io.cells.values import all_match
from netchron.io.formats.adjacency import adjacency_table
from netchron.io.formats.grid import Grid
from netchron.io.formats.header import find_header
from netchron.io.formats.request import Request
from netchron.io.formats.suggested import suggested_rows
from netchron.io.formats.text import WHITESPACE, split_rows
from netchron.io.limits import check_shape

# What a field looks like when the separator after it was mistyped.
RUN_TOGETHER = r"[\t;,|]|  | \d[\d./:-]*$"
JODIE_FEATURES = "commaseparatedlistoffeatures"  # one name for all further columns


def read_text_table(
    path: Path, text: str, request: Request, has_fixed_columns: bool = False
) -> Table:
    """With `has_fixed_columns`, the fields that a short row lacks are known to be its last."""
    return grid_table(path, Grid.of(split_rows(path, text, request)), request, has_fixed_columns)


def grid_table(path: Path, grid: Grid, request: Request, has_fixed_columns: bool = False) -> Table:
    check_shape(path, 0, int(grid.widths.max()))
    if matrix := adjacency_table(path, grid, request):
        return matrix
    is_comment, body = grid.rows.is_comment, grid.body
    # One cell may list a group, or name a node of unknown time. Among edges it is a slip.
    has_lists = bool(request.options.member_separator) and request.options.has_groups
    least = 1 if has_lists or request.nodes else 2
    full = body[grid.filled[body] >= (1 if has_lists else 2)]
    if not len(full) and request.nodes:
        raise InputError(f"{path}: {request.nodes.nothing_given}")
    if not len(full):
        fault = InputError if len(body) else NoRowsError
        raise fault(f"{path}: no edges; each row needs a source and a target")

    wide = full[grid.widths[full] > 1]
    names, start = find_header(path, grid, wide if len(wide) else full, request)
    titles = int((body < start).sum())
    body = body[body >= start + (names is not None and not is_comment[start])]
    if names and JODIE_FEATURES in map(name_key, names):
        grid = replace(grid, reach=np.minimum(grid.reach, len(names)))
    if names and _has_row_names(grid, body, len(names)):
        names = ["", *names]
    width = len(names) if names else int(grid.reach[body].max())
    check_shape(path, len(body), width)
    columns = [grid.column(body, place).to_pandas() for place in range(width)]
    cells = pd.concat(columns, axis=1).set_axis(grid.rows.lines[body])
    cells.columns = names or range(1, width + 1)
    headers = cells.index[:0]
    if (grid.reach[body] > width).any():
        ranked, headers = suggested_rows(grid, body, cells)
        grid = replace(grid, reach=grid.reach - np.isin(grid.rows.lines, ranked.union(headers)))
    if grid.rows.separator:
        _require_even_rows(path, grid, body, cells, least, has_fixed_columns)

    comments = np.flatnonzero(is_comment)
    edge_like = grid.column(comments[grid.widths[comments] == width], 0).to_pandas()
    commented_out = int(edge_like.str.match(r"[#%][^#%\s]").sum())
    dropped = Counter(
        {
            "comment": len(comments) - commented_out,
            "commented out": commented_out,
            "empty": int(((grid.filled == 0) & ~is_comment).sum()),
            "title": titles,
        }
    )
    if names:  # files that were joined end to end repeat it
        repeats = cells[cells.iloc[:, 0].str.lower() == names[0].lower()]
        for place, name in enumerate(names):
            repeats = repeats[repeats.iloc[:, place].str.lower() == name.lower()]
        headers = headers.union(repeats.index)
        dropped["repeated header"] = len(headers)
        cells = cells.drop(headers) if len(headers) else cells
    origin: Literal["text", "sheet"] = "text" if grid.rows.separator else "sheet"
    return Table(cells, str(path), origin, names is not None, dropped)


def _has_row_names(grid: Grid, body: np.ndarray, named: int) -> bool:
    """R's write.table numbers the rows, in a first column that the header leaves out."""
    if not len(body) or (grid.widths[body] != named + 1).any() or grid.reach[body].max() <= named:
        return False
    first, second, third = (grid.column(body, place).to_pandas() for place in range(3))
    # Or else it is the last column that has no name. The two ends tend to share nodes.
    are_ends = first.isin(second).any() and not second.isin(third).any()
    is_count = named > 1 and all_match(first, r"\d+") and first.is_unique
    return is_count and not are_ends


def _require_even_rows(
    path: Path, grid: Grid, body: np.ndarray, cells: pd.DataFrame, least: int, is_fixed: bool
) -> None:
    """A row may leave out its last fields, where that cannot be a slip of another kind."""
    width, widths = cells.shape[1], grid.widths[body]
    misfit = (grid.reach[body] > width) | (widths < least)
    short = widths < width
    if grid.rows.separator == WHITESPACE:
        misfit |= short & (width > 3 and not is_fixed)  # nothing shows which field is missing
    elif short.any():
        odd = np.logical_or.reduce(
            [cells.iloc[:, end].str.contains(RUN_TOGETHER) for end in (0, 1)]
        )
        misfit |= short & odd & (not odd[~short].any())
    if misfit.any():
        row = body[misfit][0]
        mend = "use one separator throughout, and keep a place for each empty field"
        if grid.widths[row] > width:
            mend = "give every column a name, and quote a field that contains the separator"
        raise InputError(
            f"{path}, line {grid.rows.lines[row]}: {grid.widths[row]} field(s) in a table of "
            f"{width}; {mend}"
        )
