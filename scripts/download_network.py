from pathlib import Path

from netchron.io.download import download
from netchron.workflow.job import run_job

with run_job(snakemake):
    download(Path(snakemake.output.file), **snakemake.params.source)
