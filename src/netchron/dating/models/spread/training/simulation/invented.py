"""Made-up times on a given graph, which optimise a model to go by the dates."""

import numpy as np
from scipy.sparse import csr_array

from netchron.core.network import Topology
from netchron.dating.models.spread.training.simulation.events import log_uniform


def invent_times(topology: Topology, walk: csr_array, random: np.random.Generator) -> np.ndarray:
    """A made-up time for each edge of any graph, under a rule that only its dates can reveal."""

    def standard(values: np.ndarray) -> np.ndarray:
        return (values - values.mean()) / (values.std() + 1e-9)

    field = random.standard_normal(topology.node_count)
    for _ in range(int(log_uniform(random, 1, 30))):
        field = walk @ field
    parts = [
        standard(field),
        -standard(np.log(topology.degrees)),
        random.standard_normal(len(field)),
    ]
    ages = standard(random.normal([0.8, 0.3, 0.6], 0.4) @ np.array(parts))
    ends = np.sort(np.stack([ages[topology.sources], ages[topology.targets]]), axis=0)
    younger = random.choice([1, 1, random.uniform(0.3, 1)])
    noise = random.choice([0, log_uniform(random, 0.1, 2)])
    return (
        younger * ends[1] + (1 - younger) * ends[0] + noise * random.exponential(1, ends.shape[1])
    )
