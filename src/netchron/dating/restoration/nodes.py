"""When each node first appeared: as the given times of nodes suggest, or with its first edge."""

import numpy as np

from netchron.core.network import Dates, Topology
from netchron.core.timeline import slots_at
from netchron.dating.models.ranker import Estimate
from netchron.dating.restoration.placement import (
    UNKNOWN,
    Dealt,
    Placement,
    among_edges,
    around,
    has_period,
    has_times,
    timeline_of,
    widen,
)


def place_by_births(
    topology: Topology, dates: Dates, estimate: Estimate, born: Placement, edges: Placement
) -> Placement:
    """`born` in shares of the edges. Nodes with a time and without go by one and the same rule."""
    assert estimate.nodes is not None
    positions = among_edges(born, estimate.nodes, timeline_of(dates, estimate))
    position = np.minimum(positions[0], topology.least_at_nodes(edges.positions[0]))
    intervals = widen(positions[1:], dates.placed, estimate.timeline_error, is_pinned=False)
    return rising(around(position, intervals), born.slots)


def place_by_first_edges(
    topology: Topology, dates: Dates, estimate: Estimate, edges: Placement, dealt: Dealt
) -> Placement:
    """The first of several edges lies lower than the best guess of any one of them, so such a node
    goes by the whole history too."""
    # A doubted date outside the period has been dealt another time, which alone counts here.
    is_kept = ~dates.dated | (dealt.slots == edges.slots[0])
    positions, slots = (
        np.stack([topology.least_at_nodes(np.where(is_kept, row, whole)) for row in rows])
        for rows, whole in zip(edges, dealt, strict=True)
    )
    has_several = topology.degrees > 1
    for rows, whole in zip((positions, slots), dealt, strict=True):
        np.minimum(rows[0], topology.least_at_nodes(whole), out=rows[0], where=has_several)
    position, low, high = positions
    if estimate.node_intervals is None:
        low = low / topology.degrees
    else:
        low, high = estimate.node_intervals[0], np.minimum(high, estimate.node_intervals[1])
    has_scale, timeline = has_times(dates, estimate), timeline_of(dates, estimate)
    if has_period(timeline, estimate):
        allowed = np.maximum(dates.without(~is_kept).slots[0], dates.floors(topology))
        ends = slots_at(timeline.shares, np.stack([low, high]))
        slots = around(slots[0], ends.clip(topology.least_at_nodes(allowed), slots[2]))
    elif not has_scale:
        slots[:] = UNKNOWN

    nodes = dates.of_nodes(topology)
    given = np.flatnonzero(nodes.placed)
    slots[2, given] = np.where(slots[2, given] == UNKNOWN, dates.last_slot, slots[2, given])
    slots[:, given] = slots[:, given].clip(*nodes.slots[:, given])
    # No more edges precede a node than may have formed by its time, and no younger node does.
    formed = np.sort(dealt.slots if has_scale else dates.floors(topology))
    most = np.searchsorted(formed, nodes.slots[1, given], side="right") / len(formed)
    position[given], high[given] = np.minimum([position[given], high[given]], most)
    ordered = slice(None) if has_scale else nodes.dated
    position[ordered] = rising(positions[:, ordered], slots[:, ordered]).positions[0]
    return Placement(around(position, np.stack([low, high])), slots)


def rising(positions: np.ndarray, slots: np.ndarray, *times: np.ndarray) -> Placement:
    """Lower the positions until they rise with the slots, and with any `times` within those."""
    position, order = positions[0].copy(), np.lexsort((positions[0], *times, slots[0]))[::-1]
    position[order] = np.minimum.accumulate(position[order])
    return Placement(around(position, positions[1:]), slots)
