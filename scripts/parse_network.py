from netchron.io.edges import read_network
from netchron.io.store import write_dates, write_topology
from netchron.workflow.job import run_job

with run_job(snakemake):
    network = read_network(snakemake.params.path, **snakemake.params.reading)
    write_topology(network.topology, snakemake.output.topology)
    write_dates([network.dates], snakemake.output.dates)
