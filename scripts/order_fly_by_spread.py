from netchron.dating.features import Features
from netchron.io.store import read_topology, write_frame, write_runs
from netchron.reproduction.fly import orders
from netchron.workflow.job import run_job

with run_job(snakemake):
    topology, seed = read_topology(snakemake.input.topology), snakemake.params.seed
    features = Features(topology, kind="brain")
    write_frame(orders.spread_repeats(features, seed), snakemake.output.repeats)
    estimate = orders.spread_estimate(features, seed)
    write_frame(orders.by_spread(topology, estimate), snakemake.output.orders)
    write_runs(orders.spread_histories(features, estimate, seed), snakemake.output.histories)
