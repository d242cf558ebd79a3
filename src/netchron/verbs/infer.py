"""Restore a network's history."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.verbs.options import (
    INFERENCE,
    takes,
)

if TYPE_CHECKING:
    from netchron.history.history import History


@takes(*INFERENCE)
def infer(edges: Any, **options: Any) -> History:
    """Tell when a network's edges formed. This computes, and writes nothing.

    Parameters
    ----------
    edges : path, DataFrame, graph or sparse matrix
        A file or a folder of snapshots, a pandas frame, a networkx or igraph graph, or a SciPy
        sparse matrix. The options name a column by its name, or by its number from 1.

    Returns
    -------
    History
        The edges and nodes in order, with all that can be asked of them.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> edges = barabasi_albert(200)
    >>> edges["time"] = edges["time"].sample(frac=0.2, random_state=0)
    >>> history = infer(edges)
    >>> history.notes[0]
    'Ordered 594 edges with spread.'
    >>> history.accuracy > 0.8
    True
    """
    from netchron.verbs.common import history_of

    history = history_of(edges, options)
    history.restoration()
    return history
