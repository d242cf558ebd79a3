"""Draw whole histories."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.core.paths import FilePath, as_path
from netchron.verbs.command import EDGES_OR_HISTORY, TABLE, Argument, Command, output_argument
from netchron.verbs.options import INFERENCE, takes

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_COUNT = 100


@takes(*INFERENCE)
def sample(
    edges: Any, output: FilePath | None = None, *, n: int = DEFAULT_COUNT, **options: Any
) -> pd.DataFrame:
    """Draw whole histories. What holds in nearly all of them is a finding.

    Parameters
    ----------
    edges : path, DataFrame, graph, sparse matrix or History
        A network as for `infer`, or a history, or the path of a saved one.
    output : path, optional
        Where to write the histories: a .csv, .tsv, .xlsx or .parquet file.
    n : int, default 100
        How many histories. Together they may have 50 million rows.

    Returns
    -------
    DataFrame
        As `History.sample` gives it.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> list(sample(barabasi_albert(100), n=2).columns)
    ['sample', 'source', 'target', 'position', 'time']
    """
    from netchron.history.samples import check_request, sample_histories
    from netchron.output.tables import write_table
    from netchron.output.workbooks import check_sheet_rows
    from netchron.verbs.common import check_table, history_of, inputs_of, log_notes

    check_table(output, inputs_of(options, edges))
    history = history_of(edges, options)
    rows = check_request(history.network, n)
    if output is not None:
        check_sheet_rows(as_path(output), rows)
    log_notes(history.summary())
    histories = sample_histories(history, n)
    if output is not None:
        write_table(histories.table(), as_path(output))
    return histories.frame()


COMMAND = Command(
    sample,
    "draw whole histories, each of which could be the true one",
    [
        output_argument("OUT", TABLE),
        Argument("-n", "N", f"how many histories (default: {DEFAULT_COUNT})", int),
    ],
    EDGES_OR_HISTORY,
)
