"""What the shipped models' card knows of the networks that they learned from."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from netchron.core.network import Topology
from netchron.dating.models.ranker import Expectation

FOLDER = Path(__file__).parent / "shipped"
CARD_SETTINGS = ("none", "coarse", "latest")
MAX_PROFILE_DISTANCE = 0.12
MIN_NETWORKS_OF_A_KIND = 3


def degree_profile(topology: Topology) -> np.ndarray:
    """A rough fingerprint, which changes little when some edges are added or left out."""
    degrees = np.sort(topology.degrees)[::-1]
    # The share of all ends that the hubs hold, from the top thousandth of the nodes to half.
    tops = np.ceil(len(degrees) * np.geomspace(0.001, 0.5, 6)).astype(int)
    shares = np.cumsum(degrees)[tops - 1] / degrees.sum()
    return np.log([len(degrees), len(topology.links), *shares])


def fold_of(topology: Topology) -> int | None:
    """The fold that holds this graph, or one of which it may be a copy with a few changes."""
    networks, profile = _card(), degree_profile(topology)
    distances = [abs(profile - network["profile"]).mean() for network in networks]
    nearest = int(np.argmin(distances))
    is_near = distances[nearest] < MAX_PROFILE_DISTANCE
    return networks[nearest]["fold"] if is_near else None


def held_out_accuracy(setting: str, kind: str | None) -> Expectation:
    """What the models scored in this setting, on networks that they had not seen."""
    scored = [network for network in _card() if setting in network["accuracy"]]
    alike = [network for network in scored if network["kind"] == kind]
    if len(alike) >= MIN_NETWORKS_OF_A_KIND:
        scored, described = alike, f"{kind} networks"
    else:
        described = "networks"
    scores = [network["accuracy"][setting] for network in scored]
    spread = f"from {min(scores):.2f} to {max(scores):.2f}"
    return Expectation(
        float(np.mean(scores)), f"the mean on {len(scores)} held-out {described} ({spread})"
    )


@cache
def _card() -> list[dict[str, Any]]:
    return json.loads((FOLDER / "card.json").read_text(encoding="utf-8"))["networks"]
