from netchron.io.store import read_frames, read_topology
from netchron.reproduction.fly.marks import check_with_marks
from netchron.reproduction.fly.results import write_counted
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, seed = snakemake.input, snakemake.params.seed
    topology, neurons = read_topology(given.topology), read_frames([given.neurons])
    write_counted(check_with_marks(topology, neurons, seed), topology, snakemake.output.checks)
