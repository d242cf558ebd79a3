from pathlib import Path

from netchron.io.store import read_frames
from netchron.output.tables import write_table
from netchron.reproduction.tables.zhang import error_table, read_paper
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    supervised = read_frames(given.supervised)
    transfer = read_frames(given.transfer) if given.transfer else supervised[:0]
    table = error_table(
        supervised, transfer, read_paper(given.paper, params.benchmark), params.kinds
    )
    write_table(table, Path(snakemake.output.table))
