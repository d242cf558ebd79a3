"""The files that a history is written to: their checks before the work, and the edges' formats."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from netchron.core.errors import InputError
from netchron.core.paths import FilePath, as_path
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.standing import standing_at
from netchron.dating.restoration.summary import Note
from netchron.history.storage import SUFFIX
from netchron.io.files import check_output, output_suffix
from netchron.output.graphs import GRAPH_FORMATS, write_graph
from netchron.output.tables import TABLE_FORMATS, write_table

EDGE_FORMATS = (*TABLE_FORMATS, *GRAPH_FORMATS)
LIKELY = 0.5


def check_edges_output(path: FilePath, inputs: Iterable[object]) -> None:
    problem = f"cannot write this format; end it in {', '.join(EDGE_FORMATS)}"
    _check(path, EDGE_FORMATS, problem, inputs)


def check_page_output(path: FilePath, inputs: Iterable[object]) -> None:
    _check(path, (".html", ".htm"), "the report is a web page; end its name in .html", inputs)


def check_history_output(path: FilePath, inputs: Iterable[object]) -> None:
    _check(path, (SUFFIX,), f"a saved history is known by its name; end it in {SUFFIX}", inputs)


def write_edges(
    restoration: Restoration, output: FilePath, standing: np.ndarray | None = None
) -> None:
    """With `standing`, as from `likely_standing`, only the network of that time."""
    edges, path, order = restoration.edges.table(), as_path(output), restoration.order
    if standing is not None:
        is_kept = standing >= LIKELY
        edges, order = (
            edges.append_column("probability", [standing]).filter(is_kept),
            order[is_kept],
        )
    if path.suffix.lower() in GRAPH_FORMATS:
        topology, nodes = restoration.network.topology, restoration.nodes
        is_linked = np.isin(nodes.nodes["node"], [topology.sources[order], topology.targets[order]])
        whole = (
            restoration.dealt_nodes(nodes.nodes["node"][is_linked]),
            restoration.dealt_edges(order),
            restoration.dealt_ends(order),
        )
        write_graph(nodes.table().filter(is_linked), edges, whole, topology.directed, path)
    else:
        write_table(edges, path)


def likely_standing(restoration: Restoration, time: Any) -> tuple[np.ndarray, Note]:
    """For each row of the edges, the probability that it stood at the time. And what to say."""
    standing = np.asarray(standing_at(restoration, time).values["probability"])
    return standing, Note(
        f"Edges that more likely than not stood at {time}: {(standing >= LIKELY).sum():,} of "
        f"{len(standing):,}. With the less likely ones, about {standing.sum():,.0f} did."
    )


def write_groups(restoration: Restoration, output: FilePath) -> None:
    """The table has no rows if the groups have no times of their own."""
    table = pa.table({"group": pa.array([], pa.string())})
    if isinstance(restoration, GroupRestoration):
        table = restoration.groups.table()
    write_table(table, as_path(output))


def _check(
    path: FilePath, suffixes: tuple[str, ...], problem: str, inputs: Iterable[object]
) -> None:
    if output_suffix(as_path(path)) not in suffixes:
        raise InputError(f"{path}: {problem}")
    check_output(as_path(path), inputs)
