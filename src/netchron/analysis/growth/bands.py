"""The median and the 80% band of a value over histories."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.ages import as_ages
from netchron.core.timeline import TAIL

SHARES = {"": 0.5, "_low": TAIL, "_high": 1 - TAIL}
WIDENING = 1.6
"""The histories all come from one model, so their own spread holds the truth too seldom."""
RANGES = {
    "assortativity": (-1, 1),
    "clustering": (0, 1),
    "path_length": (1, np.inf),
    "modularity": (-0.5, 1),
    "gain": (0, np.inf),
    "cumulative_gain": (0, np.inf),
}
DIGITS = 12
"""Beyond these, two orders of one network differ by their rounding."""


def band(name: str, values: np.ndarray) -> dict[str, np.ndarray]:
    """The columns NAME, NAME_low and NAME_high, from a row for each history. NaN is left out.

    >>> {name: float(value) for name, value in band("x", np.arange(1.0, 20)).items()}
    {'x': 10.0, 'x_low': 2.0, 'x_high': 18.0}
    """
    ordered, count = np.sort(values, axis=0), np.count_nonzero(~np.isnan(values), axis=0)
    columns = {}
    for suffix, share in SHARES.items():
        place = _place(share, count)
        below, above = (_at(ordered, side(place)) for side in (np.floor, np.ceil))
        columns[name + suffix] = np.round(below + place % 1 * (above - below), DIGITS)
    return columns


def count_band(name: str, counts: np.ndarray) -> dict[str, np.ndarray]:
    return {name: np.rint(values).astype(int) for name, values in band(name, counts).items()}


def widened(table: pd.DataFrame, nodes: float) -> pd.DataFrame:
    """A table of sampled histories with its bands made wider, as far as each measure can go.

    >>> widened(pd.DataFrame({"nodes": [7], "nodes_low": [2], "nodes_high": [8]}), nodes=20)
       nodes  nodes_low  nodes_high
    0      7          2           9
    """
    ranges, table = RANGES | {"nodes": (2, nodes)}, table.copy()
    for end in table.filter(regex="_(low|high)$"):
        name = end.rpartition("_")[0]
        wider = table[name] + WIDENING * (table[end] - table[name])
        wider = wider.clip(*ranges.get(name, (None, None)))
        table[end] = wider.round().astype(int) if table[end].dtype == int else wider.round(DIGITS)
    return table


def time_band(times: Sequence[pa.Array], axis: pa.Array, has_ages: bool = False) -> pd.DataFrame:
    """The same for times, from an array for each history. They come out as the user has them."""
    every, groups = pa.concat_arrays(times), np.tile(np.arange(len(times[0])), len(times))
    columns = {"time" + end: time_quantile(every, groups, axis, at) for end, at in SHARES.items()}
    return pa.table(as_ages(columns) if has_ages else columns).to_pandas(date_as_object=False)


def time_quantile(
    times: pa.Array, groups: np.ndarray, axis: pa.Array, share: float = 0.5
) -> pa.Array:
    """For each group, the one of its `times` at this share. It is null if half of them are.

    Named stages have the order that they have in `axis`.
    """
    keys = pc.index_in(times, axis) if pa.types.is_string(times.type) else times
    order = np.lexsort((pc.rank(keys).to_numpy(), groups))  # null comes last
    sizes, valid = np.bincount(groups), np.bincount(groups, np.array(times.is_valid()))
    places = np.cumsum(sizes) - sizes + np.rint(_place(share, valid)).astype(int)
    return times.take(pa.array(order[places], mask=2 * valid <= sizes))


def stacked(frames: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """One table of those for each `order`."""
    return pd.concat(frames, names=["order"]).reset_index("order").reset_index(drop=True)


def _place(share: float, count: np.ndarray) -> np.ndarray:
    """Weibull's place among so many sorted values. The usual one narrows a band of few."""
    return np.clip(np.round(share * (count + 1), 9) - 1, 0, np.maximum(count - 1, 0))


def _at(rows: np.ndarray, places: np.ndarray) -> np.ndarray:
    return np.take_along_axis(rows, places.astype(int)[None], axis=0)[0]
