"""One whole history in numbers: the steps of the slider, and the edges of each period."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netchron.analysis.growth.courses import even_cuts
from netchron.dating.restoration.clock import counts
from netchron.dating.restoration.restoration import Restoration
from netchron.output.page.texts import as_shown, dealt_texts, dealt_times, span_text

STEPS, MAX_PERIODS = 200, 60


def at_given_date(restoration: Restoration) -> np.ndarray:
    """For each place in the whole history, whether its edge is there at a date that was given.

    A doubted date outside the period is not.
    """
    network = restoration.network
    is_kept = restoration.dealt.slots == network.dates.slots[0]
    return (network.given.dated & is_kept)[restoration.dealt_order]


def slider_steps(restoration: Restoration) -> dict[str, list[Any]]:
    """At each step: the time, and how many edges and nodes there are.

    The edges from `start` to `stop` show the same time. Those from `tied` on share it exactly
    with one that is still to come, so no date tells that they came first.
    """
    topology, order = restoration.network.topology, restoration.dealt_order
    times = dealt_times(restoration)
    shown, exact = _runs(as_shown(times, restoration)), _runs(times)
    cuts = even_cuts(len(order), STEPS)
    # A step that is near the end of a time moves there.
    ends = shown[1:][np.array(times.is_valid())[shown[1:] - 1]]
    cuts[(np.rint(ends * len(cuts) / len(order)).astype(int) - 1).clip(0)] = ends
    cuts = np.union1d(cuts, [len(order)])
    run = shown.searchsorted(cuts)
    columns = {
        "edges": cuts,
        "given": np.cumsum(at_given_date(restoration))[cuts - 1],
        "nodes": np.sort(topology.first_edges(order)).searchsorted(cuts),
        "ended": np.sort(last_counts(restoration, order)).searchsorted(cuts),
        "start": shown[run - 1],
        "stop": shown[run],
        "tied": exact[exact.searchsorted(cuts, side="right") - 1],
    }
    lists = {name: values.tolist() for name, values in columns.items()}
    return lists | {"times": dealt_texts(restoration, cuts - 1)}


def _runs(times: pa.Array) -> np.ndarray:
    """Where each run of equal times starts, and then the count of all. Null equals nothing."""
    differs = np.array(pc.not_equal(times[1:], times[:-1]).fill_null(True), dtype=bool)
    return np.concatenate([[0], np.flatnonzero(differs) + 1, [len(times)]])


def last_counts(restoration: Restoration, edges: np.ndarray) -> np.ndarray:
    """The most edges that have formed while each of these stands. By the last step it has ended."""
    count, positions = len(restoration.order), restoration.dealt_ends(edges)["position"]
    formed = np.ceil((positions.fill_null(1).to_numpy() * count).round(6)).astype(int)
    endings = restoration.network.endings
    return np.minimum(formed, count - (endings.ended[edges] if endings else 0))


def periods(restoration: Restoration) -> dict[str, Any] | None:
    """The given and the estimated edges in periods of equal length, if there is more than one."""
    times = dealt_times(restoration)
    places = np.flatnonzero(times.is_valid())
    if restoration.clock:
        values = counts(times)[places]
    else:  # named stages
        values = restoration.dealt.slots[restoration.dealt_order[places]]
    distinct = np.unique(values)
    if len(distinct) < 2:
        return None
    # A whole number of the usual gaps, or some periods would hold a day more than others.
    gap = np.median(np.diff(distinct))
    width = gap * np.ceil((distinct[-1] - distinct[0] + gap) / gap / MAX_PERIODS)
    rows = pd.DataFrame({"place": places, "given": at_given_date(restoration)[places]})
    bins = rows.groupby((values - distinct[0] + gap / 2) // width)
    given, firsts, lasts = bins["given"].sum(), bins["place"].min(), bins["place"].max()
    starts, stops = (dealt_texts(restoration, side.to_numpy()) for side in (firsts, lasts))
    return {
        "numbers": given.index.tolist(),
        "starts": starts,
        "spans": list(map(span_text, starts, stops, strict=True)),
        "given": given.tolist(),
        "estimated": (bins.size() - given).tolist(),
        "timeless": len(times) - len(places),
    }
