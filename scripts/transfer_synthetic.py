import numpy as np

from netchron.dating.features import Features
from netchron.dating.models.learner import Example
from netchron.io.store import read_dates, read_truth, write_frame
from netchron.reproduction.choices import SYNTHETIC_TARGETS
from netchron.reproduction.experiments.synthetic import score_alignment
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    embeddings = np.reshape(given.embeddings, (len(given.topologies), -1))
    files = zip(given.topologies, given.edges, embeddings, strict=True)
    source, *others = (Features.from_cache(topology, None, *rest) for topology, *rest in files)
    targets = zip(SYNTHETIC_TARGETS, others, map(read_truth, given.dates), strict=True)
    example = Example(source, read_dates(given.known)[: params.runs])
    scores = score_alignment(example, targets, params.seed, params.device)
    write_frame(scores.assign(source=params.source), snakemake.output.scores)
