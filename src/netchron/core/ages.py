"""Ages, where larger is older. Inside netchron each is its negative, so that time always rises."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.network import UNDATED, Dates, Network

OPPOSITES = {"time": "time", "apparent_time": "apparent_time"} | {
    f"{name}_{side}": f"{name}_{other}"
    for name in ("time", "end")
    for side, other in (("low", "high"), ("high", "low"))
}
"""The columns of times, each with the one that it comes from. The earliest is the highest age."""


def negated(times: pa.Array) -> pa.Array:
    """An age of 0 stays 0, and does not become -0."""
    return pc.subtract(0, times)


def users_times(network: Network, times: pa.Array) -> pa.Array:
    """Times as the user writes them, or the reverse."""
    return negated(times) if network.has_ages else times


def mirrored(dates: Dates) -> Dates:
    """The same dates and bounds on an axis that runs the other way."""
    steps = np.where(dates.dated, len(dates.times) - 1 - dates.steps, UNDATED)
    bounds = None if dates.bounds is None else dates.last_slot - dates.bounds[::-1]
    return Dates(steps, negated(dates.times)[::-1], bounds)


def as_ages(columns: Mapping[str, Any]) -> dict[str, Any]:
    """The columns of a result, with its times as ages."""
    return {
        name: negated(pa.array(columns[OPPOSITES[name]])) if name in OPPOSITES else column
        for name, column in columns.items()
    }
