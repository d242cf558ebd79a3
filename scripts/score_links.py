from netchron.analysis.links.backtest import backtest_runs
from netchron.dating.models import DEFAULT_MODEL, create
from netchron.io.store import read_topology, read_truth, write_frame
from netchron.workflow.job import run_job

with run_job(snakemake):
    topology, params = read_topology(snakemake.input.topology), snakemake.params
    truth, seeds = (
        read_truth(snakemake.input.dates),
        range(params.seed, params.seed + params.runs),
    )
    ranker = create(DEFAULT_MODEL).for_parts_of(topology)
    runs = backtest_runs(topology, truth, ranker, seeds, params.removed)
    write_frame(runs.assign(network=params.name), snakemake.output.runs)
