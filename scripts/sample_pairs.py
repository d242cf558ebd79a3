from netchron.dating.sampling.splits import split
from netchron.io.store import read_truth, write_dates
from netchron.workflow.job import run_job

with run_job(snakemake, frames=False):
    params = snakemake.params
    dates = read_truth(snakemake.input.dates)
    known = split(dates, params.dated, params.runs, params.seed, snakemake.wildcards.network)
    write_dates(known, snakemake.output.known)
