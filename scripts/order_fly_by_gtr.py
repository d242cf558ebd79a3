from netchron.io.store import write_frame
from netchron.reproduction.fly.inputs import load_sources
from netchron.reproduction.fly.orders import by_gtr
from netchron.workflow.inputs import cached_features
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    features, sources = cached_features(given), load_sources(given, params)
    orders, repeats = by_gtr(features, sources, params.source_name, params.seed)
    write_frame(orders, snakemake.output.orders)
    write_frame(repeats, snakemake.output.repeats)
