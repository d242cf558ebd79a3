from netchron.io.store import read_frames, read_topology
from netchron.reproduction.fly.results import write_connections
from netchron.workflow.job import run_job

with run_job(snakemake):
    given = snakemake.input
    neurons, spread, gtr = (
        read_frames([path]) for path in (given.neurons, given.spread, given.gtr)
    )
    write_connections(read_topology(given.topology), neurons, spread.join(gtr), snakemake.output[0])
