"""Tell the model when some neurons were born, and see how well it orders the others."""

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.attributes import Attribute, Attributes
from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.seeds import random_stream
from netchron.dating.features import Features
from netchron.dating.models import DEFAULT_MODEL, create
from netchron.reproduction.fly.checks import EMBRYONIC, Known, birth_orders, check_order

MARKED_SHARE = 1 / 3
ANNOTATIONS = ("super_class", "cell_class")
"""A neuron's hemilineage tells when it was born, and its type nearly tells its hemilineage."""
STAGES = pa.array(["embryonic", "larval"])


def check_with_marks(topology: Topology, neurons: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Rows as those of `check_neurons`, on the neurons of known birth that were not marked."""
    orders = {known.name: known for known in birth_orders(neurons, pd.Series(dtype=float))}
    if (known := orders.get(EMBRYONIC)) is None:
        return pd.DataFrame(columns=["check"])
    is_marked = random_stream(seed, "marked neurons").random(len(known.rows)) < MARKED_SHARE
    births = np.full(topology.node_count, UNDATED)
    births[known.rows[is_marked]] = known.times[is_marked]
    dates = Dates(np.full(topology.edge_count, UNDATED), STAGES, births=births)
    annotations = tuple(
        Attribute(name, pa.array([cell or None for cell in neurons[name]], pa.large_string()))
        for name in ANNOTATIONS
    )
    features = Features(topology, kind="brain", attributes=Attributes(nodes=annotations))
    [estimate] = create(DEFAULT_MODEL, seed).estimate(features, [dates])
    times = {("degree", "first"): -topology.degrees}
    if estimate.nodes:  # none if no neuron was marked
        times["spread", "first"] = estimate.nodes.scores
    rest = Known(known.name, *(values[~is_marked] for values in known[1:]))
    return pd.DataFrame(check_order(rest, times, topology.degrees, seed))
