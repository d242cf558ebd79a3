from pathlib import Path

from netchron.io.store import read_frames
from netchron.output.tables import write_table
from netchron.reproduction.tables.zhang import accuracy_table, read_paper
from netchron.workflow.job import run_job

with run_job(snakemake):
    paper = read_paper(snakemake.input.paper, snakemake.params.benchmark)
    table = accuracy_table(read_frames(snakemake.input.supervised), paper, snakemake.params.kinds)
    write_table(table, Path(snakemake.output.table))
