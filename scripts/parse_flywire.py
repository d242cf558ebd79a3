from netchron.io.store import write_frame, write_topology
from netchron.reproduction.fly.connectome import read_connectome
from netchron.workflow.job import run_job

with run_job(snakemake):
    topology, neurons = read_connectome(snakemake.input.connections, snakemake.input.annotations)
    write_frame(neurons, snakemake.output.neurons)
    write_topology(topology, snakemake.output.topology)
