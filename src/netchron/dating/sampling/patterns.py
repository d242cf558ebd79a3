"""The ways in which dates go missing. Each gives every edge a key, and the highest get dates."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from netchron.core.network import Topology
from netchron.core.ranks import dense_ranks, quantiles

TILT = 3
MAX_GROUP_SHARE = 0.02


def in_proportion(log_weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The highest of these keys are a weighted sample without replacement."""
    return log_weights + random.gumbel(size=len(log_weights))


def fame(topology: Topology) -> np.ndarray:
    """The logarithm of the product of the ends' degrees."""
    return np.log(topology.degrees)[np.stack([topology.sources, topology.targets])].sum(axis=0)


def by_node(topology: Topology, times: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """All edges of some nodes, as one person's letters are."""
    keys = random.gumbel(size=topology.node_count)
    return np.maximum(keys[topology.sources], keys[topology.targets])


def among_nodes(topology: Topology, times: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The edges between some nodes, as those between proteins of known age are."""
    keys = random.gumbel(size=topology.node_count)
    return np.minimum(keys[topology.sources], keys[topology.targets])


def by_group(topology: Topology, times: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Edges that touch and formed at once, as a paper's do. A whole snapshot is no group."""
    moments = np.stack([topology.sources, topology.targets]) * len(times) + dense_ranks(times)
    ends = dense_ranks(moments).reshape(2, -1)
    graph = coo_array((np.ones(len(times)), tuple(ends)), (ends.max() + 1,) * 2)
    groups = connected_components(graph, directed=False)[1][ends[0]]
    is_group = np.bincount(groups)[groups] <= MAX_GROUP_SHARE * len(times)
    shared, own = random.gumbel(size=(2, len(times)))
    return np.where(is_group, shared[groups], own)


def by_region(topology: Topology, times: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Some parts of the graph have better records than others."""
    field = random.standard_normal(topology.node_count)
    for _ in range(4):
        field += (
            np.add.reduceat(field[topology.neighbours], topology.offsets[:-1])
            / topology.degrees
            * 3
        )
    records = quantiles(field[topology.sources] + field[topology.targets])
    return in_proportion(2 * TILT * records, random)


PATTERNS: dict[str, Callable[[Topology, np.ndarray, np.random.Generator], np.ndarray]] = {
    "random": lambda _, times, random: random.gumbel(size=len(times)),
    "recent": lambda _, times, random: in_proportion(TILT * quantiles(times), random),
    "early": lambda _, times, random: in_proportion(-TILT * quantiles(times), random),
    "famous": lambda topology, _, random: in_proportion(fame(topology), random),
    "by node": by_node,
    "among nodes": among_nodes,
    "by group": by_group,
    "by region": by_region,
}


def mixed_pattern(topology: Topology, times: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A random mixture of causes, each of a random shape and strength."""
    units = ["random", "by node", "among nodes", "by group", "by region"]
    keys = PATTERNS[random.choice(units, p=[0.55, 0.17, 0.06, 0.14, 0.08])](topology, times, random)
    if random.random() < 0.2:  # a well-recorded node or group has gaps too
        keys = in_proportion(keys, random)
    if random.random() < 0.6:
        keys = keys + _by_time(quantiles(times), random)
    if random.random() < 0.3:
        keys = keys + random.uniform(-0.4, 1.4) * fame(topology)
    return keys


def _by_time(positions: np.ndarray, random: np.random.Generator) -> np.ndarray:
    strength = random.choice([-1, 1], p=[0.4, 0.6]) * random.uniform(0.5, 6)
    shape, turn = random.random(), random.uniform(0.15, 0.85)
    if shape < 0.55:
        return strength * positions ** np.exp(random.normal(0, 0.3))
    if shape < 0.8:  # the records start or stop
        return strength * np.tanh((positions - turn) / random.uniform(0.01, 0.2))
    if shape < 0.9:  # one period is well recorded, or is lost
        return -2 * strength * abs(positions - turn)
    return strength * np.interp(positions, np.linspace(0, 1, 5), random.random(5))
