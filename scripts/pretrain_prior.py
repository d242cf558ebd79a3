from pathlib import Path

from netchron.dating.models.spread.training.pretraining import pretrain
from netchron.dating.models.storage import save_model
from netchron.io.store import read_dated
from netchron.workflow.job import run_job

with run_job(snakemake):
    params = snakemake.params
    networks = read_dated(snakemake.input.topologies, snakemake.input.dates, params.kinds)
    model = pretrain(networks, params.steps, params.seed, params.device)
    save_model(model, Path(snakemake.output.model))
