from netchron.io.store import read_frames
from netchron.output.tables import write_rounded
from netchron.reproduction.tables.verdicts import audit_tables
from netchron.reproduction.tables.zhang import read_paper
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, networks = snakemake.input, snakemake.params.networks
    papers = {1: read_paper(given.table1, networks), 3: read_paper(given.table3, networks)}
    rows, summary = audit_tables(read_frames(given.scores), papers)
    write_rounded(rows, snakemake.output.networks)
    write_rounded(summary, snakemake.output.summary)
