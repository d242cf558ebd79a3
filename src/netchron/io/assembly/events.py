"""Turn a table into events: rows of two names, each with a date and a weight."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from netchron.core.attributes import Attribute
from netchron.core.network import Dates
from netchron.io.cells.attributes import parse_attributes
from netchron.io.cells.edge_columns import choose_edge_columns
from netchron.io.cells.endings import parse_lifetimes, split_time_sets
from netchron.io.cells.names import have_names, is_named, parse_ends, parse_names
from netchron.io.cells.scales import Scale
from netchron.io.cells.table import Table
from netchron.io.cells.times import given_times
from netchron.io.cells.values import parse_weights, present_text
from netchron.io.limits import check_shape
from netchron.io.options import ReadOptions

NO_END = "missing an end"
NO_MEMBER = "missing a group or member"


class ListedGroups(NamedTuple):
    """The groups of a table, in the order of its rows."""

    names: np.ndarray
    dates: Dates
    """All unknown if the members of some group joined at different times."""
    members: np.ndarray
    """Each member's name."""
    seats: np.ndarray
    """Two rows: a group and one of its members."""
    pairs: np.ndarray
    """Two rows: the seats that each event joins."""
    attributes: tuple[Attribute, ...]

    def attributes_of_pairs(self) -> tuple[Attribute, ...]:
        return tuple(each.take(self.seats[0, self.pairs[0]]) for each in self.attributes)


@dataclass
class Events:
    sources: pd.Series
    targets: pd.Series
    dates: Dates
    weights: np.ndarray
    """NaN where none is given."""
    dropped: Counter[str]
    unused_columns: list[str]
    grouped_rows: Counter[str] = field(default_factory=Counter)
    """If the events are the pairs within groups, how many rows make pairs and how many none."""
    are_snapshots: bool = False
    directed: bool = False
    endings: np.ndarray | None = None
    """Two rows: the first and the last slot of `dates` in which each may have ended."""
    time_like_columns: list[str] = field(default_factory=list)
    """Those unused ones that seem to hold times, where no time was found."""
    attributes: tuple[Attribute, ...] = ()
    """Each with a value for each event."""
    layout: tuple[str, ...] = ()
    group_names: pd.Series | None = None
    """Each row's group, until the rows are paired."""
    groups: ListedGroups | None = None
    """Once they are, if each group has one time. The groups then hold the attributes."""
    has_ages: bool = False


def read_events(table: Table, options: ReadOptions, undated: bool) -> Events:
    """The table's whole rows. In a table of groups, a row leads from a group to a member."""
    check_shape(table.label, len(table.cells))
    columns = choose_edge_columns(table, options, undated)
    if options.has_groups:
        whole = have_names(table, columns.target)
    elif options.events:  # a letter to nobody known has a time all the same
        whole = have_names(table, columns.source) | have_names(table, columns.target)
    else:
        whole = have_names(table, columns.source, columns.target)
    if options.group is not None:  # all whose group is unknown would make one false clique
        whole &= whole.index.isin(present_text(columns.group).index) & is_named(columns.group)
    count = int(whole.sum())
    rows = whole if count < len(whole) else slice(None)  # a mask would copy every column
    times, endings, ended = None, None, columns.end
    scale = Scale.of(options)
    if columns.time is not None:
        scale = scale.as_in(table, columns.time)
        times, of_intervals = split_time_sets(given_times(table, columns.time))
        times, ended = times[rows], of_intervals if ended is None else ended
    if ended is not None:
        dates, endings = parse_lifetimes(table, times, ended[rows], scale)
    elif times is not None:
        dates = scale.parse(table, times)
    elif scale.flag and options.node_times is None and not undated:
        raise table.error(f"{scale.flag} is given, but no time column; name it with --time")
    else:
        dates = Dates.unknown(count)

    weights = np.full(count, 1.0 if options.count_rows else np.nan)
    if columns.weight is not None:
        weights = parse_weights(table, columns.weight[rows], options.min_weight is not None)
    dropped = table.dropped + Counter(
        {
            NO_MEMBER if options.has_groups or options.group is not None else NO_END: len(whole)
            - count
        }
    )
    ends = columns.source[rows], columns.target[rows]
    named = None if columns.group is None else columns.group[rows]
    if options.group is not None:
        named = parse_names(table, named, named)
    if options.has_groups:
        sources, targets = named, parse_names(table, ends[1], ends[1])
    elif options.events:
        sources, targets = _ends_with_gaps(table, *ends)
    else:
        sources, targets = parse_ends(table, *ends)
    return Events(
        sources,
        targets,
        dates,
        weights,
        dropped,
        columns.unused,
        directed=table.directed,
        endings=endings,
        time_like_columns=columns.time_like,
        attributes=parse_attributes(table, [column[rows] for column in columns.attributes]),
        layout=columns.layout,
        group_names=named,
        has_ages=scale.has_ages,
    )


def _ends_with_gaps(table: Table, *ends: pd.Series) -> list[pd.Series]:
    sources, targets = (end.reset_index(drop=True)[have_names(table, end).array] for end in ends)
    given = [end.set_axis(ends[0].index[end.index]) for end in (sources, targets)]
    names = parse_names(table, *given), parse_names(table, *given[::-1])
    return [
        end.astype(object).set_axis(places.index).reindex(range(len(ends[0])))
        for end, places in zip(names, (sources, targets), strict=True)
    ]
