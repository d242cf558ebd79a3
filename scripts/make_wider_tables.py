from pathlib import Path

from netchron.io.catalogue import read_catalogue
from netchron.output.tables import write_table
from netchron.reproduction.benchmark.tables import read_scores, wider_tables
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, catalogue = snakemake.input, read_catalogue(Path(snakemake.params.resources))
    runs = read_scores(catalogue, given.settings, given.suggestions)
    for name, table in wider_tables(runs, read_scores(catalogue, given.hints)).items():
        write_table(table, Path(snakemake.output[name]))
