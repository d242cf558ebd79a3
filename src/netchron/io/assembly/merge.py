"""Merge events into a network: each edge once, at its earliest date, in a neutral order."""

from collections import Counter

import numpy as np
import pandas as pd

from netchron.core.attributes import Attribute, Attributes
from netchron.core.errors import InputError
from netchron.core.network import Dates, Endings, Network, Topology
from netchron.io.assembly.attributes import merge_attributes
from netchron.io.assembly.events import Events
from netchron.io.cells.slots import dates_in, earliest_slots, latest_slots, limits, standing
from netchron.io.options import ReadOptions


def merge_events(events: Events, options: ReadOptions, label: str) -> Network:
    names, sources, targets = _number_nodes(events)
    rows = np.flatnonzero(sources != targets)
    dropped = Counter({"self-loop": len(sources) - len(rows)})
    if events.endings is not None:  # one member left before the other joined
        are_apart = events.endings[1, rows] < events.dates.slots[0, rows]
        rows, dropped["never together"] = rows[~are_apart], int(are_apart.sum())

    flipped = (sources > targets) & (not options.directed)
    sources, targets = np.where(flipped, targets, sources), np.where(flipped, sources, targets)
    keys, edge_of_row, row_counts = np.unique(
        sources[rows] * len(names) + targets[rows], return_inverse=True, return_counts=True
    )
    kept = np.ones(len(keys), dtype=bool)
    if options.min_weight is not None:
        totals = _add_up(np.nan_to_num(events.weights[rows], nan=1), edge_of_row, len(keys))
        # The tolerance lets 0.1 + 0.7 reach 0.8.
        kept = totals >= options.min_weight - 1e-12 * abs(options.min_weight)
        dropped["below --min-weight"] = int(row_counts[~kept].sum())
    fates = {"edges": int(kept.sum()), "merged": int((row_counts[kept] - 1).sum())}
    if options.makes_pairs:
        account = _account("rows read", dict(+events.grouped_rows), events.dropped)
        account += "; " + _account("pairs", fates, +dropped)
    else:
        account = _account("rows read", fates, events.dropped + dropped)
    if not kept.any():
        raise InputError(f"{label}: no edges ({account}); give rows that join two different nodes")

    slots = earliest_slots(events.dates, rows, edge_of_row, len(keys), events.groups is not None)
    dates = dates_in(slots[:, kept], events.dates.times)
    between = _between_snapshots(dates) if events.are_snapshots else None
    dates = dates.from_steps(dates.steps, dates.times, dates.bounds)
    # An edge is written the way round of its earliest row. A pair in a group has no way round.
    is_earliest = events.dates.slots[1, rows] == slots[1, edge_of_row]
    upright = np.bincount(edge_of_row[is_earliest & ~flipped[rows]], minlength=len(keys))
    edge_flipped = (upright[kept] == 0) & (not options.has_groups)

    weights = _edge_weights(events, rows, edge_of_row, len(keys))[kept]
    ends = np.array(np.divmod(keys[kept], len(names)))
    linked = np.bincount(ends.ravel(), minlength=len(names)) > 0
    sources, targets = (np.cumsum(linked) - 1)[ends]
    topology = Topology(
        sources, targets, bool(options.directed), weights if _differ(weights) else None
    )
    endings = _endings(events, rows, edge_of_row, kept)
    others = endings, between, Attributes(_edge_attributes(events, rows, edge_of_row, kept))
    return Network(topology, dates, names[linked], edge_flipped, label, account, *others)


def _between_snapshots(first_seen: Dates) -> Dates:
    """An edge formed by the first snapshot that has it, and after the one before."""
    return dates_in(first_seen.slots - [[1], [0]], first_seen.times)


def _endings(
    events: Events, rows: np.ndarray, edge_of_row: np.ndarray, kept: np.ndarray
) -> Endings | None:
    """An edge ends with the last of its rows, and so stands if any of them does."""
    if events.endings is None:
        return None
    slots = latest_slots(events.endings[:, rows], edge_of_row, len(kept))[:, kept]
    stands = slots[0] == standing(events.dates)
    slots = np.where(stands, [[0], [events.dates.last_slot]], slots)
    return None if stands.all() else Endings(*limits(slots, events.dates.times))


def _number_nodes(events: Events) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The names, and each row's ends as places among them.

    Files are often sorted by time, and their nodes numbered by age. Ordering the nodes by a hash
    of their names forgets both the order of the rows and the order of the names.
    """
    codes, distinct = pd.factorize(pd.concat([events.sources, events.targets], ignore_index=True))
    names = distinct.to_numpy()
    texts = np.array([str(name) for name in names], dtype=object)
    order = np.argsort(pd.util.hash_array(texts, categorize=False), kind="stable")
    sources, targets = np.argsort(order)[codes].reshape(2, -1)
    return names[order], sources, targets


def _edge_weights(
    events: Events, rows: np.ndarray, edge_of_row: np.ndarray, count: int
) -> np.ndarray:
    weights = events.weights[rows]
    if events.are_snapshots:  # a sum over snapshots would grow with the edge's age
        weights = np.where(_are_last(events, rows, edge_of_row), weights, np.nan)
    return _add_up(weights, edge_of_row, count)


def _edge_attributes(
    events: Events, rows: np.ndarray, edge_of_row: np.ndarray, kept: np.ndarray
) -> tuple[Attribute, ...]:
    if events.attributes and events.are_snapshots:  # as above
        last = _are_last(events, rows, edge_of_row)
        rows, edge_of_row = rows[last], edge_of_row[last]
    merged = merge_attributes(events.attributes, rows, edge_of_row, len(kept))
    return tuple(attribute.take(np.flatnonzero(kept)) for attribute in merged)


def _are_last(events: Events, rows: np.ndarray, edge_of_row: np.ndarray) -> np.ndarray:
    """The rows of the last snapshot that has their edge."""
    steps, last = events.dates.steps[rows], np.zeros(len(rows), dtype=np.int64)
    np.maximum.at(last, edge_of_row, steps)
    return steps == last[edge_of_row]


def _add_up(weights: np.ndarray, edge_of_row: np.ndarray, count: int) -> np.ndarray:
    """Each edge's sum of the weights that are given, or NaN if none is."""
    given = np.flatnonzero(~np.isnan(weights))
    given = given[np.argsort(weights[given])]  # or the rounding would depend on the row order
    sums = np.bincount(edge_of_row[given], weights[given], count)
    return np.where(np.bincount(edge_of_row[given], minlength=count) > 0, sums, np.nan)


def _differ(weights: np.ndarray) -> bool:
    given = weights[~np.isnan(weights)]
    return len(given) > 0 and not np.isclose(given.min(), given.max(), rtol=1e-12, atol=0)


def _account(what: str, fates: dict[str, int], dropped: Counter[str]) -> str:
    fates = fates | {"dropped": dropped.total()}
    reasons = ", ".join(f"{reason}: {count:,}" for reason, count in dropped.items())
    return (
        f"{what}: {sum(fates.values()):,} = "
        + " + ".join(f"{fate}: {count:,}" for fate, count in fates.items())
        + (f" ({reasons})" if reasons else "")
    )
