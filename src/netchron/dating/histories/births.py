"""Draw when the nodes appeared, where given times of nodes gave them an estimate of their own.

They are drawn among the nodes and not among the edges, so that each period gets as many of the
undated nodes as it should. Otherwise having a time would make a node look newer.
"""

from typing import NamedTuple

import numpy as np

from netchron.core.ranks import quantiles_within
from netchron.core.timeline import Timeline
from netchron.dating.histories.marginals import Marginals
from netchron.dating.models.ranker import Estimate
from netchron.dating.restoration.placement import deal_nodes
from netchron.dating.restoration.restoration import Restoration


class Born(NamedTuple):
    """The nodes of one history."""

    slots: np.ndarray
    shares: np.ndarray
    """Of the way through the slot."""

    def positions(self, starts: np.ndarray) -> np.ndarray:
        """Among the edges, if the slots start at `starts`."""
        return starts[self.slots] + self.shares * np.diff(starts)[self.slots]


class Births:
    def __init__(self, restoration: Restoration, own: Estimate) -> None:
        assert own.intervals is not None
        self._restoration, self._own, network = restoration, own, restoration.network
        known = network.dates.of_nodes(network.topology)
        self._timeline = Timeline(known, own.timeline)
        positions = np.vstack([own.scores, own.intervals])
        self._marginals = Marginals.of(positions, known.slots, self._timeline)

    def draw(self, random: np.random.Generator) -> Born:
        restoration, timeline = self._restoration, self._timeline
        network, marginals = restoration.network, self._marginals
        scores = marginals.at(random.standard_normal(network.topology.node_count))
        # Such a slope in the logarithm of the rate moves the middle by an eighth of it.
        slope = random.normal(0, 8 * self._own.timeline_error)
        shares = timeline.shares * np.exp(slope * timeline.starts[:-1])
        own = self._own._replace(scores=scores, timeline=shares / shares.sum())
        positions, slots = deal_nodes(
            network.topology, network.dates, restoration.estimate, own, restoration.ceilings
        )
        return Born(slots, quantiles_within(slots, positions))
