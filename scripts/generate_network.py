from netchron.generators import GENERATORS
from netchron.io.store import write_columns
from netchron.workflow.job import run_job

with run_job(snakemake):
    params = snakemake.params
    edges = GENERATORS[params.generator](params.nodes, seed=params.seed)
    write_columns(dict(edges.items()), snakemake.output.edges)
