"""Read the nodes' categories from a file, a dict, a Series or a frame."""

import logging
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from netchron.core.network import Network
from netchron.io.cells.columns import Role, name_key
from netchron.io.cells.names import as_text, is_named
from netchron.io.cells.node_columns import NodeLayout
from netchron.io.nodes.matching import find_nodes
from netchron.io.nodes.table import NodeTable, read_node_table
from netchron.io.options import Column

log = logging.getLogger(__name__)

CATEGORY_NAMES = (
    ("category",),
    ("function", "class", "type", "group", "community", "modularityclass"),
    ("label",),
)
NO_CATEGORY = "(none)"
MAX_CATEGORIES = 500


class Categories(NamedTuple):
    codes: np.ndarray
    """Each node's place in `names`."""
    names: np.ndarray


def read_categories(
    given: Any, network: Network, column: Column | None = None, encoding: str = "utf-8"
) -> Categories:
    """Nodes that the table lacks, or leaves empty, make up the category `NO_CATEGORY`."""
    role = Role("category", CATEGORY_NAMES, "--category-column", column, _may_be_categories)
    layout = NodeLayout("categories", (role,))
    read = read_node_table(given, layout, network.name_texts.to_pandas(), encoding)
    table, names, values = read.table, read.names, _category_column(read)
    filled = is_named(values)
    if not filled.any():
        raise table.error(layout.nothing_given)
    values = as_text(values[filled].convert_dtypes(), unescape=table.origin == "text")
    rows = pd.DataFrame({"node": find_nodes(table, names[filled], network), "category": values})
    rows = rows[rows["node"] >= 0].drop_duplicates()
    if (clashes := rows.duplicated("node")).any():
        problem = f"the node {str(names[clashes.idxmax()])!r} has two categories; keep one"
        raise table.error(problem, clashes.idxmax())

    of_nodes = rows.set_index("node")["category"].reindex(range(len(network.names)))
    codes, distinct = pd.factorize(of_nodes.fillna(NO_CATEGORY), sort=True)
    if len(distinct) > MAX_CATEGORIES:
        raise table.error(
            f"{len(distinct):,} categories are more than {MAX_CATEGORIES}; join some, or name "
            "another column with --category-column"
        )
    log.info(
        f"{table.label}: nodes with a category: {len(rows):,} of {len(codes):,}; "
        f"categories: {rows['category'].nunique():,}."
    )
    looks = distinct.str.normalize("NFKC").str.casefold().str.rstrip(".")
    alike = distinct[looks.duplicated(keep=False)]
    if len(alike):
        log.warning(f"Categories that look alike are kept apart: {'; '.join(alike[:6])}")
    return Categories(codes, distinct.to_numpy(object))


def _may_be_categories(column: pd.Series) -> bool:
    """A label that differs for every node is just another name."""
    is_label = name_key(column.name) == "label"
    return bool(is_named(column).any() and (not is_label or column.duplicated().any()))


def _category_column(read: NodeTable) -> pd.Series:
    if "category" in read.values:
        return read.values["category"]
    likely = [column for column in read.others if column.duplicated().any()]
    likely = likely or [column for column in read.others if name_key(column.name) == "label"]
    if len(likely) != 1:
        raise read.table.error(
            "cannot tell which column has the categories; name it with --category-column"
        )
    return likely[0]
