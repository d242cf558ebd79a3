"""Find the nodes that a table names in a network."""

import logging

import numpy as np
import pandas as pd

from netchron.core.network import Network
from netchron.io.cells.names import as_text
from netchron.io.cells.table import Table

log = logging.getLogger(__name__)


def find_nodes(table: Table, names: pd.Series, network: Network) -> np.ndarray:
    """Each name's node, or -1. A file can only spell a name, so the spelling may stand for it."""
    own = pd.Index(network.names, dtype=object, tupleize_cols=False)
    nodes = own.get_indexer(pd.Index(names.to_numpy(object), dtype=object, tupleize_cols=False))
    if (nodes < 0).any():
        spelled = as_text(network.name_texts.to_pandas()).drop_duplicates(keep=False)
        places = pd.Index(spelled).get_indexer(as_text(names[nodes < 0].map(str)))
        nodes[nodes < 0] = np.append(spelled.index, -1)[places]
    if (nodes < 0).any():
        _match_padded(table, names, network, nodes)
    if not (nodes >= 0).any():
        raise table.error(
            f"none of its {len(names):,} nodes is in {network.label}; "
            f"name them as the edges do, such as {str(network.names[0])!r}"
        )
    return nodes


def _match_padded(table: Table, names: pd.Series, network: Network, nodes: np.ndarray) -> None:
    """Take 0042 for 42 or the reverse, where neither side spells that number in two ways."""
    given = names.map(str).reset_index(drop=True)
    theirs, ours = _numbers(given.drop_duplicates()), _numbers(network.name_texts.to_pandas())
    found = pd.Series(ours.index, ours).reindex(theirs).set_axis(given[theirs.index]).dropna()
    padded = given[nodes < 0].map(found).dropna()
    if len(padded):
        nodes[padded.index] = padded.to_numpy(np.int64)
        log.warning(
            f"{table.label}: ids that differ from a node's only in their leading zeros are taken "
            f"for it ({padded.nunique():,} found), such as {given[padded.index[0]]!r}."
        )


def _numbers(names: pd.Series) -> pd.Series:
    """The names that are digits and have no rival, without their leading zeros."""
    return names[names.str.isdecimal()].str.lstrip("0").drop_duplicates(keep=False)
