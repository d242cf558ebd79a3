"""The histories behind Wang et al.'s Figures 3 to 5."""

from collections.abc import Sequence

import numpy as np

from netchron.analysis.growth.courses import (
    PURE,
    RANDOM,
    REAL,
    RESTORED,
    Course,
    even_cuts,
    history_count,
    pure_course,
    random_course,
    real_course,
)
from netchron.analysis.growth.cuts import CUTS
from netchron.core.network import Dates, Network, Topology
from netchron.core.ranks import rank
from netchron.dating.features import Features
from netchron.dating.histories.sampler import Sampler
from netchron.dating.models import DEFAULT_MODEL, create
from netchron.dating.models.ranker import Estimate
from netchron.dating.restoration.placement import deal_edges
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.sampling.splits import split
from netchron.io.edges import read_network
from netchron.io.nodes.categories import Categories, read_categories
from netchron.io.store import read_topology, read_truth
from netchron.reproduction.experiments.functions import read_functions

SAMPLED = "sampled"
Growth = dict[str, Course]
"""As in the paper, the restored course is the one likeliest order. Ours is `SAMPLED`."""


def restored_growth(topology: Topology, truth: Dates, dated: float, seed: int) -> Growth:
    """Restore from a share of the dates. With them all, every real snapshot would be met."""
    [known] = split(truth, dated, 1, seed) if dated < 1 else [truth]
    features = Features(topology)
    [estimate] = create(DEFAULT_MODEL, seed).estimate(features, [known])
    order = np.argsort(rank(deal_edges(topology, known, estimate).positions, seed))
    restored = Course(topology, [order], even_cuts(len(order), CUTS))
    real = real_course(topology, truth, CUTS, seed)
    sampled = sampled_orders(features, known, estimate, seed)
    return ({REAL: real} if real else {}) | {
        RESTORED: restored,
        SAMPLED: restored._replace(orders=sampled),
        RANDOM: random_course(restored, len(sampled), seed),
        PURE: pure_course(restored, seed),
    }


def sampled_orders(
    features: Features, known: Dates, estimate: Estimate, seed: int
) -> list[np.ndarray]:
    """The histories that `growth` would measure, for a network that has no names."""
    topology = features.topology
    names, flipped = np.arange(topology.node_count), np.zeros(topology.edge_count, bool)
    network = Network(topology, known, names, flipped, label="", account="")
    sampler = Sampler(Restoration(network, estimate, seed), features)
    return [sampler.draw(number).order for number in range(history_count(topology.edge_count))]


def read_fungi(edges: str, groups: str) -> tuple[Network, Categories]:
    network = read_network(edges, time=3)
    return network, read_categories(read_functions(groups), network)


def cached_growths(
    topologies: Sequence[str],
    dates: Sequence[str],
    networks: Sequence[str],
    dated: float,
    seed: int,
) -> dict[str, Growth]:
    return {
        name: restored_growth(read_topology(edges), read_truth(times), dated, seed)
        for name, edges, times in zip(networks, topologies, dates, strict=True)
    }
