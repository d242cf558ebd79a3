from pathlib import Path

from netchron.dating.models.spread.training.pretraining import complete
from netchron.dating.models.storage import load_model, save_model
from netchron.io.store import read_dated
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    runs = load_model(Path(given.simulated)), load_model(Path(given.prior))
    networks = read_dated(given.topologies, given.dates, params.kinds)
    model = complete(*runs, networks, params.steps, params.seed, params.device)
    save_model(model, Path(snakemake.output.model))
