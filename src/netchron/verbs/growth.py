"""Tell how a network's structure changed as it grew."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.analysis.growth.cuts import CUTS
from netchron.core.paths import FilePath, as_path
from netchron.io.options import Column
from netchron.verbs.command import (
    CATEGORY_ARGUMENTS,
    EDGES_OR_HISTORY,
    Argument,
    Command,
    output_argument,
)
from netchron.verbs.options import (
    INFERENCE,
    takes,
)

if TYPE_CHECKING:
    from netchron.history.growth import GrowthTables


@takes(*INFERENCE)
def growth(
    edges: Any,
    output: FilePath | None = None,
    *,
    categories: Any = None,
    category_column: Column | None = None,
    cuts: int = CUTS,
    **options: Any,
) -> GrowthTables:
    """Measure how the structure changed over sampled histories, beside null models.

    Parameters
    ----------
    edges : path, DataFrame, graph, sparse matrix or History
        A network as for `infer`, or a history, or the path of a saved one. A history is not
        restored again, and options that could not change it are refused.
    output : path, optional
        A folder to write the tables and their figures in.
    categories : path, dict, Series or DataFrame, optional
        The nodes and their categories.
    category_column : str or int, optional
        Which column of that table has the categories.
    cuts : int, default 20
        How many times to measure, at most 200.

    Returns
    -------
    dict of DataFrame
        `curves`, `trends`, `attachment`, `power` and those of the categories. Its `notes` are
        what the command prints, and its `plot()` and `plot_categories()` give the figures.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> trends = growth(barabasi_albert(100), cuts=4)["trends"].set_index("measure")
    >>> trends["verdict"]["nodes"].split(". ")[0]
    'The count of nodes rose from 27 at 26% of the edges to 100 at the end'
    """
    from netchron.history.growth import check_folder, check_request, write_growth
    from netchron.verbs.common import history_of, inputs_of, log_notes

    has_categories = categories is not None
    if output is not None:
        check_folder(as_path(output), has_categories, inputs_of(options, edges, categories))
    check_request(categories, category_column, cuts)
    history = history_of(edges, options, uses=["encoding"] * has_categories)
    encoding = options.get("encoding") or "utf-8"
    tables = history.growth(
        categories=categories, category_column=category_column, cuts=cuts, encoding=encoding
    )
    log_notes(tables.summary)
    if output is not None:
        write_growth(tables, as_path(output))
    return tables


COMMAND = Command(
    growth,
    "tell how the structure changed, and whether chance would do the same",
    [
        output_argument("DIR", "a folder for the tables and figures"),
        *CATEGORY_ARGUMENTS,
        Argument("--cuts", "N", f"how many times to measure (default: {CUTS})", int),
    ],
    EDGES_OR_HISTORY,
    draws=True,
)
