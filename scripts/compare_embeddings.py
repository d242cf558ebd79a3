from netchron.io.store import read_frames
from netchron.output.tables import write_rounded
from netchron.reproduction.tables.transfer import build_embedding_table
from netchron.workflow.job import run_job

with run_job(snakemake):
    table = build_embedding_table(read_frames(snakemake.input.scores), snakemake.params.kinds)
    write_rounded(table, snakemake.output.table)
