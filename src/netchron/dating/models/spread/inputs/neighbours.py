"""The dates of an edge's closest neighbours: its triangles, and its siblings at either end."""

import numba
import numpy as np

from netchron.core.lines import LINE_BYTES, prefetch
from netchron.core.parallel import for_blocks
from netchron.features.structure import SKETCH_WIDTH, Structure
from netchron.features.triangles import KEPT

SIBLINGS = 32
TRIANGLE_DATES = (
    *("triangle_date", "triangle_date_weight", "triangle_later", "triangle_earlier"),
    *("triangle_pairs", "triangle_shared_date", "triangle_shared_weight", "triangle_count"),
)
SIBLING_DATES = (
    *("sibling_date", "closest_sibling_date", "sibling_likeness"),
    *("siblings_before", "siblings_after"),
)


def triangle_dates(
    structure: Structure, links: np.ndarray, dates: np.ndarray, has_dates: bool
) -> np.ndarray:
    """Means of the other sides' dates, each with the weight behind it: of all dated sides, of the
    later and the earlier where both are dated, and where both formed at once. Then the count."""
    triangles, columns = structure.triangles, np.zeros((len(links), 8), dtype=np.float32)
    starts, stops = triangles.indptr[links], triangles.indptr[links + 1]
    if has_dates:
        _triangle_dates(starts, stops, triangles.indices, structure.strengths, dates, columns)
    columns[:, 7] = (stops - starts) / (4 * KEPT)
    return columns


@numba.njit(cache=True, nogil=True)
def _triangle_dates(
    starts: np.ndarray,
    stops: np.ndarray,
    sides: np.ndarray,
    strengths: np.ndarray,
    dates: np.ndarray,
    columns: np.ndarray,
) -> None:
    for link in range(len(starts)):
        row = columns[link]
        for place in range(starts[link], stops[link], 2):
            near, far = sides[place], sides[place + 1]
            weight = (strengths[near] + strengths[far]) ** 2
            for side in (near, far):
                if not np.isnan(dates[side]):
                    row[0] += weight * dates[side]
                    row[1] += weight
            if not np.isnan(dates[near] + dates[far]):
                row[2] += max(dates[near], dates[far])
                row[3] += min(dates[near], dates[far])
                row[4] += 1
                if dates[near] == dates[far]:
                    row[5] += weight * dates[near]
                    row[6] += weight
        for column, count in ((0, 1), (2, 4), (3, 4), (5, 6)):
            row[column] /= row[count] + 1e-9
        for count in (1, 4, 6):
            row[count] = 0.3 * (row[count] > 0) + np.log1p(row[count]) / 2


def sibling_dates(
    structure: Structure, ends: np.ndarray, dates: np.ndarray, own_dates: np.ndarray
) -> np.ndarray:
    """At each edge's source, and then at its target: the dates of the edges that lead from there
    to nodes like its other end. `ends` has the sources and then the targets of the dated edges."""
    topology, pool = structure.topology, structure.pool
    shape = 2, topology.edge_count, len(SIBLING_DATES)
    if not len(ends):
        return np.broadcast_to(np.float32(0), shape)
    others, sketches = np.roll(ends, len(ends) // 2), structure.sketches
    order = np.lexsort((sketches[:, 0].copy()[others], ends))
    offsets = np.searchsorted(ends[order], np.arange(len(sketches) + 1))
    listed, table = (offsets, others[order], dates[order], sketches), np.empty(shape, np.float32)
    owners = np.repeat(np.arange(topology.node_count, dtype=np.int32), np.diff(pool.indptr))

    def fill(entries: slice) -> None:
        """Node by node, so that the sketches of its siblings stay in the cache."""
        edges, nodes = pool.indices[entries], owners[entries]
        sources, columns = topology.sources[edges], np.zeros((len(edges), shape[2]), np.float32)
        partners = np.where(sources == nodes, topology.targets[edges], sources)
        _alike(nodes, partners, own_dates[edges], *listed, columns)
        table[(sources != nodes).view(np.int8), edges] = columns

    for_blocks(fill, pool.nnz)
    return table


@numba.njit(cache=True, nogil=True, fastmath=True)
def _alike(
    nodes: np.ndarray,
    partners: np.ndarray,
    own_dates: np.ndarray,
    offsets: np.ndarray,
    others: np.ndarray,
    dates: np.ndarray,
    sketches: np.ndarray,
    columns: np.ndarray,
) -> None:
    """A loose and a sharp weighted mean, the greatest likeness, and the shares before and after."""
    for edge in range(len(nodes)):
        for axis in range(0, SKETCH_WIDTH, LINE_BYTES // sketches.itemsize):
            prefetch(sketches, partners[min(edge + 2, len(nodes) - 1)] * SKETCH_WIDTH + axis)
        start, stop, partner = offsets[nodes[edge]], offsets[nodes[edge] + 1], partners[edge]
        if stop - start > SIBLINGS:  # at a hub, only those nearest along one axis of the sketch
            lower, upper = start, stop - SIBLINGS
            while lower < upper:
                middle = (lower + upper) // 2
                if sketches[others[middle + SIBLINGS // 2], 0] < sketches[partner, 0]:
                    lower = middle + 1
                else:
                    upper = middle
            start, stop = lower, lower + SIBLINGS
        row, loose_total, sharp_total = columns[edge], 1e-12, 1e-30
        for slot in range(start, stop):
            other = others[slot]
            if other == partner:
                continue
            cosine = np.float32(0)
            for axis in range(SKETCH_WIDTH):
                cosine += sketches[other, axis] * sketches[partner, axis]
            likeness = (1 + float(cosine)) / 2
            loose = likeness**4
            sharp = loose**5
            row[0] += loose * dates[slot]
            row[1] += sharp * dates[slot]
            row[2] = max(row[2], likeness**2)
            row[3] += loose * (dates[slot] < own_dates[edge])
            row[4] += loose * (dates[slot] > own_dates[edge])
            loose_total += loose
            sharp_total += sharp
        row[0] *= 2 / loose_total
        row[1] *= 2 / sharp_total
        row[2] *= 2
        row[3] *= 2 / loose_total
        row[4] *= 2 / loose_total
