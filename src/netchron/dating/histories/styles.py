"""How the edges of one history hang together. Networks differ in that, so each history does too.

The usual values, and how far they vary, were chosen for true growth curves on dated networks.
"""

import math
from typing import NamedTuple

import numpy as np

from netchron.core.network import Dates, Topology
from netchron.core.scores import untied_pairs
from netchron.core.seeds import random_stream
from netchron.core.timeline import TAIL
from netchron.dating.models.ranker import Expectation

CLEAR_ACCURACY = 0.6
DOUBT_DATES = 2
"""With no dates, the model's order as a whole is about as sure as a mean of this many."""


class Style(NamedTuple):
    """Shifts are in standard deviations. The defaults are those of independent edges."""

    scatter: float = 1
    """The factor on all noise."""
    lead: float = 0
    """How far an edge would come before its best guess, if it did not wait for its ends."""
    birth_delay: float = -3
    node_odds: float = 0
    triangle_odds: float = 0
    """Those of forming with another edge: at the same node, or in the same triangle."""
    closing: float = 0
    """The chance that the triangles around a small, tightly knit node close at once."""
    late_share: float = 0
    """Of the edges that may come at any later time, however sure the model is."""
    tilts: tuple[float, float, float] = (0, 0, 0)
    """Errors that like edges share: along the model's own order, the graph's slowest mode, and
    the overlap of the ends' neighbourhoods. With few dates the first two can turn time round."""


class Styles:
    """The styles that a network's dates leave open."""

    def __init__(
        self, topology: Topology, dates: Dates, count: int, expected: Expectation | None
    ) -> None:
        """`count` is that of all dates, of the nodes and the groups too."""
        self._doubt = 1 / np.sqrt(count + DOUBT_DATES)
        # Where many dates show that the model does no better than chance, nothing hangs together.
        # Where few dates leave that open, it is so in enough histories for the bands to show it.
        skill = expected.accuracy - 0.5 if expected else 0.5
        most = 1 if skill > self._doubt else 1 - 2 * TAIL
        self._joint_share = min(((skill + self._doubt) / (CLEAR_ACCURACY - 0.5)) ** 2, most)
        # Where the edges of one time nearly always share a node, they are stars, as a letter to
        # several people is, and not cliques.
        steps = dates.steps[dates.dated]
        ends = np.stack([topology.sources, topology.targets])[:, dates.dated]
        at_nodes = _tied_pairs(ends.astype(np.int64) * len(dates.times) + steps)
        self._star_share = (at_nodes / (_tied_pairs(steps) + 1)) ** 8

    def draw(self, seed: int, number: int) -> Style:
        # Two histories in a row are opposites, which steadies the median of a few.
        random = random_stream(seed, "style", number // 2)
        scatter, delay, stars, order, mode, overlap = random.standard_normal(6) * (-1) ** number
        if random.random() > self._joint_share:
            return Style()
        style = Style(
            scatter=np.exp(0.25 * scatter),
            lead=0.8,
            birth_delay=0.7 * delay,
            node_odds=np.exp(0.5 + 1.5 * stars),
            triangle_odds=np.exp(6.5 - 0.5 * stars),
            closing=0.9,
            late_share=0.05 * np.exp(0.7 * scatter),
            tilts=(self._doubt * order, self._doubt * mode, 0.25 * overlap),
        )
        if random.random() < self._star_share:
            return style._replace(node_odds=8 * style.node_odds, triangle_odds=0, closing=0)
        return style


def _tied_pairs(values: np.ndarray) -> int:
    return math.comb(values.size, 2) - untied_pairs(values.ravel())
