import pandas as pd

from netchron.io.store import read_frames
from netchron.reproduction.figures.saving import save_figure
from netchron.reproduction.fly.agreement import agreement
from netchron.reproduction.fly.checks import check_neurons
from netchron.reproduction.fly.extent import describe
from netchron.reproduction.fly.figures.checks import draw
from netchron.reproduction.fly.inputs import read_results
from netchron.reproduction.fly.orders import sampled_edges
from netchron.reproduction.fly.results import write_counted
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    given, out, seed = snakemake.input, snakemake.output, snakemake.params.seed
    topology, orders, neurons = read_results(given)
    ranks = pd.read_csv(given.adpn, sep="\t", index_col="cell_type")["birth_rank"]
    known = check_neurons(topology, orders, neurons, ranks, seed)
    known = pd.concat([known, read_frames([given.elegans])])
    repeats = pd.concat([read_frames([path]) for path in given.repeats], axis=1)
    agreed = agreement(repeats, topology, sampled_edges(topology, seed))
    write_counted(known, topology, out.checks)
    write_counted(agreed, topology, out.agreement)
    save_figure(lambda: draw(known, agreed, describe(topology)), out.figure)
