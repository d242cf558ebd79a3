"""Read when each row's edge formed together with when it ended, so that both are on one scale."""

import numpy as np
import pandas as pd

from netchron.core.network import Dates
from netchron.io.cells.scales import Scale
from netchron.io.cells.slots import dates_in, standing
from netchron.io.cells.table import Table
from netchron.io.cells.values import present_text

# Gephi writes intervals as <[1.0, 2.0]; [4.0, 5.0]>, and moments as <[1.0, 2.0, 4.0]>, in order.
TIME_SET = r"<\s*(?:[\[(].*[\])]|empty)\s*>"
INTERVALS = r"<(?:\s*[\[(][^,;]+,[^,;]+[\])]\s*;?)+>|<empty>"
FIRST, LAST = r"^<\s*[\[(]\s*([^,\])]*)", r",\s*([^,\])]*)[\])]\s*>$"


def split_time_sets(column: pd.Series) -> tuple[pd.Series, pd.Series | None]:
    """The starts and the ends of Gephi's intervals. Any other column is all starts."""
    if column.dtype.kind != "O" or not _starts_as_time_set(column):
        return column, None
    text = present_text(column)
    is_set = text.str.fullmatch(TIME_SET)
    starts, ends = (
        text.str.extract(side)[0].str.strip(" '\"").replace(r"^[-+]?Infinity$", "", regex=True)
        for side in (FIRST, LAST)
    )
    # Two moments look like one interval, so only the rest of the column can tell them apart.
    are_moments = str(column.name).lower() == "timestamp"
    are_moments |= not text[is_set].str.fullmatch(INTERVALS).all()
    starts = starts.where(is_set, text).reindex(column.index)
    return starts, None if are_moments else ends.reindex(column.index)


def _starts_as_time_set(column: pd.Series) -> bool:
    given = column[column.notna() & (column != "")]
    return bool(present_text(given.iloc[:1]).str.fullmatch(TIME_SET).any())


def as_range(lows: pd.Series, highs: pd.Series) -> pd.Series:
    """One cell for each two of `end_low` and `end_high`."""
    if lows.equals(highs):
        return lows
    lows, highs = (present_text(side).reindex(side.index, fill_value="") for side in (lows, highs))
    return lows.where(lows == highs, lows + ".." + highs)


def parse_lifetimes(
    table: Table, starts: pd.Series | None, ends: pd.Series, scale: Scale
) -> tuple[Dates, np.ndarray]:
    """When each row's edge formed, and the first and the last slot in which it may have ended."""
    starts = ends.mask(np.ones(len(ends), dtype=bool)) if starts is None else starts
    if starts.dtype != ends.dtype:
        starts, ends = starts.astype("str"), ends.astype("str")
    both = scale.parse(table, pd.concat([starts, ends]))
    formed, ended = np.hsplit(both.slots, 2)
    ended = np.where(both.placed[len(starts) :], ended, standing(both))
    if (early := ended[1] < formed[0]).any():
        place = early.argmax()
        raise table.error(
            f"the edge ends at {ends.iloc[place]}, before it formed at {starts.iloc[place]}; "
            "mend one of the two, or leave the end empty if the edge still stands",
            ends.index[place],
        )
    return dates_in(formed, both.times), ended
