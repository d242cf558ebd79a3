from netchron.features.edges import edge_measures
from netchron.io.store import read_topology, write_columns
from netchron.workflow.job import run_job

with run_job(snakemake, frames=False):
    write_columns(edge_measures(read_topology(snakemake.input.topology)), snakemake.output.measures)
