"""Read a network from a file, a folder or a Python object."""

import logging
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from netchron.core.errors import InputError
from netchron.core.network import Network, Topology
from netchron.io.assembly.events import NO_END, NO_MEMBER, Events, read_events
from netchron.io.assembly.groups import pair_members
from netchron.io.assembly.incidence import add_groups
from netchron.io.assembly.merge import merge_events
from netchron.io.assembly.snapshots import read_snapshots
from netchron.io.cells.scales import Scale
from netchron.io.cells.suspect_names import warn_of_suspect_names
from netchron.io.cells.table import Table
from netchron.io.formats import read_table
from netchron.io.formats.objects import object_table
from netchron.io.formats.request import Request
from netchron.io.nodes.attributes import add_node_attributes
from netchron.io.nodes.births import add_births
from netchron.io.options import ReadOptions

log = logging.getLogger(__name__)


def read_network(edges: Any, **reading: Any) -> Network:
    """Read `edges` with the options of `ReadOptions`, and log what became of every row.

    `edges` is the path of a file or of a folder of snapshots, a pandas frame, a networkx or
    igraph graph, or a SciPy sparse matrix.

    >>> import pandas as pd
    >>> rows = pd.DataFrame({"source": ["a", "b"], "target": ["b", "a"], "time": [2, 1]})
    >>> read_network(rows).account
    'rows read: 2 = edges: 1 + merged: 1 + dropped: 0'
    """
    return _read(edges, ReadOptions(**reading), undated=False)


def read_undated(edges: Any, **reading: Any) -> Topology:
    """The topology alone, whether or not `edges` has the columns of times and weights."""
    return _read(edges, ReadOptions(**reading), undated=True).topology


def _read(edges: Any, options: ReadOptions, undated: bool) -> Network:
    try:
        return _read_and_merge(edges, options, undated)
    except MemoryError as error:
        label = edges if isinstance(edges, str | os.PathLike) else "the network"
        raise InputError(
            f"{label}: too large for the memory at hand; allow more, or keep fewer rows and columns"
        ) from error
    finally:
        pa.default_memory_pool().release_unused()


def _read_and_merge(edges: Any, options: ReadOptions, undated: bool) -> Network:
    if not isinstance(edges, str | os.PathLike):
        table, options = object_table(edges, options)
        options.check(label := table.label)
        events = _table_events(table, options, undated)
    else:
        options.check(label := str(path := Path(edges).expanduser()))
        read = _folder_events if path.is_dir() else _file_events
        events = read(path, options, undated)
    pa.default_memory_pool().release_unused()  # the text is gone, and merging needs the room
    if options.directed is None:
        options = replace(options, directed=events.directed)
    network = merge_events(events, options, label)
    network = replace(network, has_ages=events.has_ages, layout=events.layout)
    _report(network, events)
    if options.node_times is not None and not undated:
        # For snapshots the option spells the names of files.
        date_format = None if events.are_snapshots else options.date_format
        scale = Scale.of(options)._replace(date_format=date_format, has_ages=network.has_ages)
        times = events.dates.times
        network = add_births(network, options.node_times, times, options.encoding, scale)
    if options.node_table is not None and not undated:
        network = add_node_attributes(network, options.node_table, options.encoding)
    if events.groups is not None and not undated:
        network = add_groups(network, events.groups, options.group is not None)
    return network


def _folder_events(folder: Path, options: ReadOptions, undated: bool) -> Events:
    if options.events:
        raise InputError(f"{folder}: a snapshot lists edges, and no events; leave out --events")
    if options.ages or options.stages is not None:
        raise InputError(
            f"{folder}: snapshots go by the rising numbers or dates in their names; leave out "
            f"{Scale.of(options).flag}, or join the files into one with a time column"
        )
    if options.count_rows:
        raise InputError(
            f"{folder}: the number of snapshots that have an edge would tell its date; "
            "leave out --count-rows"
        )
    read = partial(_file_events, options=replace(options, date_format=None), undated=undated)
    return read_snapshots(folder, read, options.date_format)


def _file_events(path: Path, options: ReadOptions, undated: bool) -> Events:
    return _table_events(read_table(path, Request(options)), options, undated)


def _table_events(table: Table, options: ReadOptions, undated: bool) -> Events:
    pa.default_memory_pool().release_unused()
    events = read_events(table, options, undated)
    return pair_members(table, events, options) if options.makes_pairs else events


def _report(network: Network, events: Events) -> None:
    dated = int(network.given.dated.sum())
    nodes = network.topology.node_count
    bounded = int(network.given.placed.sum()) - dated
    log.info(
        f"{network.label}: {network.account}; nodes: {nodes:,}; dated edges: {dated:,}"
        + (f"; bounded edges: {bounded:,}" if bounded else "")
        + (f"; ended edges: {network.endings.ended.sum():,}" if network.endings else "")
    )
    unused = ", ".join(events.unused_columns[:12])
    if events.time_like_columns and not dated + bounded:
        likely = " or ".join(events.time_like_columns[:12])
        log.warning(
            f"No edge is dated, but column {likely} seems to hold times. Name it with --time."
        )
    elif unused and not dated + bounded:
        log.warning(f"No edge is dated. If the times are in one of {unused}, name it with --time.")
    elif unused:
        log.info(f"Columns not used: {unused}.")
    for reason in (NO_END, NO_MEMBER, "commented out"):
        if events.dropped[reason]:
            log.warning(f"Rows left out as {reason}: {events.dropped[reason]:,}.")
    warn_of_suspect_names(network.name_texts.to_pandas())
