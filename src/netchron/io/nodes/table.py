"""Read a table about a network's nodes from a file, a dict, a Series or a frame."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.columns import name_key
from netchron.io.cells.names import is_named, parse_names
from netchron.io.cells.node_columns import NodeLayout, choose_node_columns
from netchron.io.cells.table import Table
from netchron.io.formats import read_table
from netchron.io.formats.objects import frame_table
from netchron.io.formats.request import Request
from netchron.io.options import ReadOptions


class NodeTable(NamedTuple):
    """The rows that name a node. Each Series is indexed by the row's number."""

    table: Table
    names: pd.Series
    values: dict[str, pd.Series]
    """By role. A role that no column has is left out."""
    others: list[pd.Series]
    """The columns with no role."""


def read_node_table(
    given: Any, layout: NodeLayout, node_names: pd.Series, encoding: str = "utf-8"
) -> NodeTable:
    """`node_names` are the network's. They settle what a table's header leaves open."""
    if isinstance(given, str | os.PathLike):
        request = Request(ReadOptions(encoding=encoding), layout, node_names)
        table = read_table(Path(given).expanduser(), request)
    else:
        table = frame_table(_as_frame(given, layout), f"the {layout.content}")
    columns = choose_node_columns(table, layout, node_names)
    named = is_named(columns.node)
    rows = slice(None) if named.all() else named  # a mask would copy every column
    names = parse_names(table, columns.node[rows], node_names)
    values = {role: column[rows] for role, column in columns.values.items()}
    others = [column[rows] for column in columns.others]
    return NodeTable(table, names, values, others)


def _as_frame(given: Any, layout: NodeLayout) -> pd.DataFrame:
    value = layout.values[0].name if layout.values else "value"
    if isinstance(given, Mapping):
        return pd.DataFrame({"node": list(given), value: list(given.values())}, dtype=object)
    if isinstance(given, pd.DataFrame) and given.shape[1] == 1:
        given = given.iloc[:, 0]
    if isinstance(given, pd.Series):
        if isinstance(given.name, str) and name_key(given.name) != "node":
            value = given.name
        return pd.DataFrame({"node": given.index.to_flat_index(), value: given.array})
    if not isinstance(given, pd.DataFrame):
        raise InputError(
            f"cannot read {layout.content} from a {type(given).__name__}; "
            "give a path, a dict, or a pandas Series or frame"
        )
    return given
