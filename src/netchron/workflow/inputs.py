"""Open the cached files that a rule has named as its inputs."""

import logging
from typing import Any

from netchron.dating.distance import find_nearest
from netchron.dating.features import Features

log = logging.getLogger(__name__)


def cached_features(files: Any) -> Features:
    """`files` has the names that `Plan.cached` gives."""
    measures, edges = getattr(files, "measures", None), getattr(files, "edges", None)
    return Features.from_cache(files.topology, measures, edges, getattr(files, "embeddings", ()))


def choose_model(files: Any, sources: list[str]) -> str:
    """Return the model file of the nearest of `sources`, among those of `Plan.get_model_inputs`."""
    index = 0
    if len(sources) > 1:
        candidates = map(
            Features.from_cache, files.source_topologies, files.source_measures, strict=True
        )
        target = Features.from_cache(files.topology, files.measures)
        index = find_nearest(target, list(candidates), sources)
    log.info(f"The model was trained on {sources[index]}.")
    return files.model[index]
