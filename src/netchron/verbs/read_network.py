"""Read a network, without restoring it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.verbs.options import (
    READING,
    takes,
)

if TYPE_CHECKING:
    from netchron.core.network import Network


@takes(*READING)
def read_network(edges: Any, **reading: Any) -> Network:
    """Read a network as every verb does, and log what became of every row.

    Parameters
    ----------
    edges : path, DataFrame, graph or sparse matrix
        A file or a folder of snapshots, a pandas frame, a networkx or igraph graph, or a SciPy
        sparse matrix. The options name a column by its name, or by its number from 1.

    Returns
    -------
    Network
        Its `topology`, its `dates`, its nodes' `names`, and an `account` of the rows.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> read_network(barabasi_albert(100)).topology.node_count
    100
    """
    from netchron.verbs.common import read_edges

    return read_edges(edges, reading)
