from netchron.io.store import read_runs
from netchron.reproduction.figures.saving import save_figure
from netchron.reproduction.fly.classes import class_table
from netchron.reproduction.fly.figures.growth import draw
from netchron.reproduction.fly.inputs import read_results
from netchron.reproduction.fly.results import write_counted
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    topology, orders, neurons = read_results(snakemake.input)
    histories = read_runs(snakemake.input.histories)
    table = class_table(topology, orders, histories, neurons)
    write_counted(table, topology, snakemake.output.table)
    save_figure(lambda: draw(topology, histories, neurons, table), snakemake.output.figure)
