from netchron.io.store import read_frames, read_vectors
from netchron.reproduction.figures.saving import save_drawing
from netchron.reproduction.figures.zhang_transfer import draw
from netchron.reproduction.tables.zhang import read_rows
from netchron.workflow.job import run_job

with run_job(snakemake, draws=True):
    given, params = snakemake.input, snakemake.params
    table3 = read_rows(given.table3) if given.table3 else None
    vectors = {
        name: dict(zip(params.kinds, map(read_vectors, given[name]), strict=True))
        for name in ("topological", "node2vec")
    }
    tables = read_frames(given.matrices), table3, read_frames([given.distances])
    options = params.kinds, params.seed, params.has_verdicts
    save_drawing(lambda: draw(*tables, vectors, *options), *snakemake.output)
