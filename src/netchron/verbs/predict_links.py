"""Say which edges come next."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.analysis.links.methods import DEFAULT_COUNT, DEFAULT_METHOD, METHODS
from netchron.core.errors import InputError
from netchron.core.paths import FilePath, as_path
from netchron.verbs.command import EDGES_OR_HISTORY, TABLE, Argument, Command, output_argument
from netchron.verbs.options import (
    DEVICE,
    INFERENCE,
    takes,
)

if TYPE_CHECKING:
    import pandas as pd


@takes(*INFERENCE)
def predict_links(
    edges: Any,
    output: FilePath | None = None,
    *,
    n: int = DEFAULT_COUNT,
    method: str = DEFAULT_METHOD,
    backtest: FilePath | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Tell which unlinked pairs of nodes are likeliest to be linked next.

    Parameters
    ----------
    edges : path, DataFrame, graph, sparse matrix or History
        A network as for `infer`, or a history, or the path of a saved one. A history is not
        restored again, and options that could not change it are refused.
    output : path, optional
        Where to write the links: a .csv, .tsv, .xlsx or .parquet file.
    n : int, default 100
        How many links, at most 100,000.
    method : str, default 'blend'
        One of blend, svd, common_neighbours, adamic_adar and perturbation.
    backtest : path, optional
        Where to write every method's hits on the newest tenth of the edges, by the restored order
        and by the dates alone.

    Returns
    -------
    DataFrame
        The likeliest first. `attrs["notes"]` has what the command prints of them.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> list(predict_links(barabasi_albert(200), n=5).columns)
    ['source', 'target', 'rank', 'score']
    """
    from netchron.history.links import backtest_methods, check_backtest, check_request, next_links
    from netchron.output.tables import write_result, write_table
    from netchron.verbs.common import check_table, history_of, inputs_of, is_same_file, log_notes

    for path in (output, backtest):
        check_table(path, inputs_of(options, edges))
    if is_same_file(output, backtest):
        raise InputError(f"{backtest}: the links go there too; give --backtest another name")
    method = check_request(n, method)
    history = history_of(edges, options, uses=[DEVICE.name])
    if backtest is not None:
        check_backtest(history)
    links = next_links(history, n, method)
    log_notes(links.notes)
    if backtest is not None:
        hits, note = backtest_methods(history, method)
        log_notes([note])
        write_result(hits, as_path(backtest))
    if output is not None:
        write_table(links.listing.table(), as_path(output))
    return links.frame()


COMMAND = Command(
    predict_links,
    "tell which edges come next",
    [
        output_argument("OUT", TABLE),
        Argument("-n", "N", f"how many links (default: {DEFAULT_COUNT})", int),
        Argument("--method", "M", f"one of {', '.join(METHODS)} (default: {DEFAULT_METHOD})"),
        Argument(
            "--backtest",
            "FILE",
            "also score each method on the newest tenth of the edges",
            writes=True,
        ),
    ],
    EDGES_OR_HISTORY,
)
