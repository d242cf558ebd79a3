from netchron.dating.features import Features
from netchron.io.store import read_topology, read_truth, read_vectors, write_frame
from netchron.reproduction.experiments.transfer import as_inputs, transfer_matrix
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, params = snakemake.input, snakemake.params
    files = zip(params.sources, given.topologies, given.vectors, given.dates, strict=True)
    networks = {
        name: (
            Features(read_topology(edges), as_inputs(read_vectors(vectors))),
            read_truth(dates),
        )
        for name, edges, vectors, dates in files
    }
    options = params.dated, params.runs, params.seed, params.device
    scores = transfer_matrix(networks, params.sources, *options)
    write_frame(scores.assign(embedding=snakemake.wildcards.embedding), snakemake.output.scores)
