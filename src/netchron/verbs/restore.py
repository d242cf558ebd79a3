"""Order a network's edges."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, overload

from netchron.core.errors import InputError
from netchron.core.paths import FilePath, as_path
from netchron.verbs.command import EDGES_OR_HISTORY, Argument, Command, output_argument
from netchron.verbs.options import (
    DEVICE,
    INFERENCE,
    takes,
)

if TYPE_CHECKING:
    import pandas as pd

    from netchron.core.network import Network


@overload
def restore(
    edges: Any,
    output: FilePath | None = None,
    *,
    with_nodes: Literal[False] = False,
    **options: Any,
) -> pd.DataFrame: ...
@overload
def restore(
    edges: Any, output: FilePath | None = None, *, with_nodes: Literal[True], **options: Any
) -> tuple[pd.DataFrame, pd.DataFrame]: ...
@overload
def restore(
    edges: Any, output: FilePath | None = None, *, with_nodes: bool, **options: Any
) -> pd.DataFrame | tuple[pd.DataFrame, pd.DataFrame]: ...
@takes(*INFERENCE)
def restore(
    edges: Any,
    output: FilePath | None = None,
    *,
    at: Any = None,
    nodes_out: FilePath | None = None,
    groups_out: FilePath | None = None,
    report: FilePath | None = None,
    save: FilePath | None = None,
    with_nodes: bool = False,
    annotate: bool = False,
    **options: Any,
) -> pd.DataFrame | tuple[pd.DataFrame, pd.DataFrame]:
    """Order every edge, oldest first. This is the short way to `infer(edges).edges`.

    Parameters
    ----------
    edges : path, DataFrame, graph, sparse matrix or History
        A network as for `infer`, or a history, or the path of a saved one. A history is not
        restored again, and options that could not change it are refused.
    output : path, optional
        Where to write the edges: a .csv, .tsv, .xlsx, .parquet, .graphml or .gexf file.
    at : number, date or str, optional
        Give only the network as it stood at this time: the edges that more likely than not stood
        then, each with its `probability`. The other outputs stay whole.
    nodes_out : path, optional
        Where to write when each node first appeared.
    groups_out : path, optional
        Where to write the time of each group or event, such as a paper or a letter.
    report : path, optional
        Where to write a page to explore the history in: an .html file.
    save : path, optional
        Where to save the history, for `load` and the other verbs: a .netchron file.
    with_nodes : bool, default False
        Whether to return the nodes too.
    annotate : bool, default False
        Whether to set the columns on `edges` itself, a networkx or igraph graph, as
        `restored_time` and so on.

    Returns
    -------
    edges : DataFrame
        The accuracy to expect is in its `attrs["expected_accuracy"]`, where the model gives one.
    nodes : DataFrame
        Only with `with_nodes`.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> edges = barabasi_albert(200)
    >>> edges["time"] = edges["time"].sample(frac=0.2, random_state=0)
    >>> list(restore(edges).columns)[:6]
    ['source', 'target', 'rank', 'position', 'position_low', 'position_high']
    """
    from netchron.history.outputs import LIKELY, likely_standing, write_edges, write_groups
    from netchron.output.annotation import annotate_graph, require_graph
    from netchron.output.tables import write_table
    from netchron.verbs.common import history_of, inputs_of, log_notes

    _check_outputs(output, nodes_out, groups_out, report, save, inputs_of(options, edges))
    if annotate:
        require_graph(edges)
    history = history_of(edges, options, uses=[DEVICE.name] * (report is not None))
    _check_sizes(history.network, output, nodes_out, groups_out)
    log_notes(history.summary())
    table, standing = history.edges, None
    if at is not None:
        standing, note = likely_standing(history.restoration(), at)
        table = table.assign(probability=standing)[standing >= LIKELY].reset_index(drop=True)
        log_notes([note])
    if save is not None:  # first, since it may refuse the nodes' names
        history.save(save)
    if output is not None:
        write_edges(history.restoration(), output, standing)
    if nodes_out is not None:
        write_table(history.restoration().nodes.table(), as_path(nodes_out))
    if groups_out is not None:
        write_groups(history.restoration(), groups_out)
    if report is not None:
        history.report(report)
    if annotate:
        annotate_graph(edges, history.nodes, history.edges, history.network)
    return (table, history.nodes) if with_nodes else table


def _check_outputs(
    output: FilePath | None,
    nodes_out: FilePath | None,
    groups_out: FilePath | None,
    report: FilePath | None,
    save: FilePath | None,
    inputs: list[object],
) -> None:
    from netchron.history.outputs import check_edges_output, check_history_output, check_page_output
    from netchron.verbs.common import check_table, is_same_file

    paths = output, nodes_out, groups_out, report, save
    checks = check_edges_output, check_table, check_table, check_page_output, check_history_output
    for path, check in zip(paths, checks, strict=True):
        if path is not None:
            check(path, inputs)
    if is_same_file(output, nodes_out):
        raise InputError(f"{nodes_out}: the edges go there too; give --nodes-out another name")
    if is_same_file(output, groups_out) or is_same_file(nodes_out, groups_out):
        raise InputError(f"{groups_out}: another table goes there; give --groups-out another name")


def _check_sizes(
    network: Network,
    output: FilePath | None,
    nodes_out: FilePath | None,
    groups_out: FilePath | None,
) -> None:
    from netchron.output.workbooks import check_sheet_rows

    if groups_out is not None and not network.groups:
        raise InputError(
            f"{network.label}: --groups-out needs groups that have one time each; read the table "
            "with --member or --events, and give no group two different times"
        )
    counts = network.topology.edge_count, network.topology.node_count, len(network.groups or ())
    for path, rows in zip((output, nodes_out, groups_out), counts, strict=True):
        if path is not None:
            check_sheet_rows(as_path(path), rows)


COMMAND = Command(
    restore,
    "order every edge, oldest first",
    [
        output_argument("OUT", "a .csv, .tsv, .xlsx, .parquet, .graphml or .gexf file"),
        Argument("--at", "TIME", "write only the network as it probably stood at this time"),
        Argument("--nodes-out", "FILE", "also write when each node first appeared", writes=True),
        Argument("--groups-out", "FILE", "also write the time of each group or event", writes=True),
        Argument("--report", "FILE.html", "also write a page to explore the history", writes=True),
        Argument("--save", "FILE.netchron", "also save the history, to give as EDGES", writes=True),
    ],
    EDGES_OR_HISTORY,
)
