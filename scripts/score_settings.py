from netchron.dating.features import Features
from netchron.io.store import read_truth, write_frame
from netchron.reproduction.benchmark.settings import score_settings
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    features, truth = Features.from_cache(given.topology, given.measures), read_truth(given.dates)
    scores = score_settings(features, truth, params.runs, params.seed, params.device)
    write_frame(scores, snakemake.output.scores)
