from netchron.embeddings import embed_nodes
from netchron.io.store import read_topology, write_vectors
from netchron.workflow.job import run_job

with run_job(snakemake, frames=False):
    topology, params = read_topology(snakemake.input.topology), snakemake.params
    vectors = embed_nodes(snakemake.wildcards.embedding, topology, params.seed, **params.settings)
    write_vectors(vectors, snakemake.output.vectors)
