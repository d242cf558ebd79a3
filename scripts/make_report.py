from pathlib import Path

from netchron.reproduction.report.page import write_page
from netchron.reproduction.report.provenance import summarise_provenance
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    restored = (map(Path, snakemake.input[name]) for name in ("restored", "answers", "summaries"))
    provenance = summarise_provenance(Path(snakemake.params.logs), snakemake.input)
    write_page(
        Path(snakemake.output.page),
        results=[Path(path) for path in snakemake.input.results],
        restored=zip(*restored, strict=True),
        settings=dict(snakemake.params.items(), provenance=provenance),
    )
