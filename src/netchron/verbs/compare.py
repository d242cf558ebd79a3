"""Tell which of two things came first."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.core.paths import FilePath, as_path
from netchron.io.options import Column
from netchron.verbs.command import (
    CATEGORY_ARGUMENTS,
    EDGES_OR_HISTORY,
    TABLE,
    Argument,
    Command,
    output_argument,
)
from netchron.verbs.options import INFERENCE, takes

if TYPE_CHECKING:
    import pandas as pd


@takes(*INFERENCE)
def compare(
    edges: Any,
    a: Any,
    b: Any,
    output: FilePath | None = None,
    *,
    categories: Any = None,
    category_column: Column | None = None,
    **options: Any,
) -> pd.DataFrame:
    """Tell how probable it is that `a` came before `b`, and by how long.

    Parameters
    ----------
    edges : path, DataFrame, graph, sparse matrix or History
        A network as for `infer`, or a history, or the path of a saved one.
    a : name, pair of names, or list
        A node, a group, a category, an edge or a list of those, as for `History.before`.
    b : name, pair of names, or list
        Another of those.
    output : path, optional
        Where to write the answer: a .csv, .tsv, .xlsx or .parquet file.
    categories : path, dict, Series or DataFrame, optional
        The nodes and their categories, whose names can then be compared.
    category_column : str or int, optional
        Which column of that table has the categories.

    Returns
    -------
    DataFrame
        As `History.compare` gives it.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> compare(barabasi_albert(100), 20, 50).attrs["notes"][1]
    '50 came later by 30 in your units of time.'
    """
    from netchron.output.tables import write_result
    from netchron.verbs.common import check_table, history_of, inputs_of, log_notes

    check_table(output, inputs_of(options, edges, categories))
    history = history_of(edges, options, uses=["encoding"] * (categories is not None))
    encoding = options.get("encoding") or "utf-8"
    table = history.compare(
        a, b, categories=categories, category_column=category_column, encoding=encoding
    )
    log_notes(history.summary())
    if output is not None:
        write_result(table, as_path(output))
    return table


COMMAND = Command(
    compare,
    "tell how probable it is that A came before B, and by how long",
    [
        Argument("a", "A", "a node, a group, a category, an edge as X,Y, or several as 'X;Y;Z'"),
        Argument("b", "B", "another of those"),
        output_argument("OUT", f"also write the answer, as {TABLE}", required=False),
        *CATEGORY_ARGUMENTS,
    ],
    EDGES_OR_HISTORY,
    show=lambda table: print(*table.attrs["notes"], sep="\n"),
)
