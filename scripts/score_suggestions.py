from netchron.dating.features import Features
from netchron.io.store import read_topology, read_truth, write_frame
from netchron.reproduction.benchmark.settings import score_suggestions
from netchron.workflow.job import run_job

with run_job(snakemake):
    topology, truth = read_topology(snakemake.input.topology), read_truth(snakemake.input.dates)
    params = snakemake.params
    scores = score_suggestions(Features(topology), truth, params.runs, params.seed)
    write_frame(scores, snakemake.output.scores)
