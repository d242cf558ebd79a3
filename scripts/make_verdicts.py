from netchron.io.store import read_frames
from netchron.output.tables import write_rounded
from netchron.reproduction.tables.verdicts import all_verdicts
from netchron.reproduction.tables.zhang import read_rows
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, networks = snakemake.input, snakemake.params.networks
    zhang = [rows[rows["network"].isin(networks)] for rows in map(read_rows, given.zhang)]
    verdicts = all_verdicts(zhang, read_rows(given.wang), read_frames(given.figures))
    write_rounded(verdicts, snakemake.output.table)
