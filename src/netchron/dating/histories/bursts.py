"""Let neighbouring edges form together, as those of one paper, meeting or letter do."""

import numba
import numpy as np

from netchron.dating.histories.marginals import Marginals
from netchron.dating.histories.styles import Style
from netchron.features.structure import EDGE_MEASURES, Structure

SIBLINGS = 4
"""How many of a node's edges stand for all of them."""
OWN_SHARE = 0.1
"""An edge that joins another stays this share of the way from it."""
SMALL_DEGREE = 6
"""The triangles of a node with up to so many neighbours may all close at once."""


class Bursts:
    def __init__(self, structure: Structure) -> None:
        topology, triangles = structure.topology, structure.triangles
        ends = np.column_stack([topology.sources, topology.targets])
        self._ends = ends, np.append(0, np.cumsum(np.bincount(ends.ravel())))
        links, self._strengths = topology.link_of_edge, structure.strengths
        self._triangles = links, triangles.indptr, triangles.indices
        self._degrees = topology.degrees[ends].min(axis=1)
        knit = structure.edges[:, EDGE_MEASURES.index("triangle_share")]
        self._tightness = (knit * SMALL_DEGREE / self._degrees) ** 2

    def leaders(
        self,
        positions: np.ndarray,
        edges: Marginals,
        order: np.ndarray,
        style: Style,
        random: np.random.Generator,
    ) -> np.ndarray:
        """In this `order`, each edge chooses itself or a neighbour that has had its turn.

        A neighbour's odds fall as its position gets unlikely for this edge.
        """
        odds = float(style.node_odds), style.triangle_odds / self._degrees, self._strengths
        own, lots = (positions, edges.guesses, *edges.deviations), random.random((len(order), 2))
        return _leaders(order, *self._ends, *self._triangles, *odds, *own, lots)

    def close(
        self, positions: np.ndarray, edges: Marginals, style: Style, lots: np.ndarray
    ) -> None:
        """Bring the last side of a tight triangle forward to the time of the second."""
        chances = style.closing * self._tightness
        chosen = np.flatnonzero(lots < chances)
        reaches = 2 * np.sqrt(np.log(chances[chosen] / lots[chosen]))
        links, starts, sides = self._triangles
        # Of two edges over one link, the earlier makes the triangle.
        edge_of_link = np.empty(len(self._strengths), dtype=np.int64)
        edge_of_link[links] = np.arange(len(links))
        is_earlier = np.flatnonzero(positions < positions[edge_of_link[links]])
        edge_of_link[links[is_earlier]] = is_earlier
        _close(positions, links[chosen], reaches, edge_of_link, starts, sides, edges.deviations[0])


@numba.njit(cache=True, nogil=True)
def follow(positions: np.ndarray, order: np.ndarray, leaders: np.ndarray) -> None:
    for edge in order:
        positions[edge] = _joined(positions[edge], positions[leaders[edge]])


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _leaders(
    order: np.ndarray,
    ends: np.ndarray,
    offsets: np.ndarray,
    links: np.ndarray,
    starts: np.ndarray,
    sides: np.ndarray,
    node_odds: float,
    triangle_odds: np.ndarray,
    strengths: np.ndarray,
    positions: np.ndarray,
    guesses: np.ndarray,
    earlier: np.ndarray,
    later: np.ndarray,
    lots: np.ndarray,
) -> np.ndarray:
    # A row for each link, and then for each edge at each node. One read from memory fetches it:
    # the position chosen, how surprising that was, the edge's number or -1, and the strength.
    table = np.zeros((len(strengths) + offsets[-1], 4), np.float32)
    numbers, firsts = table.view(np.int32), offsets + len(strengths)
    numbers[:, 2], table[: len(strengths), 3] = -1, strengths
    room, filled, leaders = 2 * SIBLINGS + np.diff(starts).max(), firsts.copy(), order.copy()
    rows, odds = np.empty(room, np.int64), np.empty(room)
    for turn, edge in enumerate(order):
        link, one, other, count = links[edge], ends[edge, 0], ends[edge, 1], 0
        for node in (one, other):
            placed = filled[node] - firsts[node]
            heard = min(placed, SIBLINGS)
            each = node_odds * placed / max(heard, 1) / np.sqrt(firsts[node + 1] - firsts[node])
            first = firsts[node] + int(lots[turn, 0] * (placed - heard + 1))
            for row in range(first, first + heard):
                rows[count], odds[count], count = row, each, count + 1
        for entry in range(starts[link], starts[link + 1]):
            rows[count], odds[count] = (
                sides[entry],
                triangle_odds[edge] * table[sides[entry ^ 1], 3],
            )
            count += numbers[sides[entry], 2] >= 0
        own, total = (guesses[edge], 1 / earlier[edge], 1 / later[edge]), 1.0
        for place in range(count):
            excess = max(_surprise(table[rows[place], 0], own) - table[rows[place], 1], 0.0)
            odds[place] *= max(1 - excess / 16, 0.0) ** 16  # exp(-excess), but faster
            total += odds[place]
        lot, position, leaders[edge] = lots[turn, 1] * total - 1, positions[edge], edge
        for place in range(count * (lot > 0)):
            lot -= odds[place]
            if lot <= 0:
                position = _joined(position, table[rows[place], 0])
                leaders[edge] = numbers[rows[place], 2]
                break
        surprise = _surprise(position, own)
        for mine in (np.int64(link), filled[one], filled[other]):
            table[mine, 0], table[mine, 1], numbers[mine, 2] = position, surprise, edge
        filled[one] += 1
        filled[other] += 1
    return leaders


@numba.njit(cache=True, nogil=True, inline="always")
def _joined(own: float, leader: float) -> float:
    return leader + OWN_SHARE * (own - leader)


@numba.njit(cache=True, nogil=True, fastmath=True, inline="always")
def _surprise(position: float, marginal: tuple[float, float, float]) -> float:
    """The squared standard score, from a guess and the inverses of its two deviations."""
    guess, earlier, later = marginal
    return max((guess - position) * earlier, (position - guess) * later) ** 2


@numba.njit(cache=True, nogil=True)
def _close(
    positions: np.ndarray,
    links: np.ndarray,
    reaches: np.ndarray,
    edges: np.ndarray,
    starts: np.ndarray,
    sides: np.ndarray,
    deviations: np.ndarray,
) -> None:
    """No side moves by more than `reaches` times its deviation."""
    before = positions.copy()
    for place, link in enumerate(links):
        for entry in range(starts[link], starts[link + 1], 2):
            one, other, last = edges[link], edges[sides[entry]], edges[sides[entry + 1]]
            if before[one] > before[last]:
                one, last = last, one
            if before[other] > before[last]:
                other, last = last, other
            second = max(before[one], before[other])
            if before[last] - second < reaches[place] * deviations[last]:
                positions[last] = min(positions[last], second)
