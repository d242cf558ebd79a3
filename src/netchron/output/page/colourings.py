"""The ways to colour the drawing."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from netchron.dating.groups.pairs import groups_of
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.restoration.restoration import Restoration
from netchron.output.page.drawing import Drawing
from netchron.output.page.histories import given_nodes
from netchron.output.page.texts import dealt_texts, span_text
from netchron.output.page.timeline import at_given_date

SHADES, HUES = 5, 8
"""The colours that the page has for what is ordered, and for categories."""
MAX_ATTRIBUTES, MAX_LABEL = 20, 100


def colourings(restoration: Restoration, drawing: Drawing) -> list[dict[str, Any]]:
    """The first is shown first. Where all edges are alike in what is known, that is the time."""
    is_given = at_given_date(restoration)
    known = _colouring(
        "Given or estimated",
        "known",
        ["Date given", "Estimated"],
        edges=~is_given[drawing.places],
        nodes=~given_nodes(restoration)[drawing.nodes],
    )
    eras = _eras(restoration, drawing)
    own = [known, eras] if is_given.any() and not is_given.all() else [eras, known]
    return own + list(islice(_by_attributes(restoration, drawing), MAX_ATTRIBUTES))


def _eras(restoration: Restoration, drawing: Drawing) -> dict[str, Any]:
    count = len(restoration.order)
    parts = min(SHADES, count)
    starts = -(-count * np.arange(parts + 1) // parts)
    firsts, lasts = dealt_texts(restoration, starts[:-1]), dealt_texts(restoration, starts[1:] - 1)
    labels = list(map(span_text, firsts, lasts, strict=True))
    if None in firsts + lasts or len(set(labels)) < parts:
        labels = [f"{era / parts:.0%} to {(era + 1) / parts:.0%}" for era in range(parts)]
    eras = parts * drawing.places // count
    return _colouring("Time", "ordered", labels, eras, drawing.part.least_at_nodes(eras))


def _by_attributes(restoration: Restoration, drawing: Drawing) -> Iterator[dict[str, Any]]:
    """Under an attribute of the nodes, an edge has the colour that its ends share."""
    network, part = restoration.network, drawing.part
    drawn = restoration.dealt_order[drawing.places]
    tables = [
        ("node", network.attributes.nodes, drawing.nodes),
        ("edge", network.attributes.edges, drawn),
    ]
    if isinstance(restoration, GroupRestoration):  # an edge goes by its first group
        groups, (positions, slots) = groups_of(network), restoration.group_placement
        firsts = groups.first_of_edges(slots[0], positions[0])
        tables.append(("group", groups.attributes, firsts[drawn]))
    for owner, columns, rows in tables:
        for name, values in columns:
            column = values.take(rows).to_pandas()
            is_text = pd.api.types.is_string_dtype(column)
            labels, codes = _categories(column) if is_text else _ranges(column)
            if not labels:
                continue
            edges, nodes = codes, np.full(part.node_count, -1)
            if owner == "node":
                one, other = codes[part.sources], codes[part.targets]
                edges, nodes = np.where(one == other, one, -1), codes
            palette = "categories" if is_text else "ordered"
            colouring = _colouring(f"{name} (of the {owner}s)", palette, labels, edges, nodes)
            yield colouring | {"rest": "Other, or none" if (codes < 0).any() else None}


def _categories(column: pd.Series) -> tuple[list[str], np.ndarray]:
    """The commonest values. Text that never repeats, as titles do not, has none."""
    counts = column.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    common = (counts if len(counts) <= HUES else counts[counts > 1]).index[:HUES]
    return [label[:MAX_LABEL] for label in common], common.get_indexer(column)


def _ranges(column: pd.Series) -> tuple[list[str], np.ndarray]:
    """Numbers or dates, in ranges that hold about equally many."""
    ranks = column.rank(method="dense" if column.nunique() <= SHADES else "max", pct=True)
    shades = np.ceil(SHADES * ranks)
    ends = column.groupby(shades).agg(["min", "max"])
    if column.dtype.kind == "f":
        ends = ends.map(lambda value: f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}")
    labels = list(map(span_text, ends["min"].astype(str), ends["max"].astype(str), strict=True))
    return labels, ends.index.get_indexer(shades)


def _colouring(
    name: str, palette: str, labels: list[str], edges: np.ndarray, nodes: np.ndarray
) -> dict[str, Any]:
    """An edge or a node has the number of its label, or -1 for none."""
    codes = {"edges": edges.astype(int).tolist(), "nodes": nodes.astype(int).tolist()}
    return {"name": name, "palette": palette, "labels": labels} | codes
