"""Give a network its groups: who is in each, which edges each makes, and what is known of when."""

import logging
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.errors import InputError
from netchron.core.groups import Groups
from netchron.core.network import UNDATED, Dates, Network, Topology, move_slots
from netchron.io.assembly.events import ListedGroups
from netchron.io.cells.times import join_times, kind_of

log = logging.getLogger(__name__)


def add_groups(network: Network, listed: ListedGroups, are_named: bool) -> Network:
    """The axis of the network's dates gains the groups' times."""
    topology = network.topology
    dates, slots = _on_one_axis(network.dates, listed.dates)
    hashes = _hashes(listed.members)
    nodes = pd.Index(network.names, tupleize_cols=False).get_indexer(listed.members)
    loners = np.flatnonzero(nodes < 0)
    nodes[loners[np.argsort(hashes[loners])]] = topology.node_count + np.arange(len(loners))

    # Ordering the groups by what they hold forgets the order of the rows, as for the nodes.
    groups, members = listed.seats
    contents = np.zeros(len(listed.names), dtype=np.uint64)
    np.add.at(contents, groups, hashes[members])
    edges = _find_edges(topology, *nodes[members][listed.pairs])
    paired = groups[listed.pairs[0, edges >= 0]], edges[edges >= 0]
    np.add.at(contents, paired[0], pd.util.hash_array(paired[1]))
    keys = [_hashes(values.to_numpy(zero_copy_only=False)) for _, values in listed.attributes]
    order = np.lexsort([_hashes(listed.names)] * are_named + [*keys, *slots, contents])
    places = np.argsort(order)
    seats = _sorted_once(places[groups], nodes[members])
    pairs = _sorted_once(places[paired[0]], paired[1])
    attributes = tuple(attribute.take(order) for attribute in listed.attributes)
    ordered = Groups(listed.names[order], slots[:, order], seats, pairs, attributes)
    network = replace(network, dates=dates, groups=ordered)
    known = network.group_dates
    bounded = (known.placed & ~known.dated).sum()
    log.info(
        f"{network.label}: groups: {len(ordered):,}; dated groups: {known.dated.sum():,}"
        + (f"; bounded groups: {bounded:,}" if bounded else "")
    )
    _refuse_early_groups(network, ordered)
    return network


def _refuse_early_groups(network: Network, groups: Groups) -> None:
    own, members = groups.seats[:, groups.seats[1] < network.topology.node_count]
    early = groups.slots[1, own] < network.dates.of_nodes(network.topology).slots[0, members]
    if early.any():
        group, node = groups.names[own[early][0]], network.names[members[early][0]]
        raise InputError(
            f"{network.label}: the group {str(group)!r} is dated before its member {str(node)!r} "
            "appears in --node-times; mend one of the two times"
        )


def _hashes(names: np.ndarray) -> np.ndarray:
    texts = np.array([str(name) for name in names], dtype=object)
    return pd.util.hash_array(texts, categorize=False)


def _sorted_once(groups: np.ndarray, others: np.ndarray) -> np.ndarray:
    size = others.max() + 1
    return np.array(np.divmod(np.unique(groups * size + others), size))


def _find_edges(topology: Topology, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The edge of each pair, or -1 if it was dropped."""
    size = max(sources.max(), targets.max()) + 1
    if not topology.directed:
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
    return pd.Index(topology.sources * size + topology.targets).get_indexer(
        sources * size + targets
    )


def _on_one_axis(dates: Dates, of_groups: Dates) -> tuple[Dates, np.ndarray]:
    """The network's dates and the groups' slots, on an axis that has the times of both."""
    own = Dates.from_steps(of_groups.steps, of_groups.times, of_groups.bounds)
    if not len(own.times):
        return dates, Dates(own.steps, dates.times).slots.copy()
    if kind_of(own.times) == "stages":
        stages = pd.Index(of_groups.times.to_pylist())
        numbers = stages.get_indexer(dates.times.to_pylist() + own.times.to_pylist())
        used, places = np.unique(numbers, return_inverse=True)
        times = of_groups.times.take(used)
    else:
        places, times = join_times(dates.times, own.times)
    places, own_places = np.split(places, [len(dates.times)])
    return _moved(dates, places, times), move_slots(own.slots, own_places, len(times))


def _moved(dates: Dates, places: np.ndarray, times: pa.Array) -> Dates:
    moved = np.append(places, UNDATED)
    steps, births = moved[dates.steps], None if dates.births is None else moved[dates.births]
    bounds, birth_bounds = (
        None if slots is None else move_slots(slots, places, len(times))
        for slots in (dates.bounds, dates.birth_bounds)
    )
    return replace(
        dates, steps=steps, times=times, bounds=bounds, births=births, birth_bounds=birth_bounds
    )
