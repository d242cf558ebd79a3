"""Node embeddings: a vector for each node, from the topology alone."""

from importlib import import_module
from typing import NamedTuple

lazy import numpy as np

from netchron.core.errors import InputError
lazy from netchron.core.network import Topology
lazy from netchron.core.seeds import random_stream

DIMENSIONS = 128


class Method(NamedTuple):
    # By name, so that listing the methods loads neither torch nor numba.
    function: str
    settings: dict[str, float]
    """The defaults. docs/reproduction.md says where they differ from Wang et al.'s code."""
    max_nodes: int = 200_000


EMBEDDINGS = {
    "topological": Method("topological.topological", {}, max_nodes=10**9),
    "node2vec": Method(
        "walks.node2vec", {"walks": 10, "length": 80, "window": 10, "epochs": 5, "p": 1.0, "q": 1.0}
    ),
    "deepwalk": Method("walks.node2vec", {"walks": 80, "length": 10, "window": 5, "epochs": 5}),
    "line": Method("line.line", {"epochs": 50}),
    "sdne": Method("sdne.sdne", {"epochs": 40, "alpha": 1e-6, "beta": 5.0}),
    "grarep": Method("factors.grarep", {"steps": 4}, max_nodes=50_000),  # its time is quadratic
    "hope": Method("factors.hope", {}),
    "struc2vec": Method(
        "struc2vec.struc2vec", {"walks": 80, "length": 10, "window": 5, "epochs": 5}
    ),
}
RANGES = {
    **dict.fromkeys(["walks", "window", "epochs"], (1, 1000)),
    **dict.fromkeys(["p", "q"], (0.01, 100)),  # beyond these, nearly every step is drawn again
    **dict.fromkeys(["alpha", "beta"], (0, 1000)),
    "length": (2, 1000),
    "steps": (1, 16),
}
CPNN_EMBEDDINGS = ("node2vec", "deepwalk", "sdne", "line", "struc2vec")
GTR_EMBEDDINGS = ("topological", "node2vec", "deepwalk", "line", "sdne", "grarep", "hope")


def complete_settings(name: str, given: dict[str, float]) -> dict[str, float]:
    """The method's defaults, with those `given` checked and put in their place."""
    if name not in EMBEDDINGS:
        raise InputError(f"there is no embedding {name!r}; choose from {', '.join(EMBEDDINGS)}")
    settings = dict(EMBEDDINGS[name].settings)
    for key, value in given.items():
        if key not in settings:
            raise InputError(
                f"{name} has no setting {key!r}; it has {', '.join(settings) or 'none'}"
            )
        kind, (least, most) = type(settings[key]), RANGES[key]
        if not least <= value <= most or kind(value) != value:
            whole = "whole " * (kind is int)
            raise InputError(f"{name}'s {key} must be a {whole}number from {least} to {most}")
        settings[key] = kind(value)
    return settings


def embed_nodes(name: str, topology: Topology, seed: int = 0, **settings: float) -> np.ndarray:
    """A row for each node. The same seed gives the same vectors."""
    settings = complete_settings(name, settings)
    limit = EMBEDDINGS[name].max_nodes
    if topology.node_count > limit:
        raise InputError(f"{name} embeds up to {limit:,} nodes, not {topology.node_count:,}")
    module, function = EMBEDDINGS[name].function.split(".")
    method = getattr(import_module(f"{__name__}.{module}"), function)
    return method(topology, random_stream(seed, name), **settings).astype("float32")
