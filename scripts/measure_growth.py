import netchron
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    files, params = snakemake.input, snakemake.params
    table = (
        {"categories": files.categories, "encoding": params.encoding} if files.categories else {}
    )
    options = {"category_column": params.category_column, "progress": False}
    netchron.growth(files.history, snakemake.output.folder, **table, **options)
