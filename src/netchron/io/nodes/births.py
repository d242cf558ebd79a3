"""Add the known times of nodes to a network, on one axis with the times of its edges."""

import logging
import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.core.ages import users_times
from netchron.core.network import UNDATED, Dates, Network, move_slots
from netchron.io.cells.columns import TIME_NAMES, Role
from netchron.io.cells.endings import split_time_sets
from netchron.io.cells.node_columns import NODE, NodeLayout
from netchron.io.cells.scales import Scale
from netchron.io.cells.slots import dates_in
from netchron.io.cells.table import Table
from netchron.io.cells.times import given_times, join_times, kind_of
from netchron.io.cells.units import refuse_mixed_units
from netchron.io.nodes.matching import find_nodes
from netchron.io.nodes.table import NodeTable, read_node_table

log = logging.getLogger(__name__)

BIRTH_NAMES = (*TIME_NAMES, "birth", "born", "birthtime", "birthdate", "birthyear")
# Times may be numbers that pass for nodes, so the header or the order must say which is which.
LAYOUT = NodeLayout("node times", (Role("time", (("time",), BIRTH_NAMES, ("age", "stage"))),), NODE)
AGE = re.compile(r"(?<![a-z])(ages?|mya)(?![a-z])", re.IGNORECASE)


def add_births(
    network: Network, given: Any, edge_times: pa.Array, encoding: str, scale: Scale
) -> Network:
    """`edge_times` are those of the edges' table: of ordered stages, also the ones not in use."""
    rows = read_node_table(given, LAYOUT, network.name_texts.to_pandas(), encoding)
    table, names, cells = rows.table, rows.names, _time_column(rows, scale)
    scale = _shared_scale(table, network, edge_times, scale.as_in(table, cells))
    column, _ = split_time_sets(given_times(table, cells))
    nodes = find_nodes(table, names, network)
    born = scale.parse(table, column)
    _refuse_two_times(table, names, nodes, born)

    times, edge_places, born_places = _join(table, network.dates.times, edge_times, born.times)
    slots = np.repeat([[0], [2 * len(times)]], network.topology.node_count, axis=1)
    known = (nodes >= 0) & born.placed
    slots[:, nodes[known]] = move_slots(born.slots[:, known], born_places, len(times))
    births = dates_in(slots, times)
    dated, bounded = births.dated.sum(), (births.placed & ~births.dated).sum()
    log.info(
        f"{table.label}: nodes with a time: {dated:,} of {len(births.steps):,}; "
        + (f"with a bound: {bounded:,}; " if bounded else "")
        + f"names not in the network: {names[nodes < 0].nunique():,}."
    )
    if not known.any():
        return network
    steps = np.append(edge_places, UNDATED)[network.dates.steps]
    bounds = move_slots(network.dates.slots, edge_places, len(times))
    dates = Dates.from_steps(steps, times, bounds, births.steps if dated else None, slots)
    network = replace(network, dates=dates, has_ages=scale.has_ages)
    _refuse_early_edges(table, network, names.index.to_numpy()[known], nodes[known])
    return network


def _time_column(rows: NodeTable, scale: Scale) -> pd.Series:
    times = rows.values.get("time")
    columns = rows.others if times is None else [times]
    ages = [column for column in columns if AGE.search(str(column.name))]
    if ages and not (scale.has_ages or scale.stages):
        raise rows.table.error(
            f"a larger {ages[0].name} may be earlier or later; add --ages if larger means older, "
            "or else name the column time"
        )
    if times is None and len(ages) != 1:
        raise rows.table.error(LAYOUT.columns_unclear)
    return ages[0] if times is None else times


def _shared_scale(table: Table, network: Network, edge_times: pa.Array, scale: Scale) -> Scale:
    """The nodes' own, if it holds the times of the edges."""
    used = network.dates.times
    if scale.has_ages and not network.has_ages and (len(used) or network.endings):
        raise table.error("its times are ages; add --ages if those of the edges are ages too")
    has_own = scale.stages and set(used.to_pylist()) <= set(scale.stages)
    if kind_of(edge_times) == "stages" and not has_own:
        return scale._replace(stages=tuple(edge_times.to_pylist()))
    return scale


def _refuse_two_times(table: Table, names: pd.Series, nodes: np.ndarray, born: Dates) -> None:
    rows = pd.DataFrame({"node": nodes, "time": born.groups})
    clashes = rows[born.placed & (nodes >= 0)].drop_duplicates().duplicated("node")
    if clashes.any():
        place = clashes.idxmax()
        problem = f"the node {str(names.iloc[place])!r} has two different times; keep one"
        raise table.error(problem, names.index[place])


def _join(
    table: Table, used: pa.Array, edge_times: pa.Array, born: pa.Array
) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """One axis, and the places on it of the edges' times that are `used`, and of those `born`."""
    if not len(edge_times) and kind_of(edge_times) != "stages":
        return born, np.arange(0), np.arange(len(born))
    if not len(born):
        return used, np.arange(len(used)), np.arange(0)
    if kind_of(born) != kind_of(edge_times):
        raise table.error(
            f"its times are {kind_of(born)}, but those of the edges are {kind_of(edge_times)}; "
            "write both in the same way"
        )
    if kind_of(born) == "stages":
        return born, pd.Index(born.to_pylist()).get_indexer(used.to_pylist()), np.arange(len(born))
    places, times = join_times(used, born)
    if kind_of(born) == "numbers":  # the odd one may be an edge's, so no row is named
        refuse_mixed_units(table, times.to_pandas().set_axis([None] * len(times)))
    return times, places[: len(used)], places[len(used) :]


def _refuse_early_edges(
    table: Table, network: Network, rows: np.ndarray, nodes: np.ndarray
) -> None:
    """`rows` of the table give the times of `nodes`."""
    dates = network.dates
    floors = dates.floors(network.topology)
    early = np.flatnonzero(dates.slots[1] < floors)
    if len(early):
        edge, times = early[0], users_times(network, dates.times)
        ends = [end[edge] for end in network.ends()]
        born = dates.of_nodes(network.topology)
        late = max(ends, key=born.slots[0].__getitem__)
        first, last = floors[edge], dates.slots[1, edge]
        since = "at" if born.dated[late] else "at or after" if first % 2 else "after"
        when = "at" if dates.dated[edge] else "by" if last % 2 else "before"
        source, target, name = (str(network.names[node]) for node in (*ends, late))
        raise table.error(
            f"{name!r} appears {since} {times[(first - 1) // 2]}, but the edge from {source!r} "
            f"to {target!r} formed {when} {times[last // 2]}; mend one of the two times "
            f"(edges that precede an end: {len(early):,})",
            rows[nodes == late][0],
        )
