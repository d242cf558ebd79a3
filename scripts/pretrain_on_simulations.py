from pathlib import Path

from netchron.dating.models.spread.training.pretraining import pretrain
from netchron.dating.models.storage import save_model
from netchron.workflow.job import run_job

with run_job(snakemake):
    model = pretrain([], snakemake.params.steps, snakemake.params.seed, snakemake.params.device)
    save_model(model, Path(snakemake.output.model))
