"""A table of whole histories."""

from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from netchron.core.errors import InputError
from netchron.core.network import Network
from netchron.core.ranks import dense_ranks, quantiles
from netchron.dating.histories.sampler import Drawn
from netchron.dating.restoration.clock import counts
from netchron.dating.restoration.listing import Listing
from netchron.dating.restoration.restoration import POSITION_DIGITS

if TYPE_CHECKING:
    from netchron.history.history import History

MAX_ROWS = 50_000_000
"""They take about 4 GB."""


def check_request(network: Network, count: int) -> int:
    """How many rows it makes."""
    if not isinstance(count, Integral) or count < 1:
        raise InputError(f"cannot draw {count!r} histories; give -n a whole number from 1")
    edges = network.topology.edge_count
    if count * edges > MAX_ROWS:
        raise InputError(
            f"{network.label}: {count:,} histories make {count * edges:,} rows, over the limit of "
            f"{MAX_ROWS:,}; give -n {MAX_ROWS // edges:,} at most"
        )
    return count * edges


def sample_histories(history: History, count: int) -> Listing:
    network = history.network
    check_request(network, count)
    sampler = history.sampler()

    def rows(drawn: Drawn) -> tuple[np.ndarray, np.ndarray, pa.Array]:
        order, positions, times = drawn.order, drawn.positions, sampler.times(drawn)
        if sampler.restoration.clock:  # a bound may have moved a time past others in its slot
            steps = drawn.edges.astype(np.int64) * len(order) + dense_ranks(counts(times))
            positions = quantiles(dense_ranks(steps) * len(order) + dense_ranks(drawn.edges))
            order = order[np.argsort(positions[order], kind="stable")]
        return order, positions[order].round(POSITION_DIGITS), times.take(order)

    with history.computing():
        orders, positions, times = zip(*sampler.draw_many(count, rows), strict=True)
    edges = np.concatenate(orders)
    ends = {
        name: end[edges] for name, end in zip(("source", "target"), network.ends(), strict=True)
    }
    values = {"position": np.concatenate(positions), "time": pa.concat_arrays(times)}
    numbers = np.repeat(np.arange(1, count + 1, dtype=np.int32), network.topology.edge_count)
    return Listing(network, ends, values, {"sample": numbers})
