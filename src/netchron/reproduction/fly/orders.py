"""Order a brain's connections, with no date known, by each model and from each source."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from netchron.core.network import Dates, Topology
from netchron.core.ranks import quantiles
from netchron.core.seeds import random_stream
from netchron.dating.distance import find_nearest
from netchron.dating.features import Features
from netchron.dating.models import DEFAULT_MODEL, create
from netchron.dating.models.learner import Learner
from netchron.dating.models.ranker import Estimate
from netchron.dating.models.spread.shipped import shipped_model
from netchron.dating.restoration.placement import place_edges
from netchron.reproduction.experiments.growth import sampled_orders

TITLES = {
    "gtr_nearest": "GTR from the nearest network",
    "spread": "Spread",
    "degree": "Degree alone",
}
SAMPLE = 100_000
FOLDS = (1, 2, 3)


class Source(NamedTuple):
    features: Features
    model: Learner


def sampled_edges(topology: Topology, seed: int) -> np.ndarray:
    """The connections on which repeats are compared."""
    return np.sort(random_stream(seed, "fly sample").permutation(topology.edge_count)[:SAMPLE])


def get_title(model: str) -> str:
    """
    >>> get_title("gtr_worm"), get_title("spread")
    ('GTR from worm', 'Spread')
    """
    return TITLES.get(model) or f"GTR from {model.removeprefix('gtr_')}"


def select_models(columns: Iterable[str]) -> list[str]:
    """Return the `columns` that hold a model's positions, with those of GTR first."""
    return [*(name for name in columns if name.startswith("gtr_")), "spread"]


def by_gtr(
    features: Features, sources: Mapping[str, Source], source_name: str | None, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """GTR's orders, and on the sample each run of each source, as gtr_SOURCE/RUN.

    One order is from the nearest source. With `source_name`, another is from the first source,
    and has that name. A source that is the brain itself is left out, since it knows the dates.
    """
    unseen = [name for name, (_, model) in sources.items() if not model.has_seen(features.topology)]
    if not unseen:
        return pd.DataFrame(index=range(features.topology.edge_count)), pd.DataFrame()
    first = next(iter(sources))
    nearest = unseen[find_nearest(features, [sources[name].features for name in unseen], unseen)]
    columns = {f"gtr_{source_name}": first} if source_name and first in unseen else {}
    columns["gtr_nearest"] = nearest
    sample, orders = sampled_edges(features.topology, seed), {}
    repeats: dict[str, np.ndarray] = {}
    for name in unseen:
        if name in columns.values():
            scores = sources[name].model.predict(features)
            orders[name], scores = quantiles(scores.mean(axis=0)), scores[:, sample]
        else:
            scores = sources[name].model.predict_edges(features, sample)
        repeats |= {f"gtr_{name}/{run}": quantiles(row) for run, row in enumerate(scores)}
    frame = pd.DataFrame({column: orders[name] for column, name in columns.items()})
    return frame.assign(nearest_source=nearest), pd.DataFrame(repeats)


def spread_estimate(features: Features, seed: int) -> Estimate:
    """From a model that never saw the graph."""
    nothing = Dates.unknown(features.topology.edge_count)
    return create(DEFAULT_MODEL, seed).estimate(features, [nothing])[0]


def by_spread(topology: Topology, estimate: Estimate) -> pd.DataFrame:
    """The positions and intervals that `restore` gives."""
    positions = place_edges(topology, Dates.unknown(topology.edge_count), estimate).positions
    return pd.DataFrame(positions.T, columns=["spread", "spread_low", "spread_high"])


def spread_histories(features: Features, estimate: Estimate, seed: int) -> list[np.ndarray]:
    """The connections' positions in each sampled history."""
    edges = features.topology.edge_count
    orders = sampled_orders(features, Dates.unknown(edges), estimate, seed)
    return [((np.argsort(order) + 0.5) / edges).astype(np.float32) for order in orders]


def spread_repeats(features: Features, seed: int) -> pd.DataFrame:
    """Spread draws nothing at random here, but its shipped models saw different networks."""
    sample = sampled_edges(features.topology, seed)
    nothing = [Dates.unknown(features.topology.edge_count)]
    scores = {
        fold: shipped_model(fold).estimate(features, nothing)[0].scores[sample] for fold in FOLDS
    }
    return pd.DataFrame({f"spread/{fold}": quantiles(row) for fold, row in scores.items()})
