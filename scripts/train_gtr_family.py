from netchron.workflow.job import run_job
from netchron.workflow.predictions import write_predictions

with run_job(snakemake, frames=False):
    write_predictions(snakemake.input, snakemake.params, dict(snakemake.output.items()))
