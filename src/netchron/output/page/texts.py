"""Times as the page spells them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.ages import users_times
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.spans import are_years

MIN_DAYS = 100
"""Over a history this long, the clock is clutter."""


def _period(restoration: Restoration) -> pa.Array:
    """The given times, without the typos that lie outside the others."""
    return restoration.network.dates.times.filter(~restoration.stray_times)


def time_word(restoration: Restoration) -> str:
    """What to put before a time in a sentence: "by 2015" needs nothing, but "by 3" does."""
    times = _period(restoration)
    if restoration.network.has_ages:
        return "age "
    if not len(times) or not (pa.types.is_integer(times.type) or pa.types.is_floating(times.type)):
        return ""
    return "" if are_years(times) else "time "


def as_shown(times: pa.Array, restoration: Restoration) -> pa.Array:
    """The times, no finer than the page shows them."""
    scale, times = _period(restoration), users_times(restoration.network, times)
    is_clocked = pa.types.is_timestamp(times.type) and pa.types.is_timestamp(scale.type)
    if is_clocked and len(scale) and pc.days_between(scale[0], scale[-1]).as_py() >= MIN_DAYS:
        return times.cast(pa.date32())
    return times


def time_texts(times: pa.Array, restoration: Restoration) -> list[str | None]:
    return as_shown(times, restoration).cast(pa.string()).to_pylist()


def dealt_times(restoration: Restoration, places: np.ndarray | slice = slice(None)) -> pa.Array:
    """The times at these places in the whole history."""
    return restoration.dealt_edges(restoration.dealt_order[places])["time"].combine_chunks()


def dealt_texts(restoration: Restoration, places: np.ndarray) -> list[str | None]:
    return time_texts(dealt_times(restoration, places), restoration)


def span_text(first: object, last: object) -> str:
    """
    >>> span_text(1990, 1995), span_text(1990, 1990)
    ('1990 to 1995', '1990')
    """
    return f"{first}" if first == last else f"{first} to {last}"


def counted(count: int | np.integer, noun: str) -> str:
    """
    >>> counted(1, "edge"), counted(1200, "edge")
    ('1 edge', '1,200 edges')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
