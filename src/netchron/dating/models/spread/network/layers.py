"""The graph network. It runs on NumPy arrays to predict and on torch tensors to learn, so that
restoring a network does not wait for torch to load."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from netchron.features.structure import Structure

Array = Any


class Routes(NamedTuple):
    """The sparse matrices of a `Structure`, and its count of edges."""

    minor: Any
    major: Any
    minor_pool: Any
    major_pool: Any
    pool: Any
    triangle_mean: Any
    triangle_row: Any
    edge_count: int

    @classmethod
    def of(cls, structure: Structure) -> Routes:
        matrices = *structure.ends, *structure.pools, structure.pool, *structure.triangle_mean
        return cls(*matrices, structure.topology.edge_count)


class Operations(NamedTuple):
    """What NumPy and torch do differently. To learn, torch takes all rows as one block."""

    relu: Callable[[Array], Array]
    clip: Callable[[Array, float, float], Array]
    exp: Callable[[Array], Array]
    """These three may write over their argument."""
    by_rows: Callable[..., Array]
    """A function of a slice of rows, for this count of rows."""
    states: Callable[..., Array]
    """The same for states. A third argument holds old ones, which may be written over."""
    mean: Callable[[Array], Array]
    gather: Callable[..., Array]
    """`route[rows] @ values`. A fourth argument is added, and may be written over."""
    attend: Callable[..., list[Array]]
    """For each (route, floor): `route @ (gates * states) / (route @ gates + floor)`."""


class Outputs(NamedTuple):
    edge_states: Array
    node_states: Array
    scores: Array
    """Higher for later. A difference is the log odds that one edge follows the other."""
    places: Array
    """Where each edge lies within its band, from 0 to 1: on average, at least and at most."""
    firsts: Array
    """The position of each node's first edge: at least and at most."""
    doubts: Array
    """For an edge with a date: the log odds that the date is wrong."""
    apparent: Array
    """And where the edge lies among the dates, from 0 to 1, if its own is wrong."""


class Layer(NamedTuple):
    """Square matrices, each named for what it feeds and then for what it reads."""

    gate: Array
    whole_edges: Array
    whole_nodes: Array
    node_self: Array
    node_minor: Array
    node_major: Array
    node_gated: Array
    node_whole: Array
    node_out: Array
    edge_self: Array
    edge_minor: Array
    edge_major: Array
    edge_triangles: Array
    edge_whole: Array
    edge_out: Array


def forward(
    weights: Mapping[str, Array],
    inputs: tuple[Callable[[slice], Array], Array, Array],
    bands: Callable[[slice], Array],
    routes: Routes,
    operations: Operations,
) -> Outputs:
    """Each edge, each node and the whole network holds a state, which the layers refine."""
    relu, count = operations.relu, routes.edge_count
    edges, nodes, whole = _first_states(weights, inputs, routes, operations)
    matrices, size = list(weights["layers"]), len(Layer._fields)
    for start in range(0, len(matrices), size):
        layer = Layer(*matrices[start : start + size])
        edges, nodes, whole = _refine(layer, edges, nodes, whole, routes, operations)

    by_rows, exp = operations.by_rows, operations.exp
    del operations  # and with them the room that the layers worked in

    def heads(rows: slice) -> Array:
        return relu(edges[rows] @ weights["states"]) @ weights["edge_head"]

    def lines(rows: slice) -> Array:
        hidden = relu(whole @ weights["line_whole"] + bands(rows) @ weights["line_band"])
        return hidden @ weights["line_head"]

    def squash(logits: Array) -> Array:
        return 1 / (1 + exp(-logits.clip(-30, 30)))

    scores, lower, upper, doubts, apparent = by_rows(heads, count).T
    # The average place rises with the score, so that the two agree on the order within a band.
    start, slope = by_rows(lines, count).T
    earliest, latest = (nodes @ weights["node_head"]).T
    places = squash(start + scores * abs(slope + 0.5)), squash(lower - 2.2), squash(upper + 2.2)
    firsts = squash(earliest - 3), squash(latest + 1)
    return Outputs(edges, nodes, scores, places, firsts, doubts - 4, squash(apparent))


def _first_states(
    weights: Mapping[str, Array],
    inputs: tuple[Callable[[slice], Array], Array, Array],
    routes: Routes,
    operations: Operations,
) -> tuple[Array, Array, Array]:
    relu, gather = operations.relu, operations.gather
    edge_inputs, node_inputs, whole_inputs = inputs
    whole = relu(whole_inputs @ weights["whole_in"] + weights["whole_bias"])
    nodes = relu(node_inputs @ weights["node_in"] + whole @ weights["node_whole"])
    minor = node_inputs @ weights["edge_minor"] + whole @ weights["edge_whole"]
    major = node_inputs @ weights["edge_major"]

    def edges(rows: slice) -> Array:
        heard = edge_inputs(rows) @ weights["edge_in"]
        heard = gather(routes.minor, rows, minor, heard)
        return relu(gather(routes.major, rows, major, heard))

    return operations.states(edges, routes.edge_count), nodes, whole


def _refine(
    layer: Layer, edges: Array, nodes: Array, whole: Array, routes: Routes, operations: Operations
) -> tuple[Array, Array, Array]:
    relu, clip, exp, _, states, mean, gather, attend = operations
    whole = whole + relu(mean(edges) @ layer.whole_edges + mean(nodes) @ layer.whole_nodes)

    # Attention: a mean under these gates can follow one telling edge among hundreds.
    def gates(rows: slice, columns: slice) -> Array:
        return exp(clip(edges[rows] @ layer.gate[:, columns], -8.0, 8.0))

    means = (routes.pool, 0.0), (routes.triangle_mean, 0.1)
    at_nodes, in_triangles = attend(gates, edges, means)

    def next_nodes(rows: slice) -> Array:
        heard = nodes[rows] @ layer.node_self + whole @ layer.node_whole
        heard += gather(routes.minor_pool, rows, edges) @ layer.node_minor
        heard += gather(routes.major_pool, rows, edges) @ layer.node_major
        heard += at_nodes[rows] @ layer.node_gated
        return nodes[rows] + relu(heard) @ layer.node_out

    nodes = states(next_nodes, len(nodes), nodes)
    minor = states(
        lambda rows: nodes[rows] @ layer.edge_minor + whole @ layer.edge_whole, len(nodes), at_nodes
    )
    major = states(lambda rows: nodes[rows] @ layer.edge_major, len(nodes))
    triangles = states(
        lambda rows: in_triangles[rows] @ layer.edge_triangles, len(in_triangles), in_triangles
    )

    def next_edges(rows: slice) -> Array:
        heard = gather(routes.triangle_row, rows, triangles, edges[rows] @ layer.edge_self)
        heard = gather(routes.minor, rows, minor, heard)
        heard = gather(routes.major, rows, major, heard)
        return edges[rows] + relu(heard) @ layer.edge_out

    return states(next_edges, len(edges), edges), nodes, whole
