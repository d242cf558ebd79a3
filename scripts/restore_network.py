from pathlib import Path

import netchron
from netchron.output.page.answer import write_answer
from netchron.workflow.inputs import choose_model
from netchron.workflow.job import run_job

with run_job(snakemake, summary=snakemake.output.summary):
    params, out = snakemake.params, snakemake.output
    options = {name: params[name] for name in ("model", "kind", "seed", "device")}
    if params.sources:
        options["model"] = choose_model(snakemake.input, params.sources)
    history = netchron.infer(params.path, progress=False, **options, **params.reading)
    netchron.restore(history, out.restored, nodes_out=out.nodes, save=out.history)
    history.report(out.page, title=snakemake.wildcards.network, home="../report.html")
    write_answer(history.restoration(), Path(out.answer))
