from netchron.reproduction.experiments.growth import read_fungi, restored_growth
from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.figures.wang_functions import draw
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    fungi, functions = read_fungi(*snakemake.input.fungi, snakemake.input.groups)
    growth = restored_growth(fungi.topology, fungi.dates, 1, snakemake.params.seed)
    save_drawing(lambda: draw(growth, functions, snakemake.params.seed), *snakemake.output)
