"""The baseline of growth from the core outwards."""

from collections.abc import Sequence

import numpy as np

from netchron.core.network import Dates
from netchron.dating.features import Features
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.features.adjacency import Adjacency
from netchron.features.onion import peel


class OnionLayer(Ranker):
    """Edges that are peeled off last come first. An edge goes with its outer end."""

    name = "onion_layer"

    def estimate(self, features: Features, known: Sequence[Dates]) -> list[Estimate]:
        topology = features.topology
        layers = peel(Adjacency.of(topology.links, topology.node_count))[0]
        outer = np.minimum(layers[topology.sources], layers[topology.targets])
        return [Estimate(-outer.astype(float))] * len(known)
