"""Tables from what Python users hold: frames, graphs and sparse matrices."""

from dataclasses import replace
from typing import Any

import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.table import Table
from netchron.io.formats.matrices import matrix_entries
from netchron.io.options import ReadOptions


def object_table(edges: Any, options: ReadOptions) -> tuple[Table, ReadOptions]:
    """The object's edges, and the options completed by what the object itself says."""
    # By module name, so that no library is imported just to rule it out.
    libraries = {kind.__module__.partition(".")[0] for kind in type(edges).__mro__}
    if isinstance(edges, pd.DataFrame):
        return frame_table(edges, "the frame"), options
    if options.has_groups:
        raise InputError(
            f"cannot read groups from a {type(edges).__name__}; give a path or a frame"
        )
    if "networkx" in libraries and hasattr(edges, "is_directed"):
        rows = list(edges.edges(data=True))
        ends = [[row[0] for row in rows], [row[1] for row in rows]]
        attributes = pd.DataFrame([row[2] for row in rows], dtype=object)
    elif "igraph" in libraries and hasattr(edges, "is_directed"):
        names = edges.vs["name"] if "name" in edges.vs.attributes() else range(edges.vcount())
        if len(set(names)) < len(names) or None in names:
            raise InputError("the graph: its vertex names are not unique; give each its own")
        pairs = edges.get_edgelist()
        ends = [[names[pair[side]] for pair in pairs] for side in (0, 1)]
        values = {name: edges.es[name] for name in edges.es.attributes()}
        attributes = pd.DataFrame(values, dtype=object)
    elif "scipy" in libraries and hasattr(edges, "tocoo"):
        return _matrix_table(edges, options)
    else:
        raise InputError(
            f"cannot read edges from a {type(edges).__name__}; give a path, a pandas frame, "
            "a networkx or igraph graph, or a SciPy sparse matrix"
        )
    frame = pd.DataFrame({"source": ends[0], "target": ends[1]}, dtype=object)
    frame = pd.concat([frame, attributes], axis=1)
    table = replace(_table(frame, "the graph"), directed=edges.is_directed())
    return table, replace(options, source=1, target=2)


def frame_table(frame: pd.DataFrame, label: str) -> Table:
    has_header = not all(isinstance(name, int) for name in frame.columns)
    named = [name for name in frame.index.names if name is not None and name not in frame]
    if has_header and named:  # at the end, so that the columns keep their numbers
        frame = frame.assign(**{str(name): frame.index.get_level_values(name) for name in named})
    return _table(frame, label, has_header)


def _matrix_table(matrix: Any, options: ReadOptions) -> tuple[Table, ReadOptions]:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"the matrix: its shape is {matrix.shape}; give a square adjacency matrix")
    return Table(matrix_entries(matrix, options), "the matrix", "object"), options


def _table(frame: pd.DataFrame, label: str, has_header: bool = True) -> Table:
    cells = frame.set_axis(pd.RangeIndex(1, len(frame) + 1))
    if not has_header:
        cells.columns = range(1, cells.shape[1] + 1)
    return Table(cells, label, "object", has_header)
