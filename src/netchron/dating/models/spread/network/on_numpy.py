"""The graph network's operations in NumPy: a block of rows at a time, on all cores."""

from collections.abc import Callable, Sequence
from functools import partial

import numba
import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from netchron.core.lines import AHEAD, LINE_BYTES, aligned, load, prefetch, repeat, store
from netchron.core.parallel import by_rows, for_blocks
from netchron.core.products import add_product
from netchron.dating.models.spread.inputs.table import Inputs
from netchron.dating.models.spread.network.layers import Operations, Outputs, Routes, forward
from netchron.dating.models.spread.network.weights import Weights
from netchron.features.structure import Structure

LANES = LINE_BYTES // 4
STATE_ROWS = 1024
"""A few tables of so many states stay in a core's own cache."""
LARGE = 1_000_000


def run_on_numpy(
    weights: Weights, structure: Structure, inputs: Inputs, bands: np.ndarray
) -> Outputs:
    if bands.shape[1] > LARGE:  # what reading and measuring freed is not yet handed back
        for pool in (pa.default_memory_pool(), pa.system_memory_pool()):
            pool.release_unused()
    return forward(
        weights.for_inputs(inputs.names).arrays,
        (inputs.edges, inputs.nodes, inputs.network),
        lambda rows: bands[:, rows].T.astype(np.float32),
        Routes.of(structure),
        Operations(
            relu=lambda values: _clip(values, 0.0, np.inf),
            clip=_clip,
            exp=lambda values: np.exp(values, out=values),
            by_rows=by_rows,
            states=partial(_fill, weights.sizes.width),
            mean=_mean,
            gather=_gather,
            attend=partial(_attend, []),
        ),
    )


def _fill(
    width: int, function: Callable[[slice], np.ndarray], count: int, out: np.ndarray | None = None
) -> np.ndarray:
    if out is None:  # from inputs, whose many small steps need longer blocks
        return by_rows(function, count, aligned(count, width))
    return by_rows(function, count, out, STATE_ROWS)


def _mean(states: np.ndarray) -> np.ndarray:
    """Block by block, since one running sum of millions of rows would lose its digits."""
    sums = for_blocks(lambda rows: np.ones_like(states[rows, 0]) @ states[rows], len(states))
    return (np.sum(sums, axis=0, dtype=float) / len(states)).astype(np.float32)


def _clip(values: np.ndarray, low: float, high: float) -> np.ndarray:
    _clip_in_place(flat := values.ravel(), np.float32(low), np.float32(high))
    return flat.reshape(values.shape)


def _gather(
    route: csr_array, rows: slice, values: np.ndarray, sums: np.ndarray | None = None
) -> np.ndarray:
    if sums is None:
        sums = np.zeros((rows.stop - rows.start, values.shape[1]), np.float32)
    add_product(route, rows, values, sums)
    return sums


def _attend(
    room: list[np.ndarray],
    gate: Callable[..., np.ndarray],
    states: np.ndarray,
    routes: Sequence[tuple[csr_array, float]],
) -> list[np.ndarray]:
    """Gates are held for one line of columns at a time.

    Every layer works in the first one's `room`, since fresh memory is slow to touch.
    """
    width = states.shape[1]
    if not room:
        room += [aligned(route.shape[0], width) for route, _ in routes]
        room.append(aligned(len(states), LANES))
    *means, line = room
    for first in range(0, width, LANES):
        gates = by_rows(partial(gate, columns=slice(first, first + LANES)), len(states), line)
        for (route, floor), out in zip(routes, means, strict=True):
            for_blocks(partial(_average, route, floor, gates, states, first, out), len(out))
    return means


def _average(
    route: csr_array,
    floor: float,
    gates: np.ndarray,
    states: np.ndarray,
    first: int,
    out: np.ndarray,
    rows: slice,
) -> None:
    entries = route.indptr[rows.start :], route.indices, route.data
    _gated_means(*entries, floor, gates, states, first, out[rows])


@numba.njit(cache=True, nogil=True)
def _clip_in_place(values: np.ndarray, low: np.float32, high: np.float32) -> None:
    """NumPy's `clip` and `maximum` take several times as long."""
    for place in range(len(values)):
        values[place] = min(max(values[place], low), high)


@numba.njit(cache=True, nogil=True)
def _gated_means(
    starts: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    floor: float,
    gates: np.ndarray,
    states: np.ndarray,
    first: int,
    means: np.ndarray,
) -> None:
    """For the line of columns from `first` on."""
    width = states.shape[1]
    for row in range(len(means)):
        total, gated = repeat(np.float32(floor)), repeat(np.float32(0))
        for entry in range(starts[row], starts[row + 1]):
            coming, now = columns[min(entry + AHEAD, len(columns) - 1)], columns[entry]
            prefetch(gates, coming * LANES)
            prefetch(states, coming * width + first)
            gate = repeat(weights[entry]) * load(gates, now * LANES)
            total, gated = total + gate, gated + gate * load(states, now * width + first)
        store(means, row * width + first, gated / total)
