from netchron.io.store import read_frames
from netchron.output.tables import write_rounded
from netchron.reproduction.tables.transfer import source_table
from netchron.workflow.job import run_job

with run_job(snakemake):
    scores, distances = (
        read_frames([snakemake.input.scores]),
        read_frames([snakemake.input.distances]),
    )
    write_rounded(source_table(scores, distances), snakemake.output.table)
