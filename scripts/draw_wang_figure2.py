import pandas as pd

from netchron.io.store import read_frames, read_runs, read_truth
from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.figures.wang_errors import Restored, draw
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    given, params = snakemake.input, snakemake.params
    restored = {
        name: Restored(read_truth(dates).steps, read_runs(scores)[0])
        for name, dates, scores in zip(params.networks, given.dates, given.predictions, strict=True)
    }
    sweeps, paper = read_frames(given.sweeps), map(pd.read_table, (given.curves, given.errors))
    save_drawing(lambda: draw(sweeps, restored, *paper, params.seed), *snakemake.output)
