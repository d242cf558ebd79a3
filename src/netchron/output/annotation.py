"""Set a restored history on the caller's own networkx or igraph graph."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from netchron.core.errors import InputError
from netchron.core.network import Network
from netchron.io.cells.attributes import carried_name

PREFIX = "restored_"
"""So that no given time is overwritten, and no estimate is later read as a given time."""


def require_graph(graph: Any) -> None:
    if not hasattr(graph, "is_directed"):
        raise InputError(
            f"annotate=True needs a networkx or igraph graph, not a {type(graph).__name__}; "
            "leave it out, and use the frame that is returned"
        )


def annotate_graph(graph: Any, nodes: pd.DataFrame, edges: pd.DataFrame, network: Network) -> None:
    """Parallel edges get the same values. What was not restored, such as a loop, gets none."""
    directed, own = network.topology.directed, network.attributes
    nodes, edges = (
        frame.drop(columns=[carried_name(name) for name, _ in attributes])
        for frame, attributes in ((nodes, own.nodes), (edges, own.edges))
    )
    of_node = dict(zip(nodes["node"], _records(nodes.drop(columns="node")), strict=True))
    records = _records(edges.drop(columns=["source", "target"]))
    ways = [("source", "target")] if directed else [("source", "target"), ("target", "source")]
    of_edge: dict[Hashable, dict[str, Any]] = {}
    for one, other in ways:
        of_edge.update(zip(zip(edges[one], edges[other], strict=True), records, strict=True))

    if hasattr(graph, "es"):  # igraph, which holds an attribute as one list
        names = graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount())
        pairs = [(names[one], names[other]) for one, other in graph.get_edgelist()]
        for items, keys, found in ((graph.vs, names, of_node), (graph.es, pairs, of_edge)):
            rows = [found.get(key, {}) for key in keys]
            for name in records[0]:
                items[name] = [row.get(name) for row in rows]
        return
    updates = [(data, of_node.get(node, {})) for node, data in graph.nodes(data=True)]
    updates += [
        (data, of_edge.get((one, other), {})) for one, other, data in graph.edges(data=True)
    ]
    for data, row in updates:
        for name in records[0]:
            if row.get(name) is None:  # networkx's writers refuse None
                data.pop(name, None)
            else:
                data[name] = row[name]


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    return frame.astype(object).where(frame.notna(), None).add_prefix(PREFIX).to_dict("records")
