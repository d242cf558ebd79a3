from pathlib import Path

from netchron.io.sources import TABULATORS
from netchron.io.store import write_frame
from netchron.workflow.job import run_job

with run_job(snakemake):
    table = TABULATORS[snakemake.params.format](*map(Path, snakemake.input.files))
    write_frame(table, snakemake.output.edges)
