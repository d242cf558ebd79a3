"""The groups of a table of groups, such as papers, for the page."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.dating.groups.pairs import groups_of
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.restoration.standing import position_knots
from netchron.output.page.columns import DOUBTED_ROWS, columns, doubted_rows, in_units

MAX_TEXT = 200


def group_table(
    restoration: GroupRestoration, count: int, nodes: np.ndarray, edges: np.ndarray
) -> dict[str, Any]:
    """Up to `count` groups, oldest first. The doubted and then the undated ones are kept first.

    `nodes` and `edges` are those that the page holds, by whose places there a group names its own.
    """
    listing, own = restoration.groups, restoration.of_groups
    groups, doubted = groups_of(restoration.network), doubted_rows(listing)[:DOUBTED_ROWS]
    wanted = np.argsort(own.network.dates.dated, kind="stable")[:count]
    rows = np.union1d(doubted, np.argsort(own.order)[wanted])
    kept = own.order[rows]
    limits = position_knots(own, own.clock)[[0, -1]][:, kept]
    first, last = np.interp(limits, own.timeline.starts, restoration.timeline.starts)
    texts = [values for _, values in groups.attributes if pa.types.is_large_string(values.type)]
    cells = zip(*(values.take(kept).to_pylist() for values in texts), strict=True)
    return columns(restoration, listing, rows) | {
        "first": in_units(first),
        "last": in_units(last),
        "names": [str(name)[:MAX_TEXT] for name in groups.names[kept]],
        "details": ["; ".join(filter(None, row))[:MAX_TEXT] for row in cells],
        "sizes": np.bincount(groups.seats[0], minlength=len(groups))[kept].tolist(),
        "members": _parts(groups.seats, kept, nodes),
        "edges": _parts(groups.pairs, kept, edges),
        "doubted": rows.searchsorted(doubted).tolist(),
        "total": len(groups),
    }


def _parts(pairs: np.ndarray, groups: np.ndarray, held: np.ndarray) -> list[list[int]]:
    """For each of the groups, the places in `held` of its parts. `pairs` are sorted by group."""
    places = pd.Index(held).get_indexer(pairs[1])
    owners, places = pairs[0, places >= 0], places[places >= 0].tolist()
    spans = zip(owners.searchsorted(groups), owners.searchsorted(groups, "right"), strict=True)
    return [places[start:stop] for start, stop in spans]
