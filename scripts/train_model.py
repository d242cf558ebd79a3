from netchron.workflow.job import run_job
from netchron.workflow.predictions import write_predictions

with run_job(snakemake, frames=False):
    outputs = {snakemake.wildcards.model: snakemake.output.predictions}
    write_predictions(snakemake.input, snakemake.params, outputs)
