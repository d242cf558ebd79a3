"""Decide which columns hold the ends or the groups, the time and the weight."""

import logging
import re
from functools import partial
from itertools import chain
from typing import NamedTuple

import pandas as pd

from netchron.io.cells.attributes import attribute_places
from netchron.io.cells.columns import TIME_NAMES, ColumnChoice, Role, name_key
from netchron.io.cells.endings import as_range
from netchron.io.cells.table import Table
from netchron.io.cells.values import all_match, present_text
from netchron.io.options import Column, ReadOptions

log = logging.getLogger(__name__)

BIOGRID_ENDS = ("officialsymbolinteractora", "officialsymbolinteractorb")
END_NAMES = (
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "tgt"),
    ("fromnodeid", "tonodeid"),
    ("srcnid", "dstnid"),
    ("nodeid1", "nodeid2"),
    ("vertex1", "vertex2"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("preptrootid", "postptrootid"),  # FlyWire, on Zenodo
    ("prerootid", "postrootid"),  # and in Codex
    BIOGRID_ENDS,
    ("idinteractora", "idinteractorb"),  # BioGRID in the layout MITAB
    ("id(s)interactora", "id(s)interactorb"),  # IntAct
    ("bodyidpre", "bodyidpost"),  # neuPrint
    ("source", "destination"),
    ("citing", "cited"),
)
# These are just as likely to be the nodes of a small example, so they alone do not make a header.
NODE_LIKE_END_NAMES = (("node1", "node2"), ("protein1", "protein2"), ("u", "v"), ("i", "j"))
WEIGHT_NAMES = ("weight", "syncount", "combinedscore")
# Each counts only where no earlier one is met. A year is given more often than a true day.
TIME_CHOICES = (TIME_NAMES, ("ts",), ("publicationyear", "pubyear", "py"), ("publicationdate",))
USUAL_NAMES = {*chain(*TIME_CHOICES), *WEIGHT_NAMES, *chain(*END_NAMES, *NODE_LIKE_END_NAMES)}
# Dates, or Unix times from 1979 to 2033 in seconds or milliseconds. No column of weights is so.
INSTANT = r"\d{1,4}([-/.]\d\d?[-/.]\d{1,4})([ T].*)?|([3-9]|1\d)\d{8}(\d{3})?(\.\d+)?"
YEAR = r"(1[5-9]|20)\d\d(\.0)?"
TIME_WORD = re.compile(r"(?i)(?<![a-z])(date|time|timestamp|year)(?![a-z])")
SAMPLE_ROWS = 1000


class EdgeColumns(NamedTuple):
    source: pd.Series
    """Or the group."""
    target: pd.Series
    """Or the member."""
    time: pd.Series | None
    weight: pd.Series | None
    unused: list[str]
    end: pd.Series | None
    """When the edge ended."""
    time_like: list[str]
    attributes: list[pd.Series]
    group: pd.Series | None
    """Each row's group or event, by its name or else by the row's number."""
    layout: tuple[str, ...]


def choose_edge_columns(table: Table, options: ReadOptions, undated: bool) -> EdgeColumns:
    """With `undated` no time is looked for, and a weight only for `min_weight`."""
    choice = ColumnChoice(table)
    if options.has_groups:
        roles = [_role("group", options.group), _role("member", options.member)]
    else:
        source, target = _usual_ends(choice, options)
        roles = [
            _role("source", source if options.source is None else options.source),
            _role("target", target if options.target is None else options.target),
            _role("group", options.group),
        ]
    if not undated:
        roles.append(Role("time", TIME_CHOICES, "--time", options.time, _dates))
        roles.append(_role("end", options.end))
    if not undated or options.min_weight is not None:
        weighs = partial(_weighs, options=options)
        roles.append(Role("weight", (WEIGHT_NAMES,), "--weight", options.weight, weighs))
    choice.take_given(roles)
    learned = attribute_places(table, [] if undated else options.attribute_columns)
    if not table.has_header and not _has_ends(options) and _time_comes_first(table.cells):
        raise table.error(
            "the time seems to come first; add --time 1 --source 2 --target 3, "
            "or else --source 1 --target 2"
        )
    if not (table.has_header or undated) and options.time is None:
        unclaimed = [place for place in choice.free if place not in learned]
        choice.places |= _unnamed_time(table, unclaimed, options)
    choice.take_usual(roles)

    end = None if undated else _end(choice)
    chosen = choice.columns()
    _refuse_second_roles(choice, learned)
    rest = [place for place in choice.free if place not in learned]
    unused = [choice.names[place] for place in rest if choice.names[place] and not undated]
    group = chosen.get("group", table.cells.index.to_series()) if options.makes_pairs else None
    ends = (group, chosen["member"]) if options.has_groups else (chosen["source"], chosen["target"])
    free = [] if undated or "time" in chosen else rest
    time_like = [choice.names[place] for place in free if _looks_like_times(choice.at(place))]
    time, weight, attributes = chosen.get("time"), chosen.get("weight"), map(choice.at, learned)
    return EdgeColumns(
        *ends, time, weight, unused, end, time_like, list(attributes), group, _layout(choice)
    )


def _layout(choice: ColumnChoice) -> tuple[str, ...]:
    """As `Network.layout`."""
    if choice.table.origin not in ("text", "sheet") or choice.table.is_result:
        return ()
    roles = {place: role for role, place in choice.places.items()}
    return tuple(roles.get(place, "") for place in range(len(choice.names)))


def _refuse_second_roles(choice: ColumnChoice, attributes: list[int]) -> None:
    """A weight may be an attribute too, and so may a group's name, which is often its title."""
    for role, place in choice.places.items():
        if place in attributes and role not in ("weight", "group"):
            raise choice.table.error(
                f"column {choice.names[place]} holds the {role}; leave it out of --attributes"
            )


def _has_ends(options: ReadOptions) -> bool:
    """Whether the options say which columns hold the nodes."""
    return options.has_groups or None not in (options.source, options.target)


def _dates(column: pd.Series) -> bool:
    """Whether a column with a usual name is the time. Web of Science's PY may be a coordinate."""
    return name_key(column.name) != "py" or _looks_like_times(column)


def _looks_like_times(column: pd.Series) -> bool:
    top = present_text(column.iloc[:SAMPLE_ROWS])
    return bool(TIME_WORD.search(str(column.name))) or all_match(top, f"{INSTANT}|{YEAR}")


def _time_comes_first(cells: pd.DataFrame) -> bool:
    """As in SocioPatterns' files: column 1 rises, and it is columns 2 and 3 that share nodes."""
    if cells.shape[1] < 3:
        return False
    for part in (cells.iloc[:SAMPLE_ROWS], cells):  # the top rules out most files
        first, second, third = (part.iloc[:, place] for place in range(3))
        if not pd.to_numeric(first, errors="coerce").is_monotonic_increasing:
            return False
        times, ones, others = (set(column.unique().tolist()) for column in (first, second, third))
        are_apart = len(times) > 2 and len(times & ones) < 0.1 * len(times)
        are_ends = len(ones & others) >= 0.2 * len(ones | others) and (second != third).all()
        if not (are_apart and are_ends):
            return False
    return True


def _end(choice: ColumnChoice) -> pd.Series | None:
    """The column of `--end`, or else the `end_low` and `end_high` that go with `time`."""
    places = choice.places
    if "end" in places:
        return choice.at(places["end"])
    if "time" in places and choice.keys[places["time"]] != "time":
        return None
    choice.take_usual(Role(side, ((f"end{side}",),)) for side in ("low", "high"))
    if not places.keys() & {"low", "high"}:
        return None
    # A graph file leaves out a column that has no value.
    nothing = pd.Series(index=choice.table.cells.index, dtype="str")
    return as_range(*(choice.columns().get(side, nothing) for side in ("low", "high")))


def _role(name: str, given: Column | None) -> Role:
    return Role(name, option=f"--{name}", given=given)


def _unnamed_time(table: Table, free: list[int], options: ReadOptions) -> dict[str, int]:
    """The place of the time, where the values show it. Other numbers may mean anything."""
    columns = {place: table.cells.iloc[:, place] for place in free}
    times = [place for place in free if all_match(present_text(columns[place]), INSTANT)]
    if len(times) == 1 and (len(free) == 1 or options.min_weight is None or options.weight):
        log.info(f"{table.label}: column {times[0] + 1} is taken for the time.")
        return {"time": times[0]}
    values = [place + 1 for place in free if _may_be_a_value(columns[place], options)]
    if not values or options.weight is not None:
        return {}
    problem = f"column {values[0]} has no name, and may be a time or a weight"
    mend = f"add --time {values[0]} or --weight {values[0]}"
    if len(values) > 1:
        problem = f"columns {', '.join(map(str, values[:12]))} have no names"
        mend = "give the number of the right one to --time, --weight or both"
    if 0 not in free and all_match(present_text(table.cells.iloc[:, 0]), INSTANT):
        mend += ", or --time 1 --source 2 --target 3 if the time comes first"
    elif free == [2] and table.cells.iloc[:, 1].nunique() < 10 < table.cells.iloc[:, 2].nunique():
        mend += ", or --source 1 --target 3 if the kind of link stands between the ends"
    raise table.error(f"{problem}; {mend}")


def _weighs(column: pd.Series, options: ReadOptions) -> bool:
    """Whether to use a column that only its name makes the weight. It may hold mere words."""
    if options.count_rows:
        return False
    if options.min_weight is not None or column.dtype.kind in "iuf":
        return True
    return bool(column.astype("str").str.contains(r"\d").any())


def _usual_ends(choice: ColumnChoice, options: ReadOptions) -> tuple[Column, Column]:
    table, keys, named = choice.table, choice.keys, choice.named
    pairs = END_NAMES + NODE_LIKE_END_NAMES
    if not table.has_header:
        return 1, 2
    if 2 in (len(named), len(keys)) and not USUAL_NAMES.intersection(keys):
        return (named[0] + 1, named[1] + 1) if len(named) == 2 else (1, 2)
    found = [pair for pair in pairs if set(pair) <= set(keys)]
    if len(found) > 1 and found[0] != END_NAMES[0] and None in (options.source, options.target):
        rivals = ", or ".join(" and ".join(pair) for pair in found)
        raise table.error(f"the ends may be columns {rivals}; choose with --source and --target")
    return max(pairs, key=lambda pair: sum(name in keys for name in pair))


def _may_be_a_value(column: pd.Series, options: ReadOptions) -> bool:
    """Whether a column with no name must be asked about. Words may be the rest of a node's name."""
    text = column.astype("str")
    if not _has_ends(options):
        return bool((text != "{}").any())  # networkx writes this for an edge with no attributes
    # Without a weight --min-weight would count rows. Otherwise named ends are enough.
    must_ask = options.has_groups or options.min_weight is not None
    return must_ask and bool(text.str.contains(r"\d").any())
