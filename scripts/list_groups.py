import netchron
from netchron.history.outputs import write_groups
from netchron.workflow.job import run_job

with run_job(snakemake):
    write_groups(netchron.load(snakemake.input.history).restoration(), snakemake.output.groups)
