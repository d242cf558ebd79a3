from pathlib import Path

from netchron.dating.evaluation.experiments import score_transfer
from netchron.dating.models import create
from netchron.dating.models.storage import load_model
from netchron.io.store import read_truth, write_frame
from netchron.workflow.inputs import cached_features
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    rankers = [load_model(Path(path), params.device) for path in given.models]
    sources = list(zip(params.sources, rankers, strict=True))
    sources += [("", create("spread"))] * params.with_spread
    scores = score_transfer(sources, cached_features(given), read_truth(given.dates))
    write_frame(scores.assign(network=snakemake.wildcards.network), snakemake.output.scores)
