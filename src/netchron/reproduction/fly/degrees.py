"""Take degree out of an order, by comparing only what has like degrees."""

import numpy as np
import pandas as pd

from netchron.core.network import Topology
from netchron.core.ranks import quantiles

DEGREE_BINS = 20


def degree_bins(degrees: np.ndarray) -> np.ndarray:
    return (quantiles(degrees) * DEGREE_BINS).astype(int)


def beyond_degree(positions: pd.DataFrame, topology: Topology, edges: np.ndarray) -> pd.DataFrame:
    """Each position, less the mean of the connections whose ends have like degrees."""
    degrees = topology.degrees[np.stack([topology.sources[edges], topology.targets[edges]])]
    bins = [degree_bins(end) for end in np.sort(degrees, axis=0)]
    return positions - positions.groupby(bins).transform("mean")
