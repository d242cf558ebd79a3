from netchron.io.store import read_frames
from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.figures.zhang_learning import draw
from netchron.reproduction.tables.zhang import read_paper
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    sweeps = read_frames(snakemake.input.sweeps)
    paper = read_paper(snakemake.input.paper, snakemake.params.networks)
    save_drawing(lambda: draw(sweeps, paper), *snakemake.output)
