"""What the shipped models' card holds on each network that they learned from."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from netchron.core.network import Dates, Topology
from netchron.core.scores import accuracy_within
from netchron.dating.features import Features
from netchron.dating.models.ranker import Ranker
from netchron.dating.models.spread.card import CARD_SETTINGS, degree_profile
from netchron.dating.sampling.settings import known_in
from netchron.io.catalogue import Benchmark
from netchron.io.files import atomic_output


def card_entry(
    network: Benchmark, topology: Topology, truth: Dates, unseen: Ranker
) -> Mapping[str, Any]:
    """Its fingerprints, and its accuracy in the settings that cannot be cross-validated."""
    assert not unseen.has_seen(topology)
    features, accuracy = Features(topology), {}
    for setting in CARD_SETTINGS:
        [known] = known_in(setting, topology, truth, 1, 0)
        [estimate] = unseen.using(0, "cpu").estimate(features, [known])
        score = accuracy_within(truth.steps, estimate.scores, known.groups)
        if np.isfinite(score):
            accuracy[setting] = round(score, 4)
    return {
        "name": network.name,
        "kind": network.kind,
        "fold": network.fold,
        "fingerprint": topology.fingerprint,
        "profile": degree_profile(topology).round(4).tolist(),
        "accuracy": accuracy,
    }


def write_card(entries: Sequence[Mapping[str, Any]], path: Path) -> None:
    lines = ",\n".join(map(json.dumps, entries))
    with atomic_output(path) as temporary:
        temporary.write_text(f'{{"networks": [\n{lines}\n]}}\n', encoding="utf-8")
