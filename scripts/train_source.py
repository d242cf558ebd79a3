from pathlib import Path

from netchron.dating.models import create_learner
from netchron.dating.models.learner import Example
from netchron.dating.models.storage import save_model
from netchron.io.store import read_dates
from netchron.workflow.inputs import cached_features
from netchron.workflow.job import run_job

with run_job(snakemake, frames=False):
    given, params = snakemake.input, snakemake.params
    example = Example(cached_features(given), read_dates(given.known)[: params.runs])
    for model, path in snakemake.output.items():
        save_model(create_learner(model, params.seed, params.device).fit([example]), Path(path))
