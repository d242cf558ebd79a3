from netchron.io.store import read_truth, write_frame
from netchron.reproduction.experiments.sweeps import sweep_dates
from netchron.workflow.inputs import cached_features
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, names, params = snakemake.input, snakemake.wildcards, snakemake.params
    features, truth = cached_features(given), read_truth(given.dates)
    scores = sweep_dates(names.model, features, truth, params.runs, params.seed, params.device)
    write_frame(scores.assign(network=names.network), snakemake.output.scores)
