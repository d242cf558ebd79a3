"""What the default model sees of a topology: measures, and the routes that dates spread along."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from netchron.core.lines import aligned
from netchron.core.network import Topology
from netchron.core.parallel import ROWS_PER_BLOCK, by_rows, in_threads
from netchron.core.products import product
from netchron.core.ranks import quantiles
from netchron.core.seeds import random_stream
from netchron.features.graph import Graph
from netchron.features.long_range import SlowModes, slow_modes, spring_rank
from netchron.features.nodes import local_measures
from netchron.features.scaling import scale
from netchron.features.triangles import tightest_triangles

SKETCH_WIDTH = 192
MODE_STARTS = (
    *("degree", "clustering", "onion_layer", "ego_boundary", "neighbour_degree_min"),
    *("neighbour_degree_max", "neighbour_clustering", "neighbour_attention"),
)
EDGE_MEASURES = (
    *("scaled_common", "scaled_resource_allocation", "scaled_strength", "scaled_squares"),
    *("scaled_degree_product", "in_no_triangle", "log_common", "log_resource_allocation"),
    *("strength", "triangle_share", "square_share", "degree_ratio"),
)
"""The names of the columns of `Structure.edges`."""


class Structure:
    """Each edge has a *minor* end, of lower degree, and a *major* end."""

    def __init__(self, topology: Topology) -> None:
        self.topology = topology
        degrees, links = topology.degrees, topology.links
        graph, ends = Graph(topology), degrees[links].T
        common, resource_allocation, squares = (
            graph.common,
            graph.resource_allocation,
            graph.squares,
        )
        low, high = np.minimum(*ends), np.maximum(*ends)
        self.strengths = (common + 2) / (low + high - common)
        """The share of the ends' neighbourhoods, themselves included, that they have in common."""
        self.triangles = tightest_triangles(graph.adjacency, common, self.strengths)

        measures = local_measures(graph)
        plain = {
            "log_degree": np.log(degrees) / 2 - 1,
            "is_leaf": degrees == 1,
            "degree_rank": 2 * quantiles(degrees) - 1,
            "clustering": measures["clustering"],
            "core_share": measures["core_number"] / measures["core_number"].max(),
            "component_share": measures["component_size"] / topology.node_count,
            "log_neighbour_attention": np.log(measures["neighbour_attention"]) / 2,
        }
        self.node_measures = (*(f"scaled_{name}" for name in measures), *plain)
        """The names of the columns of `nodes`."""
        self.nodes = _table(scale(measures), *plain.values())
        relative = {
            "common": common,
            "resource_allocation": resource_allocation,
            "strength": self.strengths,
            "squares": squares,
            "degree_product": low * high,
        }
        scaled = np.hstack(
            list(in_threads(lambda name: scale({name: relative[name]}, np.float32), list(relative)))
        )

        def describe(rows: slice) -> np.ndarray:
            link = topology.link_of_edge[rows]
            shared, small, large = common[link], low[link], high[link]
            return _table(
                scaled[link],
                shared == 0,
                np.log1p(shared) / 2,
                np.log1p(resource_allocation[link]),
                2 * self.strengths[link],
                shared / np.maximum(small - 1, 1),
                np.sqrt(squares[link] / np.maximum((small - 1) * (large - 1), 1)),
                np.log(large / small) / 2,
            )

        self.edges = by_rows(describe, topology.edge_count, block=32_768)

        # Ends that cannot be told apart are each half minor, so that symmetric edges stay alike.
        size = degrees + 1 / (1 + 1 / measures["neighbour_degree_mean"])
        signs = np.sign(size[topology.targets] - size[topology.sources]).astype(np.float32)
        self.source_is_minor = (1 + signs) / 2

    def at_ends(self, edges: np.ndarray, values: np.ndarray) -> list[np.ndarray]:
        """The nodes' `values` at the minor and at the major end of each of `edges`."""
        return [product(end[edges], values) for end in self.ends]

    @cached_property
    def ends(self) -> tuple[csr_array, csr_array]:
        """Two matrices (edges, nodes) that pick each edge's minor and its major end."""
        topology = self.topology
        nodes = np.column_stack([topology.sources, topology.targets])
        shares = np.column_stack([self.source_is_minor, 1 - self.source_is_minor])
        minor, major = (_rows(nodes, part, topology.node_count) for part in (shares, 1 - shares))
        return minor, major

    @cached_property
    def pools(self) -> tuple[csr_array, csr_array]:
        """Matrices (nodes, edges): the minor and the major part of a node's mean."""
        shares = diags_array(1 / sum(end.sum(axis=0) for end in self.ends), dtype=np.float32)
        minor, major = in_threads(lambda end: (shares @ end.T).tocsr(), self.ends)
        return minor, major

    @cached_property
    def pool(self) -> csr_array:
        """A matrix (nodes, edges): the mean over a node's edges."""
        minor, major = self.pools
        return minor + major

    @cached_property
    def triangle_mean(self) -> tuple[csr_array, csr_array]:
        """Two matrices. One has a row for each link that is in a triangle: the mean over the edges
        in its tightest triangles. The other picks each edge's row, if it has one.
        """
        triangles, link = self.triangles, self.topology.link_of_edge
        has_some = np.diff(triangles.indptr) > 0
        # An empty last row keeps a graph without triangles from having no row at all.
        starts = np.append(triangles.indptr[:-1][has_some], triangles.indptr[[-1, -1]])
        shape = len(starts) - 1, len(has_some)
        means = csr_array((triangles.data, triangles.indices, starts), shape)
        if not np.array_equal(link, np.arange(len(has_some))):
            means = means @ _rows(link[:, None], self._shares()[:, None], len(has_some)).T.tocsr()
        rows = np.cumsum(has_some, dtype=np.int32) - 1
        return means, _rows(rows[link, None], has_some[link, None], shape[0])

    def link_mean(self, values: np.ndarray) -> np.ndarray:
        """The mean over the one or two edges of each link."""
        return np.bincount(self.topology.link_of_edge, values * self._shares())

    def _shares(self) -> np.ndarray:
        link = self.topology.link_of_edge
        return 1 / np.bincount(link)[link]

    @cached_property
    def walk(self) -> csr_array:
        """A matrix (nodes, nodes): one step of a random walk that may stay, along strong links."""
        low, high = self.topology.links.T
        shape = (self.topology.node_count,) * 2
        steps = csr_array((np.sqrt(self.strengths), (low, high)), shape)
        steps = steps + steps.T
        steps = 0.75 * diags_array(1 / steps.sum(axis=1)) @ steps + 0.25 * eye_array(shape[0])
        return steps.tocsr().astype(np.float32)

    @cached_property
    def modes(self) -> SlowModes:
        starts = [self.node_measures.index(f"scaled_{name}") for name in MODE_STARTS]
        return slow_modes(self.topology, self.nodes[:, starts].astype(float))

    @cached_property
    def heights(self) -> np.ndarray:
        """Each node's SpringRank, which means something only in a directed network."""
        return spring_rank(self.topology)

    @cached_property
    def sketches(self) -> np.ndarray:
        """A unit vector for each node. Nodes with the same neighbours point the same way."""
        random, sizes = random_stream(0, "sketches"), self.topology.degrees[:, None] ** 0.25
        noise = aligned(len(sizes), SKETCH_WIDTH)
        for start in range(0, len(noise), ROWS_PER_BLOCK):  # as doubles, all would fill the memory
            rows = slice(start, start + ROWS_PER_BLOCK)
            noise[rows] = random.standard_normal(noise[rows].shape) / sizes[rows]
        near = product(self.walk, noise)
        del noise
        far = product(self.walk, product(self.walk, near))
        centre = far.mean(axis=0)
        return by_rows(
            lambda rows: _unit(_unit(near[rows]) + _unit(far[rows] - centre)), len(far), far
        )


def _table(*columns: np.ndarray) -> np.ndarray:
    return np.column_stack(columns).astype(np.float32)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-12))


def _rows(columns: np.ndarray, weights: np.ndarray, width: int) -> csr_array:
    """A sparse matrix with the `weights` of each row in its `columns`."""
    kept = weights > 0
    offsets = np.append(0, np.cumsum(kept.sum(axis=1))).astype(np.int32)
    entries = weights[kept].astype(np.float32), columns[kept].astype(np.int32), offsets
    return csr_array(entries, shape=(len(columns), width))
