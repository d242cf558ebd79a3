"""When the nodes of each category join, and how the links between the categories grow."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from netchron.analysis.growth.bands import band, count_band
from netchron.analysis.growth.courses import Course
from netchron.io.nodes.categories import Categories


def arrivals(positions: Sequence[np.ndarray], categories: Categories) -> pd.DataFrame:
    """A row for each category, from the nodes' `positions` in each history.

    The band says how well the median is known, and the quartiles how the nodes lie around it.
    """
    groups = pd.DataFrame(np.transpose(positions)).groupby(categories.codes)
    q1, median, q3 = (groups.quantile(share).to_numpy().T for share in (0.25, 0.5, 0.75))
    return pd.DataFrame(
        {"category": categories.names, "nodes": np.bincount(categories.codes)}
        | band("position", median)
        | {"position_q1": np.median(q1, axis=0), "position_q3": np.median(q3, axis=0)}
    )


def category_nodes(course: Course, categories: Categories) -> pd.DataFrame:
    """At each cut: each category's `nodes`, and how many of them `joined` since the last."""
    places = [course.topology.first_edges(order) for order in course.orders]
    table = _running_counts("nodes", categories.codes, places, course.cuts)
    table.insert(1, "category", categories.names[table.pop("key")])
    return table.rename(columns={"new": "joined"})


def category_links(course: Course, categories: Categories) -> pd.DataFrame:
    """At each cut: the `links` between each pair of categories that may have any."""
    topology, count = course.topology, len(categories.names)
    places = []
    for order in course.orders:
        places.append(np.full(len(topology.links), len(order), np.int32))
        np.minimum.at(places[-1], topology.link_of_edge[order], np.arange(len(order), dtype="i"))
    pairs = np.sort(categories.codes[topology.links], axis=1) @ np.array([count, 1])
    table = _running_counts("links", pairs, places, course.cuts).query("links_high > 0")
    one, other = np.divmod(table.pop("key"), count)
    table.insert(1, "category", categories.names[one])
    table.insert(2, "other", categories.names[other])
    return table


def _running_counts(
    name: str, keys: np.ndarray, places: Sequence[np.ndarray], cuts: np.ndarray
) -> pd.DataFrame:
    """For each cut and key: how many are placed before the cut, and how many of those are `new`.

    It goes cut by cut, since all keys at all cuts in all histories might not fit in memory.
    """
    distinct, keys = np.unique(keys, return_inverse=True)
    # For each history: the keys in the order of their places, parted at the cuts.
    parts = [np.split(keys[row.argsort()], np.sort(row).searchsorted(cuts)) for row in places]
    totals, frames = np.zeros((len(places), len(distinct))), []
    before = np.zeros(len(distinct), int)
    for cut, new in zip(cuts, zip(*parts, strict=True), strict=False):
        totals += [np.bincount(part, minlength=len(distinct)) for part in new]
        counts = count_band(name, totals)
        frames.append(
            pd.DataFrame({"edges": cut, "key": distinct} | counts | {"new": counts[name] - before})
        )
        before = counts[name]
    return pd.concat(frames, ignore_index=True)
