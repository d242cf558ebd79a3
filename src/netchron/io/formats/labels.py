"""Tell whether the nodes of a graph file go by their ids or by an attribute."""

import logging
import re
from pathlib import Path

log = logging.getLogger(__name__)

INTERNAL_ID = re.compile(r"n?\d+(::n\d+)*")  # yEd writes n3::n0 for a node in a group
NAME_ATTRIBUTES = ("name", "label", "Name", "Label", "shared name")


def node_labels(path: Path, nodes: list[dict[str, str]]) -> dict[str, str]:
    """Each id's name, where a tool has numbered the nodes. A node's id is under `node`."""
    ids = [node["node"] for node in nodes]
    if not all(map(INTERNAL_ID.fullmatch, ids)):
        return {}
    flawed = []
    for title in NAME_ATTRIBUTES:
        names = [node.get(title, "").strip() for node in nodes]
        distinct = len(set(names) - {""})
        if names == ids:
            return {}
        if distinct == len(ids):
            log.info(f"{path}: the nodes' ids only number them, so they go by their names.")
            return dict(zip(ids, names, strict=True))
        if distinct > len(ids) / 2:  # with fewer it is a class, and no name
            flawed.append(title)
    if flawed:
        log.warning(f"{path}: nodes go by their ids, since not each has a {flawed[0]} of its own.")
    return {}
