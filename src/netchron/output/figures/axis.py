"""The axis along which a history runs: the user's times, or else the count of edges."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import EngFormatter, MaxNLocator

FEWEST_TIMES, MOST_IN_FIRST = 4, 0.25
"""With fewer times, or more of the edges in the first, much of a history would have no room."""
MARKED_CUTS, LONGEST_TIME = 4, 10


def history_axis(axes: Axes, table: pd.DataFrame) -> Callable[[pd.Series], np.ndarray]:
    """Set the axis for a table with `edges`. The result gives the place of any count of edges.

    The edges of one time are spread out since the time before, or a curve would rise in steps.
    """
    ends = table.groupby("time")["edges"].max().sort_values() if "time" in table else pd.Series()
    if not is_timed(table) or ends.min() > MOST_IN_FIRST * ends.max():
        edges_axis(axes)
        if len(ends) > 1:
            _add_times(axes, table.drop_duplicates("edges").sort_values("edges"))
        return np.asarray
    time_axis(axes, ends.index.to_series(), has_ages(table))
    places = np.asarray(axes.xaxis.convert_units(ends.index.to_numpy()), float)
    return lambda edges: np.interp(edges, ends, places, left=np.nan, right=np.nan)


def _add_times(axes: Axes, cuts: pd.DataFrame) -> None:
    """Mark a few of the cuts, each with its time under it."""
    cuts = cuts.iloc[np.unique((len(cuts) * np.arange(1, MARKED_CUTS + 1) - 1) // MARKED_CUTS)]
    times = cuts["time"].astype("str").fillna("").str.removesuffix(".0").str[:LONGEST_TIME]
    labels = [f"{edges:,}\n{time}" for edges, time in zip(cuts["edges"], times, strict=True)]
    axes.set_xticks(cuts["edges"], labels)
    axes.set_xlabel("Edges so far, and their time")


def has_ages(table: pd.DataFrame) -> bool:
    """Whether its times fall as its `edges` rise."""
    times = table.sort_values("edges")["time"].dropna()
    return is_timed(table) and bool(times.iloc[0] > times.iloc[-1])


def is_timed(table: pd.DataFrame) -> bool:
    """Whether it has enough numbers or dates. Named stages are no distance apart."""
    times = table.get("time")
    return times is not None and times.dtype.kind in "iufM" and times.nunique() >= FEWEST_TIMES


def time_axis(axes: Axes, times: pd.Series, are_ages: bool) -> None:
    """The past is on the left, also for ages."""
    axes.set_xlabel("Age" if are_ages else "Time")
    axes.xaxis.set_inverted(are_ages)
    if times.dtype.kind == "M":
        axes.xaxis_date(zone := times.dt.tz)
        axes.xaxis.set_major_locator(locator := AutoDateLocator(zone, minticks=2, maxticks=6))
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator, zone))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))


def edges_axis(axes: Axes) -> None:
    axes.set_xlabel("Edges so far")
    axes.update_datalim([(0, 0)], updatey=False)
    axes.margins(x=0.02)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
