"""Let edges wait for their ends. It stands apart, since a job that trains must not need numba."""

import numba
import numpy as np


@numba.njit(cache=True)
def first_free(earliest: np.ndarray, order: np.ndarray) -> np.ndarray:
    """In this `order`, each takes the first free turn from its `earliest` on."""
    turns, next_free = np.empty_like(earliest), np.arange(2 * len(order) + 2)
    for each in order:
        turn = earliest[each]
        while next_free[turn] != turn:
            next_free[turn] = next_free[next_free[turn]]
            turn = next_free[turn]
        turns[each], next_free[turn] = turn, turn + 1
    return turns
