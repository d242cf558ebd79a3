"""Put measures on a scale that means the same in every network."""

from collections.abc import Mapping

import numpy as np

MAX_DEVIATIONS = 5
ROUNDING_ERROR = 1e-9


def scale(measures: Mapping[str, np.ndarray], dtype: type = float) -> np.ndarray:
    """A column for each measure: its logarithm, standardised within the network.

    The result does not depend on a measure's unit, and so not on factors of the network's size.
    """
    return np.column_stack([_standardise(values).astype(dtype) for values in measures.values()])


def _standardise(values: np.ndarray) -> np.ndarray:
    positive = values[values > 0]
    logs = np.log1p(values / (np.median(positive) if len(positive) else 1))
    if logs.std() < ROUNDING_ERROR:  # blown up, rounding error would order symmetric nodes
        return np.zeros(len(values))
    return ((logs - logs.mean()) / logs.std()).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)
