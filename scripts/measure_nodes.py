from netchron.features.nodes import node_measures
from netchron.io.store import read_topology, write_columns
from netchron.workflow.job import run_job

with run_job(snakemake, frames=False):
    write_columns(node_measures(read_topology(snakemake.input.topology)), snakemake.output.measures)
