from netchron.reproduction.experiments.growth import cached_growths
from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.figures.wang_growth import draw_structure
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    given, params = snakemake.input, snakemake.params
    growths = cached_growths(
        given.topologies, given.dates, params.networks, params.dated, params.seed
    )
    save_drawing(lambda: draw_structure(growths), *snakemake.output)
