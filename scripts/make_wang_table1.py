import pandas as pd

from netchron.io.store import read_frames
from netchron.output.tables import write_rounded
from netchron.reproduction.tables.verdicts import alignment_table
from netchron.workflow.job import run_job

with run_job(snakemake):
    scores, paper = read_frames(snakemake.input.scores), pd.read_table(snakemake.input.paper)
    write_rounded(alignment_table(scores, paper), snakemake.output.table)
