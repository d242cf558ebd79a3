"""Turn the rows of a table of groups, or of events, into the pairs that each of those makes."""

import logging
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from netchron.core.network import Dates
from netchron.io.assembly.attributes import merge_attributes
from netchron.io.assembly.events import Events, ListedGroups
from netchron.io.cells.absent import are_absent
from netchron.io.cells.names import as_text
from netchron.io.cells.slots import dates_in, earliest_slots, latest_slots
from netchron.io.cells.table import Table
from netchron.io.options import ReadOptions

log = logging.getLogger(__name__)

JUNIOR = ("Jr.", "Jr", "Sr.", "Sr")
GENERATIONS = ("II", "III", "IV")
MAX_PAIRS = 20_000_000  # merging them takes 4 to 5 GB


def pair_members(table: Table, rows: Events, options: ReadOptions) -> Events:
    """One event for each two members of a group, or for each source and target of an event.

    A group's members are the targets of its `rows`, and an event's are their sources too.
    """
    named = pd.Series(rows.group_names)
    members, is_target = _list_members(table, rows, options)
    row_of_entry = members.index.to_numpy()
    group_of_row, group_names = pd.factorize(named)
    codes, names = pd.factorize(members)
    # A seat is one member on one side of one group, however often it is listed. A group's seats
    # are adjacent, with those of its sources first.
    seats, seat_of_entry = np.unique(
        (2 * group_of_row[row_of_entry] + is_target) * len(names) + codes, return_inverse=True
    )
    side_of_seat, member_of_seat = np.divmod(seats, len(names))
    group_of_seat = side_of_seat // 2
    sides = np.bincount(side_of_seat, minlength=2 * len(group_names)).reshape(-1, 2)
    sizes = sides.sum(axis=1)
    pair_counts = sides.prod(axis=1) if options.events else sizes * (sizes - 1) // 2
    if (pairs := int(pair_counts.sum())) > MAX_PAIRS:
        raise table.error(
            f"this group has {sizes[pair_counts.argmax()]:,} members, and all groups make "
            f"{pairs:,} pairs, over the limit of {MAX_PAIRS:,}; leave out the largest groups",
            named.index[pair_counts[group_of_row].argmax()],
        )
    stops = np.cumsum(sizes)[group_of_seat]
    starts = np.arange(len(seats)) + 1
    if options.events:
        starts = np.where(side_of_seat % 2, stops, stops - sides[group_of_seat, 1])
    one, other = _pairs(starts, stops)

    shared = _shared_times(table, rows.dates, named, group_of_row, options.events)
    groups = ListedGroups(
        group_names.to_numpy(),
        shared or Dates.unknown(len(sizes)),
        names.to_numpy(),
        np.stack([group_of_seat, member_of_seat]),
        np.stack([one, other]),
        merge_attributes(rows.attributes, np.arange(len(named)), group_of_row, len(sizes)),
    )
    dates = dates_in(shared.slots[:, group_of_row], shared.times) if shared else rows.dates
    joined = earliest_slots(dates, row_of_entry, seat_of_entry, len(seats))
    weights = np.full(len(seats), np.nan)
    np.fmax.at(weights, seat_of_entry, rows.weights[row_of_entry])
    # As categories, the names are not copied for every pair.
    seated = pd.Categorical.from_codes(
        member_of_seat, pd.Index(names.to_numpy(), tupleize_cols=False)
    )
    alone = int((pair_counts[group_of_row] == 0).sum())
    endings = None
    if rows.endings is not None:  # a pair ends when the first of the two leaves
        left = latest_slots(rows.endings[:, row_of_entry], seat_of_entry, len(seats))
        endings = np.minimum(left[:, one], left[:, other])
    fates = ("in events", "with one end") if options.events else ("in groups", "alone in a group")
    return replace(
        rows,
        sources=pd.Series(seated[one]),
        targets=pd.Series(seated[other]),
        dates=dates_in(np.maximum(joined[:, one], joined[:, other]), dates.times),
        weights=np.fmin(weights[one], weights[other]),
        grouped_rows=Counter(dict(zip(fates, (len(named) - alone, alone), strict=True))),
        endings=endings,
        group_names=None,
        groups=groups if shared else None,
        attributes=() if shared else groups.attributes_of_pairs(),
    )


def _list_members(table: Table, rows: Events, options: ReadOptions) -> tuple[pd.Series, np.ndarray]:
    """Each member that is listed, indexed by the place of its row, and whether it is a target."""
    sides = [rows.sources, rows.targets][not options.events :]
    sides = [cells.reset_index(drop=True).dropna() for cells in sides]
    separator = options.member_separator
    if separator is not None and len(rows.targets):
        sides = [as_text(cells).str.split(separator, regex=False).explode() for cells in sides]
        if all(cells.index.is_unique for cells in sides):
            mend = "leave out" if options.events else "correct --member or"
            raise table.error(f"no cell of members has a {separator!r}; {mend} --member-separator")
        sides = [_named_members(cells) for cells in sides]
    members = pd.concat(sides)
    return members, np.arange(len(members)) >= len(members) - len(sides[-1])


def _named_members(members: pd.Series) -> pd.Series:
    """Those of the split cells that name someone."""
    members = as_text(members)
    members = _join_suffixes(members[members != ""])
    (is_absent,) = are_absent(members)
    if is_absent.any():
        marks = members[is_absent]
        log.warning(f"Members left out as missing, such as {marks.iloc[0]!r}: {len(marks):,}.")
    return members[~is_absent]


def _join_suffixes(members: pd.Series) -> pd.Series:
    """In "Roe A., Doe B., Jr." the last comma parts no members."""
    if not members.isin(JUNIOR + GENERATIONS).any():
        return members
    after_initial = members.shift(fill_value="").str.endswith(".")
    is_suffix = members.isin(JUNIOR) | (members.isin(GENERATIONS) & after_initial)
    is_suffix = is_suffix.to_numpy() & members.index.duplicated()
    suffixes = (", " + members).where(is_suffix, "").shift(-1, fill_value="")
    return (members + suffixes)[~is_suffix]


def _shared_times(
    table: Table, dates: Dates, named: pd.Series, group_of_row: np.ndarray, are_events: bool
) -> Dates | None:
    """Each group's time, even if only one of its rows gives it. None if some group has two."""
    count = group_of_row.max(initial=-1) + 1
    shared = earliest_slots(dates, np.arange(len(named)), group_of_row, count)
    differs = (shared[:, group_of_row] != dates.slots).any(axis=0) & dates.placed
    if not differs.any():
        return dates_in(shared, dates.times)
    name, row = str(named.iloc[differs.argmax()]), named.index[differs.argmax()]
    if are_events:
        mend = "keep one, or leave out --group if each row is an event of its own"
        raise table.error(f"the event {name!r} has two different times; {mend}", row)
    log.info(
        f"{table.label}: the group {name!r} has two different times, so each row's time is taken "
        "for when its member joined, and the groups get no time of their own."
    )
    return None


def _pairs(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each place paired with every place from its start to before its stop.

    >>> np.array(_pairs(np.array([1, 2, 3, 4, 5]), np.array([3, 3, 3, 5, 5]))).T.tolist()
    [[0, 1], [0, 2], [1, 2], [3, 4]]
    """
    partners = stops - starts
    one = np.repeat(np.arange(len(stops)), partners)
    return one, np.arange(len(one)) + (stops - np.cumsum(partners))[one]
