from netchron.analysis.links.backtest import summarise
from netchron.io.store import read_frames
from netchron.output.tables import write_rounded
from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.figures.wang_links import draw
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    runs, output = read_frames(snakemake.input.runs), snakemake.output
    save_drawing(lambda: draw(runs), output.figure, output.verdicts)
    write_rounded(summarise(runs, ["network", "method"]), output.table)
