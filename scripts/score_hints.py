from netchron.io.store import read_topology, read_truth, write_frame
from netchron.reproduction.benchmark.settings import score_hints
from netchron.workflow.job import run_job

with run_job(snakemake):
    topology, truth = read_topology(snakemake.input.topology), read_truth(snakemake.input.dates)
    scores = score_hints(topology, truth, snakemake.params.kind, snakemake.params.seed)
    write_frame(scores, snakemake.output.scores)
