import pandas as pd

from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.fly.figures.olfaction import draw
from netchron.reproduction.fly.inputs import read_results
from netchron.reproduction.fly.olfaction import commonest_types, type_table
from netchron.reproduction.fly.results import write_counted
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    given, out = snakemake.input, snakemake.output
    topology, orders, neurons = read_results(given)
    types, centres = commonest_types(topology, neurons), pd.read_csv(given.centres, sep="\t")
    table = type_table(topology, orders, types, pd.read_csv(given.odours))
    write_counted(table, topology, out.table)
    save_drawing(lambda: draw(topology, orders, types, table, centres), out.figure, out.verdicts)
