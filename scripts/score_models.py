from netchron.dating.evaluation.experiments import score_models
from netchron.dating.models.ranker import Estimate
from netchron.io.store import read_dates, read_runs, read_topology, read_truth, write_frame
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    truth, known = read_truth(given.dates), read_dates(given.known)
    estimates = [list(map(Estimate, read_runs(path))) for path in given.predictions]
    models = zip(params.models, estimates, strict=True)
    scores = score_models(read_topology(given.topology), truth, known, models, params.seed)
    write_frame(scores.assign(network=snakemake.wildcards.network), snakemake.output.scores)
