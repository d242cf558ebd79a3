"""Read Cytoscape's SIF: on each line a node, a kind of link, and any number of targets."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.table import NoRowsError, Table
from netchron.io.formats.delimited import grid_table
from netchron.io.formats.grid import Grid
from netchron.io.formats.request import Request
from netchron.io.formats.text import split_rows


def read_sif(path: Path, text: str, request: Request) -> Table:
    # By Cytoscape's rule, one tab anywhere makes spaces a part of the names.
    separator = request.options.separator or ("tab" if "\t" in text else "space")
    request = replace(request, options=replace(request.options, separator=separator))
    grid = Grid.of(split_rows(path, text, request))
    body = grid.body
    if len(body) and (request.options.header or request.is_heading(grid.row(body[0]))):
        return grid_table(path, grid, request)  # only a table has a header
    reach = grid.reach[body]
    if (reach == 2).any():
        raise InputError(
            f"{path}, line {grid.rows.lines[body[reach == 2][0]]}: 2 fields, where SIF has a node, "
            "a kind of link and its targets; mend it, or end a plain edge list's name in .txt"
        )
    counts = np.maximum(reach - 2, 0)
    if not counts.any():
        raise NoRowsError(f"{path}: no edges; each line needs a node, a kind of link and a target")
    rows = np.repeat(body, counts)
    target_places = 2 + np.arange(len(rows)) - np.repeat(np.cumsum(counts) - counts, counts)
    places = {"source": 0, "interaction": 1, "target": target_places}
    cells = pd.DataFrame({name: grid.column(rows, at).to_pandas() for name, at in places.items()})
    dropped = Counter({"node alone": int((reach == 1).sum())})
    return Table(cells.set_axis(range(1, len(rows) + 1)), str(path), "entries", dropped=dropped)
