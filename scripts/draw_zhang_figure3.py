from netchron.reproduction.experiments.positions import cached_predictions
from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.figures.zhang_positions import draw
from netchron.reproduction.tables.zhang import read_paper
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    given, params = snakemake.input, snakemake.params
    files = given.topologies, given.measures, given.dates, given.predictions, given.models
    transfers = zip(params.sources, params.targets, *files, strict=True)
    predictions = cached_predictions(transfers, params.device)
    paper = read_paper(given.paper, params.targets)
    save_drawing(lambda: draw(predictions, paper, params.seed), *snakemake.output)
