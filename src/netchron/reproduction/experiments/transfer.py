"""GTR from each network to each other, and how unlike the networks are."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from netchron.core.network import Dates
from netchron.dating.distance import distances_from
from netchron.dating.evaluation.experiments import score_transfer
from netchron.dating.features import Features
from netchron.dating.models import create_learner
from netchron.dating.models.learner import Example
from netchron.dating.sampling.splits import split


def transfer_matrix(
    networks: Mapping[str, tuple[Features, Dates]],
    sources: Mapping[str, Sequence[str]],
    dated: float,
    runs: int,
    seed: int,
    device: str,
) -> pd.DataFrame:
    """Score GTR on each of the `networks`, from each of that network's `sources`."""
    rankers = {
        name: create_learner("gtr", seed, device).fit(
            [Example(features, split(truth, dated, runs, seed, name))]
        )
        for name, (features, truth) in networks.items()
    }
    return pd.concat(
        score_transfer([(each, rankers[each]) for each in sources[name]], features, truth).assign(
            network=name
        )
        for name, (features, truth) in networks.items()
    )


def distance_rows(names: Sequence[str], networks: Sequence[Features]) -> pd.DataFrame:
    pairs = pd.MultiIndex.from_product([names, names], names=["network", "source"])
    distances = np.concatenate([distances_from(each, networks) for each in networks])
    return pd.Series(distances, pairs, name="distance").reset_index().query("network != source")


def as_inputs(vectors: np.ndarray) -> np.ndarray:
    """An embedding at the scale of the node measures, which GTR's settings were chosen for."""
    centred = vectors - vectors.mean(axis=0)
    return centred / (centred.std() + 1e-12)
