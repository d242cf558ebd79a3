"""The work of the rules that train a model on each run's dates and store what it predicts."""

from collections.abc import Mapping
from typing import Any

from netchron.dating.models import create
from netchron.dating.models.learner import fit_and_estimate
from netchron.dating.restoration.placement import judged_scores
from netchron.io.store import read_dates, write_runs
from netchron.workflow.inputs import cached_features


def write_predictions(files: Any, params: Any, outputs: Mapping[str, str]) -> None:
    """`outputs` has a path for each model."""
    features, known = cached_features(files), read_dates(files.known)[: params.runs]
    for model, path in outputs.items():
        estimates = fit_and_estimate(create(model, params.seed, params.device), features, known)
        runs = zip(known, estimates, strict=True)
        write_runs([judged_scores(features.topology, *run) for run in runs], path)
