"""Pack the nodes' and the edges' own histories into the room that the page has."""

import gzip
import json
from base64 import b64encode
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from netchron.core.ranks import rank
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.standing import position_knots
from netchron.output.page.columns import DOUBTED_ROWS, UNITS, columns, doubted_rows, in_units
from netchron.output.page.drawing import Drawing
from netchron.output.page.groups import group_table

MAX_NODES, MAX_EDGES, MIN_EDGES = 300_000, 300_000, 20_000
SLACK = 0.95
MILESTONES = (0.25, 0.5, 0.75, 1)
END_ROWS = 10
EDGES_PER_GROUP = 3
"""A group takes about as much room as so many edges."""


class Histories(NamedTuple):
    packed: str
    """JSON, as `pack` leaves it."""
    nodes: int
    edges: int


def pack(content: bytes) -> str:
    """Gzip in base64, which a browser can undo with no library."""
    return b64encode(gzip.compress(content, compresslevel=5, mtime=0)).decode()


def given_nodes(restoration: Restoration) -> np.ndarray:
    """The nodes whose first appearance is no estimate: it is given, or all their edges are."""
    topology, given = restoration.network.topology, restoration.network.given
    return given.of_nodes(topology).dated | topology.least_at_nodes(given.dated)


def pack_histories(restoration: Restoration, drawing: Drawing, room: int) -> Histories:
    """All of them if they fit in `room` bytes. Else newer edges go first, and then small nodes.

    What the page draws or lists always stays. The drawn nodes come first, so that they have the
    same numbers as in the drawing.
    """
    topology, rows = restoration.network.topology, np.argsort(restoration.order)
    oldest = np.arange(min(END_ROWS, len(rows)))
    lists = {
        "drawn": rows[restoration.dealt_order[drawing.places]],
        "oldest": oldest,
        "newest": len(rows) - 1 - oldest,
        "doubted": doubted_rows(restoration.edges)[:DOUBTED_ROWS],
    }
    lives = _Lives(restoration, lists)
    needed = pd.unique(np.append(drawing.nodes, lives.ends[lives.listed]))
    nodes = pd.unique(np.append(needed, np.argsort(rank(-topology.degrees, restoration.seed))))
    size = max(topology.edge_count, EDGES_PER_GROUP * len(restoration.network.groups or ()))
    node_count, edge_count = min(len(nodes), MAX_NODES), min(size, MAX_EDGES)
    while True:
        histories = lives.select(nodes[:node_count], edge_count)
        if len(histories.packed) <= room or (node_count == len(needed) and edge_count <= MIN_EDGES):
            return histories
        shrinking = SLACK * max(room, 0) / len(histories.packed)
        if edge_count > MIN_EDGES:  # the nodes' part stays, so the edges' must fall faster
            edge_count = max(MIN_EDGES, int(edge_count * shrinking**3))
        else:
            node_count = max(len(needed), int(node_count * shrinking))


class _Lives:
    """Each node's edges in order. An edge is known by its row in the restored table."""

    def __init__(self, restoration: Restoration, lists: dict[str, np.ndarray]) -> None:
        self.restoration, self.lists = restoration, lists
        self.listed = np.concatenate(list(lists.values()))
        self.limits = position_knots(restoration, restoration.clock)[[0, -1]][:, restoration.order]
        self.ends = np.column_stack(list(restoration.edges.nodes.values()))
        self.counts = np.bincount(self.ends.ravel())
        self.starts = np.cumsum(self.counts) - self.counts
        by_node = np.argsort(self.ends.ravel(), kind="stable")
        self.rows = by_node // 2
        # An edge matters as far as it is among the first of either end, and a hub shows more.
        shares = np.empty(len(by_node))
        shares[by_node] = np.arange(len(by_node)) - np.repeat(self.starts, self.counts)
        shares = (shares.reshape(-1, 2) + 0.5) / self.counts[self.ends]
        self.by_priority = np.argsort(shares.min(axis=1), kind="stable")

    def select(self, nodes: np.ndarray, edge_count: int) -> Histories:
        restoration = self.restoration
        numbers = np.full(len(self.counts), -1)
        numbers[nodes] = np.arange(len(nodes))
        ends = numbers[self.ends]
        rows = self.by_priority[(ends >= 0).all(axis=1)[self.by_priority]][:edge_count]
        rows = np.union1d(rows, self.listed)
        node_rows = np.argsort(restoration.nodes.nodes["node"])[nodes]
        first, last = map(in_units, self.limits[:, rows])
        is_given = given_nodes(restoration)[nodes].astype(int).tolist()
        data: dict[str, Any] = {
            "units": UNITS,
            "names": restoration.network.name_texts.take(nodes).to_pylist(),
            "counts": self.counts[nodes].tolist(),
            "nodes": columns(restoration, restoration.nodes, node_rows) | {"dated": is_given},
            "edges": columns(restoration, restoration.edges, rows) | {"first": first, "last": last},
            "lists": {name: rows.searchsorted(own).tolist() for name, own in self.lists.items()},
            "ends": ends[rows].T.tolist(),
            "milestones": self._milestones(nodes) if len(rows) < len(ends) else None,
        }
        if isinstance(restoration, GroupRestoration):
            count = edge_count // EDGES_PER_GROUP
            data["groups"] = group_table(restoration, count, nodes, restoration.order[rows])
        text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
        return Histories(pack(text.encode()), len(nodes), len(rows))

    def _milestones(self, nodes: np.ndarray) -> list[dict[str, Any]]:
        """When each node had these shares of its edges: its growth, where the edges do not fit."""
        positions = self.restoration.edges.values["position"]
        milestones = []
        for share in MILESTONES:
            last = self.starts[nodes] + np.ceil(share * self.counts[nodes]).astype(int) - 1
            percents = np.rint(100 * positions[self.rows[last]]).astype(int)
            milestones.append({"share": share, "percents": percents.tolist()})
        return milestones
