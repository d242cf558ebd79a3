"""A restored table as the page's scripts read it."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.dating.restoration.listing import Listing
from netchron.dating.restoration.restoration import Restoration
from netchron.output.page.texts import time_texts

UNITS = 1000
"""Positions and probabilities are whole numbers of thousandths, which pack well."""
SHARE_COLUMNS = ("position", "position_low", "position_high", "doubt")
TIME_COLUMNS = ("time", "time_low", "time_high", "apparent_time", "end_low", "end_high")
DOUBTED_ROWS = 100


def columns(restoration: Restoration, listing: Listing, rows: np.ndarray) -> dict[str, Any]:
    """These rows of the table. A time is its place in `times`, or -1."""
    shares, names = (
        [name for name in each if name in listing.values] for each in (SHARE_COLUMNS, TIME_COLUMNS)
    )
    table = pa.table({name: listing.values[name].take(rows) for name in ("dated", *shares, *names)})
    result = {name: in_units(table[name].fill_null(0).to_numpy()) for name in shares}
    result["dated"] = table["dated"].cast(pa.int8()).to_pylist()
    texts = [text for name in names for text in time_texts(table[name], restoration)]
    places, times = pd.factorize(np.array(texts, dtype=object), sort=True)
    result |= dict(zip(names, places.reshape(len(names), -1).tolist(), strict=True))
    return result | {"times": times.tolist()}


def in_units(shares: np.ndarray) -> list[int]:
    return np.rint(UNITS * shares).astype(int).tolist()


def doubted_rows(listing: Listing) -> np.ndarray:
    """The rows whose `doubt` is over a half, the worst first."""
    doubts = np.array(listing.values["doubt"])
    rows = np.flatnonzero(doubts > 0.5)
    return rows[np.argsort(-doubts[rows], kind="stable")]
