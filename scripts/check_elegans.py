from netchron.io.store import read_truth, write_frame
from netchron.reproduction.fly.checks import check_connections
from netchron.reproduction.fly.inputs import load_sources
from netchron.reproduction.fly.orders import by_gtr, by_spread, select_models, spread_estimate
from netchron.workflow.inputs import cached_features
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, seed = snakemake.input, snakemake.params.seed
    features, sources = cached_features(given), load_sources(given, snakemake.params)
    features.kind = "brain"
    spread = by_spread(features.topology, spread_estimate(features, seed))
    orders = by_gtr(features, sources, snakemake.params.source_name, seed)[0].join(spread)
    orders = orders[select_models(orders)]
    truth = read_truth(given.dates).steps
    checks = check_connections("C. elegans development", features.topology, orders, truth, seed)
    write_frame(checks, snakemake.output.checks)
