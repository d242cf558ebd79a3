"""Say which edges to date next."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Any

from netchron.core.errors import InputError
from netchron.core.paths import FilePath, as_path
from netchron.verbs.command import TABLE, Argument, Command, output_argument
from netchron.verbs.options import (
    PROGRESS,
    READING,
    SEED,
    THREADS,
    takes,
)

if TYPE_CHECKING:
    import pandas as pd


log = logging.getLogger(__name__)


@takes(SEED, THREADS, PROGRESS, *READING)
def suggest(
    edges: Any,
    output: FilePath | None = None,
    *,
    n: int = 32,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = True,
    **reading: Any,
) -> pd.DataFrame:
    """Choose the undated edges, or groups, whose dates would teach the most.

    Parameters
    ----------
    edges : path, DataFrame, graph or sparse matrix
        A file or a folder of snapshots, a pandas frame, a networkx or igraph graph, or a SciPy
        sparse matrix. The options name a column by its name, or by its number from 1.
    output : path, optional
        Where to write the edges: a .csv, .tsv, .xlsx or .parquet file.
    n : int, default 32
        How many edges, at most 5,000.

    Returns
    -------
    DataFrame
        The most telling first. The `time` column is left empty, to be filled in. For a text file
        or a sheet the columns stand as they do there, so that the rows can be appended.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> list(suggest(barabasi_albert(200)[["source", "target"]], n=5).columns)
    ['source', 'target', 'time', 'rank']
    """
    from netchron.core.computing import computing
    from netchron.core.seeds import random_stream
    from netchron.dating.sampling.suggestion import MAX_CHOICES, choose_edges, choose_groups
    from netchron.features.structure import Structure
    from netchron.output.suggestions import advice, suggested_rows
    from netchron.output.tables import write_table
    from netchron.verbs.common import check_table, inputs_of, read_edges

    check_table(output, inputs_of(reading, edges))
    if not 1 <= n <= MAX_CHOICES:
        raise InputError(f"cannot suggest {n:,} edges; give -n from 1 to {MAX_CHOICES:,}")
    network, random = read_edges(edges, reading), random_stream(seed, "suggestions")
    what = "group" if network.groups else "edge"
    with computing(seed, threads, progress):
        structure, groups = Structure(network.topology), None
        if network.groups:
            known = network.dates, network.group_dates
            groups, chosen = choose_groups(structure, network.groups, *known, n, random)
        else:
            chosen = choose_edges(structure, network.dates, n, random)
    if not len(chosen):
        raise InputError(f"{network.label}: every {what} has a date; leave the unknown ones empty")
    if len(chosen) < n:
        log.warning(f"These are all the {what}s to suggest: {len(chosen):,}.")
    log.info(advice(network, reading))
    table, frame = suggested_rows(network, chosen, groups, reading)
    if output is not None:
        write_table(table, as_path(output))
    return frame


COMMAND = Command(
    suggest,
    "choose the edges whose dates would teach the most",
    [output_argument("OUT", TABLE), Argument("-n", "N", "how many edges (default: 32)", int)],
)
