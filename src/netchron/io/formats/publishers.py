"""What the files of KONECT, Network Repository and other publishers mean beyond their cells."""

import logging
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from netchron.io.cells.columns import name_key
from netchron.io.cells.edge_columns import BIOGRID_ENDS
from netchron.io.cells.names import name_two_modes
from netchron.io.cells.table import Table
from netchron.io.formats.delimited import JODIE_FEATURES, read_text_table
from netchron.io.formats.request import Request
from netchron.io.formats.unpacking import unpacked_name
from netchron.io.options import ReadOptions

log = logging.getLogger(__name__)

KONECT = re.compile(r"% ?(sym|asym|bip)[ \t]+(\w+)[ \t]*$", re.MULTILINE)
KONECT_COLUMNS = ("source", "target", "weight", "time")
UNIX_TIMES = 5e7  # above dates that are written like 20200131
SCORE = "combinedscore"
BIOGRID_IDS = ("biogrididinteractora", "biogrididinteractorb")


def read_konect(path: Path, banner: re.Match[str], request: Request) -> Table:
    """The first line gives the kind of network and of weights, as in `% bip unweighted`."""
    text, (structure, weights) = banner.string, banner.groups()
    has_commas = re.search(r"^\d+,", text[:10_000], re.MULTILINE)  # Network Repository's copies
    options = replace(request.options, header=False, separator="," if has_commas else "space")
    request = replace(request, options=options)
    table = _with_konect_columns(read_text_table(path, text, request, has_fixed_columns=True))
    if structure == "bip":
        table.cells = name_two_modes(table.cells)
    is_dynamic = weights == "dynamic" and "weight" in table.cells
    if "time" in table.cells:
        times = table.cells["time"]
        numbers = pd.to_numeric(times, errors="coerce")
        known = numbers[numbers != 0].dropna()
        if known.abs().median() > UNIX_TIMES and (numbers == 0).any():
            # Among those, 0 stands for any earlier time.
            table.cells["time"] = times.mask(numbers == 0, f"<{times[known.idxmin()]}")
            numbers = numbers.mask(numbers == 0, -np.inf)
        if is_dynamic:
            ends = _next_removals(table.cells, numbers, is_directed=structure != "sym")
            table.cells = table.cells.assign(end_low=ends, end_high=ends)
    if is_dynamic:  # +1 adds the edge, and -1 removes it
        _drop(table, table.cells["weight"].str.startswith("-").to_numpy(), "removal")
        table.cells = table.cells.rename(columns={"weight": "change"})
    return table


def _next_removals(cells: pd.DataFrame, times: pd.Series, is_directed: bool) -> pd.Series:
    """For each row, the time of the next row that removes its edge."""
    codes, names = pd.factorize(pd.concat([cells["source"], cells["target"]]))
    pairs = codes.reshape(2, -1)
    one, other = pairs if is_directed else np.sort(pairs, axis=0)
    order = np.argsort(times.fillna(-np.inf).to_numpy(), kind="stable")
    removals = cells["time"].where(cells["weight"].str.startswith("-") & times.notna())
    return removals.iloc[order].groupby((one * len(names) + other)[order]).bfill()


def with_conventions(table: Table, request: Request) -> Table:
    keys = _keys(table)
    if request.nodes:
        return table
    if not table.has_header and len(keys) == 4:
        is_repository = unpacked_name(Path(table.label)).suffix.lower() == ".edges"
        return _with_konect_columns(table) if is_repository else table
    for first, others, apply in PUBLISHERS:
        if tuple(keys[: len(first)]) == first and set(others) <= set(keys):
            apply(table, request.options)
    return table


def _keys(table: Table) -> list[str]:
    return [name_key(name) for name in table.cells.columns]


def _with_konect_columns(table: Table) -> Table:
    cells = table.cells.rename(columns=dict(enumerate(KONECT_COLUMNS, 1)))
    return replace(table, cells=cells, has_header=True)


def _drop(table: Table, rows: np.ndarray, reason: str) -> None:
    table.cells = table.cells[~rows]
    table.dropped[reason] = int(rows.sum())


def _string(table: Table, options: ReadOptions) -> None:
    """Its downloads score from 0 to 1000, and the tables of its web pages from 0 to 1."""
    if not options.directed:
        _drop(table, _mirrors(table.cells), "listed both ways")
    least = options.min_weight
    if not least or options.count_rows or name_key(options.weight or SCORE) != SCORE:
        return
    scores = table.cells.iloc[:1000, _keys(table).index(SCORE)]
    largest = pd.to_numeric(scores, errors="coerce").max()
    if largest <= 1 < least:
        raise table.error(f"its scores run from 0 to 1; give --min-weight {least / 1000:g}")
    if least < 1 < largest:
        log.warning(f"{table.label}: its scores run to 1000; try --min-weight {least * 1000:g}.")


def _mirrors(cells: pd.DataFrame) -> np.ndarray:
    """One of each two rows a-b and b-a. Both would add up to twice the score."""
    codes, names = pd.factorize(pd.concat([cells.iloc[:, 0], cells.iloc[:, 1]]), sort=True)
    one, other = codes.reshape(2, -1)
    return (one > other) & pd.Index(other * len(names) + one).isin(one * len(names) + other)


def _biogrid(table: Table, options: ReadOptions) -> None:
    """Genes of two species may have one symbol, but not one id. - is no symbol."""
    cells, keys = table.cells, _keys(table)
    symbols, ids = (
        pd.concat([cells.iloc[:, keys.index(key)] for key in pair], ignore_index=True)
        for pair in (BIOGRID_ENDS, BIOGRID_IDS)
    )
    is_shared = (ids.groupby(symbols).transform("nunique") > 1) & ~symbols.isin(["", "-"])
    names = symbols.mask(is_shared, symbols + " (" + ids + ")").array
    cells.isetitem(keys.index(BIOGRID_ENDS[0]), names[: len(cells)])
    cells.isetitem(keys.index(BIOGRID_ENDS[1]), names[len(cells) :])


def _jodie(table: Table, options: ReadOptions) -> None:
    """Users and items are each numbered from 0."""
    table.cells = name_two_modes(table.cells)
    if options.source is None and options.target is None:
        table.cells.columns = ["source", "target", *table.cells.columns[2:]]


Names = tuple[str, ...]
# A publisher is known by its first columns, and by others anywhere in the table.
PUBLISHERS: tuple[tuple[Names, Names, Callable[[Table, ReadOptions], None]], ...] = (
    (("protein1", "protein2"), (SCORE,), _string),
    (("node1", "node2"), (SCORE,), _string),
    ((), BIOGRID_ENDS + BIOGRID_IDS, _biogrid),
    (("userid", "itemid"), (JODIE_FEATURES,), _jodie),
    (("user", "item"), (JODIE_FEATURES,), _jodie),
)
