from netchron.io.edges import read_network
from netchron.io.store import read_columns, write_frame
from netchron.reproduction.experiments.audit import audit
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    source, *targets = (
        (read_network(file, **reading), read_columns(measures))
        for file, reading, measures in zip(given.files, params.reading, given.measures, strict=True)
    )
    scores = audit(source, targets, params.shares, params.runs, params.seed, params.device)
    write_frame(scores.assign(network=snakemake.wildcards.network), snakemake.output.scores)
