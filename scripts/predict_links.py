import netchron
from netchron.workflow.job import run_job

with run_job(snakemake):
    history, links = snakemake.input.history, snakemake.output.links
    netchron.predict_links(history, links, device=snakemake.params.device, progress=False)
