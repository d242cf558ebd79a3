"""Open the inputs of the fly's rules. Apart from `inputs`, which must load without pandas."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from netchron.core.network import Topology
from netchron.dating.features import Features
from netchron.dating.models.storage import load_learner
from netchron.io.store import read_frames, read_topology
from netchron.reproduction.fly.orders import Source, select_models


def load_sources(files: Any, params: Any) -> dict[str, Source]:
    """The first runs of each source's GTR, from a rule's inputs."""
    networks = map(Features.from_cache, files.source_topologies, files.source_measures, strict=True)
    models = (
        load_learner(Path(path), params.device).first_runs(params.runs) for path in files.models
    )
    return dict(zip(params.sources, map(Source, networks, models, strict=True), strict=True))


def read_results(files: Any) -> tuple[Topology, pd.DataFrame, pd.DataFrame]:
    """The topology, its connections' positions and its neurons, from a rule's inputs."""
    orders = pd.read_parquet(
        files.orders, columns=select_models(pq.read_schema(files.orders).names)
    )
    return read_topology(files.topology), orders, read_frames([files.neurons])
